// Each loop goes a stretch at a time. `yield` changes no result: it is where a caller may abort.

import type { AnyArray, NumericArray } from '@trefoil/core';
import { type Pausable, stretches } from '@trefoil/core/internal';
import { unitsOf } from '../cpu/rounding.js';

export function* sumOfIntegers(values: AnyArray): Pausable<bigint> {
  let sum = 0n;
  for (const [start, end] of stretches(values.length)) {
    for (let i = start; i < end; i++) sum += BigInt(values[i]);
    yield;
  }
  return sum;
}

/** By halves, as in NumPy. One running total would lose three digits of the sample's double sum. */
function sumByHalves(values: NumericArray, start: number, end: number): number {
  if (end - start > 128) {
    const middle = Math.floor((start + end) / 2);
    return sumByHalves(values, start, middle) + sumByHalves(values, middle, end);
  }
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i];
  return sum;
}

/** The same halves, with a pause before each that is short. */
export function* sumOfFloats(values: NumericArray, start = 0, end = values.length): Pausable<number> {
  yield;
  if (end - start <= 2 ** 20) return sumByHalves(values, start, end);
  const middle = Math.floor((start + end) / 2);
  return (yield* sumOfFloats(values, start, middle)) + (yield* sumOfFloats(values, middle, end));
}

/** The true sum in units of the smallest f64, unless a value is not finite. */
export function* sumInUnits(values: NumericArray): Pausable<bigint | undefined> {
  let sum = 0n;
  for (const [start, end] of stretches(values.length)) {
    for (let i = start; i < end; i++) {
      if (!Number.isFinite(values[i])) return undefined;
      sum += unitsOf(values[i]);
    }
    yield;
  }
  return sum;
}

export function* dotOfIntegers(a: AnyArray, b: AnyArray): Pausable<bigint> {
  let sum = 0n;
  for (const [start, end] of stretches(a.length)) {
    for (let i = start; i < end; i++) sum += BigInt(a[i]) * BigInt(b[i]);
    yield;
  }
  return sum;
}

export function* dotOfFloats(a: NumericArray, b: NumericArray): Pausable<number> {
  let sum = 0;
  for (const [start, end] of stretches(a.length)) {
    for (let i = start; i < end; i++) sum += a[i] * b[i];
    yield;
  }
  return sum;
}

/** Σ (x − mean)², in two passes. Measuring from the first element keeps a large mean from drowning the spread. */
export function* squaredDeviations(values: NumericArray): Pausable<number> {
  const origin = values[0];
  let shiftedSum = 0;
  for (const [start, end] of stretches(values.length)) {
    for (let i = start; i < end; i++) shiftedSum += values[i] - origin;
    yield;
  }
  const shiftedMean = shiftedSum / values.length;

  let squares = 0;
  for (const [start, end] of stretches(values.length)) {
    for (let i = start; i < end; i++) {
      const deviation = values[i] - origin - shiftedMean;
      squares += deviation * deviation;
    }
    yield;
  }
  return squares;
}

/** The first NaN unless they are skipped, else the first extreme element, else −1. */
export function* indexOfExtreme(values: AnyArray, largest: boolean, skipNaN: boolean): Pausable<number> {
  let best = -1;
  for (const [start, end] of stretches(values.length)) {
    for (let i = start; i < end; i++) {
      if (Number.isNaN(values[i])) {
        if (!skipNaN) return i;
      } else if (best < 0 || (largest ? values[i] > values[best] : values[i] < values[best])) {
        best = i;
      }
    }
    yield;
  }
  return best;
}

/** `change` of each value whose place holds no NaN in any of `unlessNaN`. */
export function* mapKept<Element>(
  values: ArrayLike<Element>,
  change: (value: Element) => number,
  unlessNaN: readonly NumericArray[],
): Pausable<Float64Array> {
  const kept = new Float64Array(values.length);
  let count = 0;
  for (const [start, end] of stretches(values.length)) {
    for (let i = start; i < end; i++) {
      if (!unlessNaN.some((input) => Number.isNaN(input[i]))) kept[count++] = change(values[i]);
    }
    yield;
  }
  return kept.subarray(0, count);
}
