// Inputs for the contracts: generators that shrink in size, and named cases for mistakes that libraries have made.
import { type Image, type PixelType, STORED_ARRAYS } from '@trefoil/core';
import { boundarySizes, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import { generateKernel, generatePixels, imagePatternsFor, KERNEL_PATTERN_NAMES } from './patterns.js';

export interface ImageDomain {
  type: PixelType;
  channels: number;
  width: fc.Arbitrary<number>;
  height: fc.Arbitrary<number>;
  /** Whether subnormals, NaN and the infinities occur. */
  wild: boolean;
}

export function anyOf<Value>(values: readonly Value[]): fc.Arbitrary<Value> {
  return fc.noBias(fc.constantFrom(...values));
}

export function images({ type, channels, width, height, wild }: ImageDomain): fc.Arbitrary<Image> {
  return fc
    .record({ width, height, pattern: anyOf(imagePatternsFor(type, wild)), seed: seeds() })
    .map(({ pattern, seed, ...size }) => ({
      data: generatePixels(type, pattern, { ...size, channels }, seed),
      ...size,
      channels,
    }));
}

/** Mostly large enough for several tiles, and now and then smaller than the kernel. */
export function sides(most: number): fc.Arbitrary<number> {
  return fc.oneof(
    { arbitrary: boundarySizes(1, most), weight: 1 },
    { arbitrary: fc.noBias(fc.integer({ min: 1, max: most })), weight: 1 },
  );
}

export function kernels(lengths: fc.Arbitrary<number>): fc.Arbitrary<number[]> {
  return fc
    .tuple(anyOf(KERNEL_PATTERN_NAMES), lengths, seeds())
    .map(([pattern, length, seed]) => generateKernel(pattern, length, seed));
}

export interface GreyCase {
  name: string;
  image: Image;
  /** Of odd length. */
  kernel: number[];
}

export function greyCases(type: PixelType): GreyCase[] {
  const grey = (name: string, width: number, samples: ArrayLike<number>, kernel: number[]): GreyCase => ({
    name,
    image: { data: new STORED_ARRAYS[type](samples), width, height: samples.length / width, channels: 1 },
    kernel,
  });
  const corners = new Uint8Array(7 * 6);
  for (const [i, at] of [0, 6, 35, 41].entries()) corners[at] = 1 + i;
  return [
    grey('an impulse, which shows the flip', 5, [0, 0, 1, 0, 0], [1, 2, 3]),
    grey('one pixel', 1, [5], [1, 1, 1]),
    grey('a row shorter than the kernel', 3, [1, 2, 4], Array(9).fill(1)),
    grey('a column shorter than the kernel', 1, [1, 2, 4], [1, 0, 0, 2, 0, 0, 0, 0, 3]),
    grey(
      'large taps that cancel',
      4,
      Array(12).fill(type === 'u8' ? 201 : 54_321),
      [-3000.3, 5001.4, -2000.1],
    ),
    grey('an impulse in each corner', 7, corners, [1, 2, 0, 3, 1]),
  ];
}
