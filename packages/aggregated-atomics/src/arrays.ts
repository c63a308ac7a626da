// Results have the class of their input, narrow or not.
import { ANY_ARRAYS, type AnyArray, type NumericArray } from '@trefoil/core';
import { checkStillThere, checkSumFits, createLike, sumTypeOf, tagOf } from '@trefoil/core/internal';
import type { FilterJob, HistogramJob, SumsJob, Totals } from './jobs.js';
import type { Histogram, WeightedHistogram } from './types.js';

type Kind = [create: new (length: number) => NumericArray, lowest: number, highest: number];

const KINDS: Readonly<Record<string, Kind>> = {
  Int8Array: [Int8Array, -(2 ** 7), 2 ** 7 - 1],
  Int16Array: [Int16Array, -(2 ** 15), 2 ** 15 - 1],
  Int32Array: [Int32Array, -(2 ** 31), 2 ** 31 - 1],
  Uint8Array: [Uint8Array, 0, 2 ** 8 - 1],
  Uint8ClampedArray: [Uint8ClampedArray, 0, 2 ** 8 - 1],
  Uint16Array: [Uint16Array, 0, 2 ** 16 - 1],
  Uint32Array: [Uint32Array, 0, 2 ** 32 - 1],
  Float32Array: [Float32Array, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY],
  Float64Array: [Float64Array, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY],
};

/** Every bucket empty: the class's lowest value where the largest is wanted, and the other way round. */
export function emptyExtrema(values: NumericArray, bucketCount: number, wantsLargest: boolean): NumericArray {
  const [create, lowest, highest] = KINDS[tagOf(values)];
  return new create(bucketCount).fill(wantsLargest ? lowest : highest);
}

/** Takes the extrema of a part of the input, which may be of a wider type, into those of the whole. */
export function mergeExtrema(whole: NumericArray, part: NumericArray, wantsLargest: boolean): void {
  const pick = wantsLargest ? Math.max : Math.min;
  for (let bucket = 0; bucket < whole.length; bucket++) whole[bucket] = pick(whole[bucket], part[bucket]);
}

export function addCounts(whole: Uint32Array, part: Uint32Array): void {
  for (let bucket = 0; bucket < whole.length; bucket++) whole[bucket] += part[bucket];
}

/** Kernels count the values outside as one more bin. */
export function histogramOf(
  counts: Uint32Array<ArrayBuffer>,
  edges: Histogram<ArrayBuffer>['edges'],
): Histogram<ArrayBuffer> {
  return { counts: counts.slice(0, -1), outside: counts[counts.length - 1], edges };
}

export function emptyTotals({ type, bucketCount }: SumsJob): Totals {
  const sums = type[0] === 'f' ? new Float64Array(bucketCount) : new Array<bigint>(bucketCount).fill(0n);
  return { sums, counts: new Uint32Array(bucketCount) };
}

export function sumsOf({ type }: SumsJob, { sums }: Totals): AnyArray {
  if (!Array.isArray(sums)) return sums;
  return new ANY_ARRAYS[sumTypeOf(type) as 'i64'](sums.map((sum, bucket) => checkSumFits(type, sum, bucket)));
}

export function meansOf({ sums, counts }: Totals): Float64Array<ArrayBuffer> {
  return new Float64Array(counts.length).map((_, bucket) => Number(sums[bucket]) / counts[bucket]);
}

export function weightedHistogramOf({ edges }: HistogramJob, { sums }: Totals): WeightedHistogram {
  const counts = new Float64Array(edges.length - 1).map((_, bin) => Number(sums[bin]));
  return { counts, outside: Number(sums[counts.length]), edges };
}

/** Where a filter's `length` results go. */
export function createKept({ into, indices, values, count }: FilterJob, length: number): AnyArray {
  if (!into) return indices ? new Uint32Array(length) : createLike(values, length);
  checkStillThere(into, count);
  return into.subarray(0, length);
}

/** Copies the parts one after another to the start of `whole`, and gives their length. */
export function concatenate(whole: NumericArray, parts: readonly NumericArray[]): number {
  let length = 0;
  for (const part of parts) {
    whole.set(part, length);
    length += part.length;
  }
  return length;
}
