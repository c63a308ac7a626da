// The contract for ports of the f32 convolution.
import type { Image } from '@trefoil/core';
import { checkChoice, checkFlag } from '@trefoil/core/internal';
import {
  boundarySizes,
  type Contract,
  type Dimension,
  defineContract,
  gridDimensions,
  type Mistake,
  rememberingLast,
} from '@trefoil/oracle';
import fc from 'fast-check';
import { BORDERS, type Border, type ConvolveOptions } from '../types.js';
import { expectConvolution, type ImageExpectation } from './bounds.js';
import { greyCases, images, kernels } from './cases.js';
import { checkSizes, type SizeOptions } from './contracts.js';
import { judgeSamples } from './judge.js';
import { type ConvolveInput, convolveProbes, wholeNumbers } from './probes.js';

export interface ConvolveOutput {
  result: Float32Array;
}

/** A size that is not given is left to the probes, which go beyond the random inputs. */
export interface ConvolvePortOptions extends SizeOptions {
  /** The default is `nearest`. */
  border?: Border | undefined;
  /** Holds the port to the tighter bound of two passes. */
  twoPass?: boolean | undefined;
  /** Whether NaN and the infinities occur among the pixels. */
  specialValues?: boolean | undefined;
}

type Expect = (input: ConvolveInput, changes?: ConvolveOptions) => ImageExpectation;

/** Positions count from the centre outwards. */
const RADIUS: Dimension<ConvolveInput> = {
  of: ({ taps }) => taps.length >> 1,
  cut(input, start, count) {
    const isKept = (distance: number): boolean => distance <= start || distance > start + count;
    return { ...input, taps: input.taps.filter((_, j) => isKept(Math.abs(j - (input.taps.length >> 1)))) };
  },
  least: 0,
  usual: 2,
};

function mistakesOf(expect: Expect, border: Border): Mistake<ConvolveInput, ConvolveOutput>[] {
  const of = (
    pattern: string,
    wrong: (input: ConvolveInput) => ImageExpectation,
  ): Mistake<ConvolveInput, ConvolveOutput> => ({
    pattern: `matches ${pattern}`,
    matches: (input, { result }) => judgeSamples('result', wrong(input), result).length === 0,
  });
  const shifted = (taps: Float32Array): ConvolveOptions[] =>
    [
      [0, 0, ...taps],
      [...taps, 0, 0],
    ].map((kernel) => ({ kernelX: kernel, kernelY: kernel }));
  return [
    of('the unflipped kernel: a correlation, and not a convolution', (input) =>
      expect({ ...input, taps: input.taps.toReversed() }),
    ),
    of('a kernel that is unflipped along x', (input) => expect(input, { kernelX: input.taps.toReversed() })),
    of('a kernel that is unflipped along y', (input) => expect(input, { kernelY: input.taps.toReversed() })),
    ...BORDERS.filter((other) => other !== border).map((other) =>
      of(`the ${other === 'constant' ? 'zero' : other} border`, (input) => expect(input, { border: other })),
    ),
    of('width and height swapped', (input) => expect({ ...input, width: input.height, height: input.width })),
    of('the pass along x alone', (input) => expect(input, { kernelY: [1] })),
    of('the pass along y alone', (input) => expect(input, { kernelX: [1] })),
    ...[0, 1].map((side) =>
      of('a kernel that is off centre by one', (input) => expect(input, shifted(input.taps)[side])),
    ),
    of('taps divided by their sum', (input) => {
      const total = input.taps.reduce((sum, tap) => sum + tap) || 1;
      return expect({ ...input, taps: input.taps.map((tap) => tap / total) });
    }),
  ];
}

function refuse({ image, taps, width, height }: ConvolveInput, hasSpecials: boolean): string | undefined {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || width * height !== image.length)
    return `image has ${image.length} pixels, which ${width} × ${height} must match, and at least one`;
  if (taps.length % 2 === 0) return `there are ${taps.length} taps, but the number must be odd`;
  if (!taps.every(Number.isFinite) || !(hasSpecials || image.every(Number.isFinite)))
    return 'it has NaN or an infinity';
  const gain =
    Math.max(
      1,
      taps.reduce((total, tap) => total + Math.abs(tap), 0),
    ) ** 2;
  const mayOverflow = (pixel: number): boolean =>
    Number.isFinite(pixel) && Math.max(1, Math.abs(pixel)) * gain >= 2 ** 127;
  return image.some(mayOverflow) ? 'some order of operations may overflow' : undefined;
}

/** By default: finite values, and two passes in either order or one in 2D. */
export function createConvolveContract(
  options: ConvolvePortOptions = {},
): Contract<ConvolveInput, ConvolveOutput> {
  const { maxRadius, ...size } = checkSizes(options);
  const border = checkChoice('border', options.border ?? 'nearest', BORDERS);
  const allowsDirect = !checkFlag('twoPass', options.twoPass);
  const hasSpecials = checkFlag('specialValues', options.specialValues);
  const inputOf = ({ data, width, height }: Image, kernel: number[]): ConvolveInput => ({
    image: data as Float32Array,
    taps: Float32Array.from(kernel),
    width,
    height,
  });
  const expect: Expect = ({ image: data, taps, width, height }, changes) =>
    expectConvolution(
      { data, width, height },
      { kernelX: taps, kernelY: taps, border, allowsDirect, ...changes },
    );
  const remembered = rememberingLast((input: ConvolveInput) => expect(input));
  const limits = { width: options.maxWidth, height: options.maxHeight, radius: options.maxRadius };
  const oddLengths = boundarySizes(0, maxRadius).map((radius) => 2 * radius + 1);
  return defineContract<ConvolveInput, ConvolveOutput>({
    name: 'convolve',
    signature: {
      inputs: { image: { type: 'f32', shape: ['height', 'width'] }, taps: { type: 'f32' } },
      parameters: ['width', 'height'],
      outputs: { result: { type: 'f32', shape: ({ width, height }) => [height, width] } },
    },
    dimensions: { ...gridDimensions<ConvolveInput>('image', 'width', 'height'), radius: RADIUS },
    supports: Object.entries(limits)
      .flatMap(([name, most]) => (most === undefined ? [] : `${name} <= ${most}`))
      .join(', '),
    generator: fc
      .tuple(images({ type: 'f32', channels: 1, ...size, wild: false }), kernels(oddLengths))
      .map(([image, kernel]) => inputOf(image, kernel)),
    cases: greyCases('f32')
      .filter(({ kernel }) => kernel.length <= 2 * maxRadius + 1)
      .map(({ name, image, kernel }) => ({ name, input: () => inputOf(image, kernel) })),
    probes: (seed, isThorough) => convolveProbes(hasSpecials, seed, isThorough),
    typical: wholeNumbers,
    // That of a port in 2D, an element of a sum counting for eight of its steps.
    work: ({ width, height, radius }) => width * height * (1 + (2 * radius + 1) ** 2 / 8),
    refuse: (input) => refuse(input, hasSpecials),
    judge: (input, { result }) => judgeSamples('result', remembered(input), result),
    expect: (input) => ({ result: remembered(input) }),
    compare: (input, { result }) => ({ ...remembered(input), name: 'result', got: result }),
    mistakes: mistakesOf(expect, border),
  });
}

export const convolveContract: Contract<ConvolveInput, ConvolveOutput> = createConvolveContract();
