// Candidates for shrinking. Each is strictly simpler than its input, so that shrinking ends.
import type { NumericArray } from '@trefoil/core';
import type { Dimension } from '../contract/dimensions.js';
import { arraysIn } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';

/** Elements are edited one by one in arrays up to this long. */
const MAX_EDITED = 32;
/** An array is cut or cleared in up to this many parts. */
const MAX_PARTS = 16;

/** Ranges of `length` positions: the halves, then the quarters, and so on. */
function* partsOf(length: number): Generator<[number, number]> {
  for (let parts = 2; parts <= MAX_PARTS && parts < 2 * length; parts *= 2) {
    const size = Math.ceil(length / parts);
    for (let start = 0; start < length; start += size) yield [start, Math.min(size, length - start)];
  }
}

/** Sizes below `size` at which kernels start to go wrong, ascending. */
export function landmarksBelow(size: number): number[] {
  const sizes = new Set([0, 1, 2, 3]);
  for (let power = 4; power < 2 * size; power *= 2) {
    sizes.add(power).add(power + 1);
    if (power > 2 ** 16) sizes.add(power - power / 2 ** 16 + 1);
  }
  return [...sizes].filter((own) => own < size).sort((a, b) => a - b);
}

/** The input without a part from its start or its middle. `floor` gives the nearest supported size. */
export function* cutsOf<Input>(
  input: Input,
  { of, cut }: Dimension<Input>,
  floor: (size: number) => number | undefined,
): Generator<Input> {
  const size = of(input);
  for (const [start, count] of partsOf(size)) {
    const rest = floor(size - count);
    if (rest !== undefined) yield cut(input, Math.min(start, rest), size - rest);
  }
}

/** The numbers that are plainer than `value`, the plainest first. */
function plainerThan(value: number): number[] {
  const rounded = Math.sign(value) * 2 ** Math.floor(Math.log2(Math.abs(value)));
  const all = [...new Set([0, 1, -1, 2, rounded, Math.trunc(value), value])];
  return all.slice(0, all.indexOf(value) >>> 0).filter(Number.isFinite);
}

function* plainerArrays(array: NumericArray): Generator<NumericArray> {
  const isPlain = (part: NumericArray): boolean => part.every((value) => value === 0 || value === 1);
  const isClear = (part: NumericArray): boolean => part.every((value) => value === 0);
  if (!isClear(array)) yield array.slice().fill(0);
  if (!isPlain(array)) yield array.map((value) => Number(value !== 0));
  // What is left of a sparse array is split, and not the whole.
  const [first, last] = [array.findIndex(Boolean), array.findLastIndex(Boolean)];
  for (const [start, count] of partsOf(last + 1 - first)) {
    const range = [first + start, first + start + count];
    if (!isClear(array.subarray(...range))) yield array.slice().fill(0, ...range);
  }
  const places: number[] = [];
  for (let i = 0; i < array.length && places.length <= MAX_EDITED; i++) if (array[i] !== 0) places.push(i);
  for (const index of places.length > MAX_EDITED ? [] : places) {
    for (const value of plainerThan(array[index])) {
      const edited = array.with(index, value);
      if (edited[index] === value) yield edited;
    }
  }
}

/** Inputs of the same sizes with plainer values. */
export function* plainerInputs<Input extends object>(
  { signature, simpler }: AsyncContract<Input, object>,
  input: Input,
): Generator<Input> {
  yield* simpler?.(input) ?? [];
  for (const [name, array] of arraysIn(input)) {
    if (signature?.inputs[name] && !signature.inputs[name].isStructure)
      for (const plainer of plainerArrays(array)) yield { ...input, [name]: plainer };
  }
}
