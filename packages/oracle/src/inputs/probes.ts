// Sizes and places at which kernels go wrong, for a contract's probes.

import type { Sizes } from '../contract/dimensions.js';
import type { Probe } from '../contract/types.js';
import type { Random } from './generators.js';

/** Where subgroups, tiles and blocks end, and a few round and prime numbers. */
const SMALL_SIZES = [
  0, 1, 2, 3, 4, 5, 6, 7, 10, 12, 24, 48, 96, 100, 192, 384, 768, 1000, 1009, 1536, 3072, 10_000,
];

/** Multiples of many tiles that are no power of two, such as 3 or 7 elements for each of 256 invocations. */
const COMMON_MULTIPLES = [2 ** 4 * 3 * 5 * 7, 2 ** 12 * 3 * 5, 2 ** 10 * 9 * 11, 2 ** 10 * 7 * 13, 100_000];

/** Sizes from `least` to `most` for a sweep: at and beside each power of two, and in each octave one at random. */
export function sweepSizes(least: number, most: number, random: Random): number[] {
  const sizes = new Set([
    ...SMALL_SIZES,
    ...COMMON_MULTIPLES.flatMap((size) => [size, size + 1]),
    least,
    most,
  ]);
  for (let power = 8; power <= most; power *= 2)
    for (const size of [power - 1, power, power + 1, power + 2 + random.below(power - 3)]) sizes.add(size);
  return [...sizes].filter((size) => size >= least && size <= most).sort((a, b) => a - b);
}

/**
 * Lengths beyond a sweep: where a second level of blocks fills up, past 65,535 workgroups of each usual size, and past what
 * an f32 can count. What fails at a limit fails beyond it too, so the odd ones stand for all below them.
 */
export function largeSizes(random: Random, isThorough: boolean): number[] {
  const beyond = (size: number): number => size + 1025 + 2 * random.below(2048);
  const usual = [beyond(2 ** 18), 2 ** 20, 2 ** 20 + 1, beyond(2 ** 22), beyond(2 ** 24)];
  const limits = [32, 64, 128, 256].flatMap((size) => [65_535 * size, 65_535 * size + 1]);
  const between = [18, 19, 19, 20].map((power) => 2 ** power + random.below(2 ** power));
  return isThorough
    ? [...usual, ...between, ...limits, 2 ** 24, 2 ** 24 + 1, 20_000_000, beyond(2 ** 25)]
    : [...usual, ...between];
}

/** Positions in an array that kernels lose: its ends, and either side of where a tile or a dispatch may end. */
export function awkwardIndices(length: number, random: Random): number[] {
  const indices = [length - 1, 0, length - 2, 65_535 * 256];
  for (let power = 2 ** 25; power >= 4; power /= 2) {
    const last = length - 1 - ((length - 1) % power);
    indices.push(power, power - 1, last, last - 1);
  }
  for (let i = 0; i < 8; i++) indices.push(random.below(length));
  return [...new Set(indices)].filter((index) => index >= 0 && index < length);
}

/** Kinds of input, by name. */
export type Kinds<Input> = Readonly<Record<string, Probe<Input>['input']>>;

/** At each of the sizes: the first kind, and then one of the others in turn, or with `isThorough` all of them. */
export function probesOf<Input>(
  kinds: Kinds<Input>,
  allSizes: readonly Sizes[],
  random: Random,
  isThorough = false,
): Probe<Input>[] {
  const [first, ...others] = Object.keys(kinds);
  if (first === undefined) return [];
  const start = random.below(others.length);
  return allSizes.flatMap((sizes, i) => {
    const names = isThorough || others.length === 0 ? others : [others[(start + i) % others.length]];
    return [first, ...names].map((name) => ({ name, sizes, input: kinds[name] }));
  });
}
