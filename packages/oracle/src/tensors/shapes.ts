// The sizes at which a job with several is tried, and how its arrays are cut.
import type { NumericArray } from '@trefoil/core';
import type { Sizes } from '../dimensions.js';
import type { Random } from '../generators.js';
import { largeSizes, sweepSizes } from '../probes.js';
import { product } from '../signature.js';

const SWEPT = 2 ** 14;
/** Beside one size that is large, the rest are these. */
const SMALL = [1, 2, 3, 3, 5, 8];

/** Each size alone over its whole range, and then all together: equal, in whole tiles and ragged. Some exceed `maxWork`. */
export function sizesToProbe(least: Sizes, maxWork: number, random: Random, isThorough: boolean): Sizes[] {
  const names = Object.keys(least);
  if (names.length === 0) return Array(16).fill({});
  const each = (sizeOf: (name: string) => number): Sizes =>
    Object.fromEntries(names.map((name) => [name, sizeOf(name)]));
  const alone = names.flatMap((name) => {
    const swept = sweepSizes(least[name], names.length === 1 ? 8 * SWEPT : SWEPT, random);
    const large =
      names.length === 1 || isThorough
        ? largeSizes(random, isThorough)
        : largeSizes(random, false).slice(0, 4);
    return [...swept, 2 * SWEPT + 1, 2 ** 16 + 1 + random.below(2 ** 13), ...large].map((size) =>
      each((other) =>
        other === name ? size : SMALL[random.below(size > 2 ** 21 ? 1 : size > 2 ** 17 ? 3 : SMALL.length)],
      ),
    );
  });
  const together: Sizes[] = [];
  const widest = maxWork ** (1 / names.length);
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
  return [...alone, ...together, each(() => Math.floor(widest) - random.below(3))];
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
