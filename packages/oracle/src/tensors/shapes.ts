// The sizes at which a job with several is tried, and how its arrays are cut.
import type { NumericArray } from '@trefoil/core';
import type { Sizes } from '../contract/dimensions.js';
import { product } from '../contract/signature.js';
import type { Random } from '../inputs/generators.js';
import { largeSizes, sweepSizes } from '../inputs/probes.js';

const SWEPT = 2 ** 14;
/** Beside one size that is large, the rest are these. */
const SMALL = [1, 2, 3, 3, 5, 8];

/** Each size alone over its whole range, and then all together: equal, in whole tiles and ragged. `widest` is the most that all can be at once. */
export function sizesToProbe(
  least: Sizes,
  { maxWork, widest }: Record<'maxWork' | 'widest', number>,
  random: Random,
  isThorough: boolean,
): Sizes[] {
  const names = Object.keys(least);
  if (names.length === 0) return Array(16).fill({});
  const each = (sizeOf: (name: string) => number): Sizes =>
    Object.fromEntries(names.map((name) => [name, sizeOf(name)]));
  const alone = names.flatMap((name) => {
    const beside = (size: number, other: () => number): Sizes =>
      each((own) => (own === name ? size : other()));
    if (names.length === 1)
      return [...sweepSizes(least[name], 8 * SWEPT, random), ...largeSizes(random, isThorough)].map(
        (size) => ({ [name]: size }),
      );
    // A row may have a workgroup to itself, so long sweeps are thinned.
    const swept = sweepSizes(least[name], SWEPT, random).filter(
      (size) => size <= 1025 || isThorough || random.below(2) === 0,
    );
    const large = [
      2 * SWEPT + 1,
      2 ** 16 + 1 + random.below(2 ** 13),
      ...largeSizes(random, isThorough).slice(0, isThorough ? undefined : 4),
    ];
    const tiled = [2, 3, 4, 5, 6, 7].map((power) => 32 * 2 ** power + 1 + random.below(32 * 2 ** power));
    return [
      ...swept.map((size) => beside(size, () => SMALL[random.below(SMALL.length)])),
      ...large.map((size) =>
        beside(size, () =>
          size > 2 ** 21 || 3 ** (names.length - 1) * size > maxWork ? 1 : 2 + random.below(2),
        ),
      ),
      ...tiled.map((size) =>
        beside(size, () => Math.ceil((33 + random.below(64)) ** (1 / Math.max(1, names.length - 1.5)))),
      ),
    ];
  });
  const together: Sizes[] = [];

  for (let side = 4; side <= widest / 2 && names.length > 1; side *= 2) {
    together.push(
      each(() => side),
      each(() => side + 1),
      each(() => side + random.below(side)),
    );
    if (side <= widest / 8)
      together.push(
        ...[0, 1].flatMap((ragged) =>
          [0, 1].map(() => each(() => side * (1 + random.below(3)) - ragged * random.below(2))),
        ),
      );
  }
  return names.length === 1 && widest === maxWork
    ? alone
    : [...alone, ...together, each(() => Math.max(1, widest - random.below(3)))];
}

/** The array without `count` positions from `start` on, along one axis. */
export function cutAxis(
  array: NumericArray,
  shape: readonly number[],
  axis: number,
  start: number,
  count: number,
): NumericArray {
  const [rows, step] = [product(shape.slice(0, axis)), product(shape.slice(axis + 1))];
  const [length, kept] = [shape[axis] * step, (shape[axis] - count) * step];
  const result = array.slice(0, rows * kept);
  for (let row = 0; row < rows; row++) {
    result.set(array.subarray(row * length, row * length + start * step), row * kept);
    result.set(
      array.subarray(row * length + (start + count) * step, (row + 1) * length),
      row * kept + start * step,
    );
  }
  return result;
}
