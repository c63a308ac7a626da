// Seeded images and kernels.
import { type PixelArray, type PixelType, STORED_ARRAYS } from '@trefoil/core';
import { createRandom, type Random } from '@trefoil/oracle';
import type { Grid } from './truth.js';

type Fill = (x: number, y: number, channel: number) => number;
type ImagePattern = (random: Random, grid: Grid, type: PixelType) => Fill;

function levelsOf(type: PixelType): number {
  return type === 'u16' ? 65536 : 256;
}

const ANY_TYPE = {
  /** Each shows the whole kernel, and the border's rule, exactly. */
  'impulses at the borders': (random, { width, height }) => {
    const near = (n: number): number => [0, 0, 1, n - 2, n - 1, n - 1, random.below(n)][random.below(7)];
    const places = Array.from({ length: 4 }, () => [near(width), near(height)]);
    return (x, y, channel) => (places.some((place) => place[0] === x && place[1] === y) ? 1 + channel : 0);
  },
  'small integers': (random) => () => random.below(16),
  'any levels': (random, _, type) => () => random.below(levelsOf(type)),
  'black and white': (random, _, type) => () => random.below(2) * (levelsOf(type) - 1),
  /** Where a sharpening kernel cancels the most. */
  'nearly flat': (random, _, type) => () => levelsOf(type) * 0.75 + random.below(2),
  /** With alpha, coloured pixels that must not show, around a few that must. */
  'an opaque corner':
    (random, { width, height, channels }, type) =>
    (x, y, channel) =>
      channel < channels - 1 || (3 * x < width && 3 * y < height) ? 1 + random.below(levelsOf(type) - 1) : 0,
} satisfies Record<string, ImagePattern>;

const TAME_FLOAT = {
  uniform: (random) => () => random.uniform(),
  normal: (random) => () => 100 * random.normal(),
  /** An image-wide norm would hide any error in the faint parts. */
  'bright and faint rows': (random) => (_, y) => random.uniform() * 2 ** (y % 16 < 8 ? -30 : 30),
} satisfies Record<string, ImagePattern>;

const WILD_FLOAT = {
  'a few special values': (random, { width, height }) => {
    const specials = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    return () => (random.below(width * height) < 2 ? specials[random.below(3)] : random.uniform());
  },
  subnormal: (random) => () => random.uniform() * 2 ** -124,
} satisfies Record<string, ImagePattern>;

const IMAGE_PATTERNS = { ...ANY_TYPE, ...TAME_FLOAT, ...WILD_FLOAT };
export type ImagePatternName = keyof typeof IMAGE_PATTERNS;

/** `wild` adds subnormals, NaN and the infinities. */
export function imagePatternsFor(type: PixelType, wild: boolean): ImagePatternName[] {
  const own = type === 'f32' ? { ...TAME_FLOAT, ...(wild ? WILD_FLOAT : {}) } : {};
  return Object.keys({ ...ANY_TYPE, ...own }) as ImagePatternName[];
}

export function generatePixels(
  type: PixelType,
  pattern: ImagePatternName,
  grid: Grid,
  seed: number,
): PixelArray {
  const { width, height, channels } = grid;
  const fill = (IMAGE_PATTERNS[pattern] as ImagePattern)(createRandom(seed), grid, type);
  const data = new STORED_ARRAYS[type](width * height * channels);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      for (let channel = 0; channel < channels; channel++) data[at++] = fill(x, y, channel);
  }
  return data;
}

function taps(length: number, tap: (j: number) => number): number[] {
  return Array.from({ length }, (_, j) => tap(j));
}

function normalised(kernel: number[]): number[] {
  const total = kernel.reduce((sum, tap) => sum + tap);
  return kernel.map((tap) => tap / total);
}

const KERNEL_PATTERNS = {
  'small integers': (random, length) => taps(length, () => random.below(9) - 3),
  /** Exact on integers, with many results that are ties. */
  fractions: (random, length) => taps(length, () => random.below(4) / 2 ** Math.ceil(Math.log2(2 * length))),
  weights: (random, length) => normalised(taps(length, () => 0.01 + random.uniform())),
  symmetric: (random, length) => {
    const half = taps(length, () => 0.01 + random.uniform());
    return normalised(taps(length, (j) => half[Math.min(j, length - 1 - j)]));
  },
  'symmetric but for one tap': (random, length) => {
    const odd = random.below(length);
    return normalised(taps(length, (j) => 1 + Math.min(j, length - 1 - j) + Number(j === odd)));
  },
  signed: (random, length) => taps(length, () => random.normal() / Math.sqrt(length)),
  /** Large taps that sum to 1. */
  sharpening: (random, length) => {
    const strength = 100 * random.uniform();
    return taps(length, (j) => Number(j === length >> 1) * (1 + strength) - strength / length);
  },
} satisfies Record<string, (random: Random, length: number) => number[]>;

export type KernelPatternName = keyof typeof KERNEL_PATTERNS;
export const KERNEL_PATTERN_NAMES = Object.keys(KERNEL_PATTERNS) as KernelPatternName[];

export function generateKernel(pattern: KernelPatternName, length: number, seed: number): number[] {
  return KERNEL_PATTERNS[pattern](createRandom(seed), length);
}
