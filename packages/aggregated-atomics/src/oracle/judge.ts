// Every result is exact. Where order is waived, multisets are compared.
import { type AnyArray, type IntegerArray, type NumericArray, show } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import { type Failure, judgeNumber } from '@trefoil/oracle';
import type {
  Buckets,
  Conditions,
  FilterOptions,
  Histogram,
  HistogramOptions,
  OrderOptions,
} from '../types.js';
import * as truth from './truth.js';

function shown(value: number | bigint): string {
  return Object.is(value, -0) ? '-0' : String(value);
}

/** `className` is that of a typed array. An output comes from outside, and may be anything. */
function judgeShape(output: string, className: string, length: number, got: unknown): Failure[] {
  if (tagOf(got) !== className)
    return [{ message: `${output} is ${show(got)}, but must be a ${className}`, output, got }];
  const gotLength = (got as NumericArray).length;
  if (gotLength === length) return [];
  const message = `${output} has ${gotLength} ${gotLength === 1 ? 'element' : 'elements'}, but must have ${length}`;
  return [{ message, output, expected: length, got: gotLength }];
}

/** The sign of a zero counts, and all NaN are alike. `arrange` puts a copy of the output in the right one's order. */
function judgeArray(
  output: string,
  className: string,
  right: ArrayLike<number | bigint>,
  got: unknown,
  arrange?: (copy: NumericArray) => NumericArray,
): Failure[] {
  const wrongShape = judgeShape(output, className, right.length, got);
  if (wrongShape.length > 0) return wrongShape;
  const array = arrange ? arrange((got as NumericArray).slice()) : (got as NumericArray);
  for (let index = 0; index < right.length; index++) {
    if (Object.is(array[index], right[index])) continue;
    const place = `${arrange ? 'once sorted, ' : ''}${output}[${index}]`;
    const message = `${place} is ${shown(array[index])}, but must be ${shown(right[index])}`;
    return [{ message, output, index, expected: right[index], got: array[index], allowed: 0 }];
  }
  return [];
}

export function judgeFilter(
  values: AnyArray,
  conditions: Conditions<IntegerArray, number | bigint>,
  { stable = true, indices = false }: FilterOptions,
  kept: unknown,
): Failure[] {
  const places = truth.keptIndices(values, conditions);
  const right = indices ? places : values.slice(0, places.length);
  if (!indices) for (const [i, place] of places.entries()) right[i] = values[place];
  const inOrder = judgeArray('kept', tagOf(right), right, kept);
  if (stable || inOrder.length === 0) return inOrder;
  return judgeArray('kept', tagOf(right), right.sort(), kept, (copy) => copy.sort());
}

export function judgeCounts(keys: IntegerArray, bucketCount: number, counts: unknown): Failure[] {
  const { offsets } = truth.grouped(keys, bucketCount);
  const right = offsets.subarray(1).map((end, bucket) => end - offsets[bucket]);
  return judgeArray('counts', 'Uint32Array', right, counts);
}

export function judgeExtrema(
  output: 'maxima' | 'minima',
  keys: IntegerArray,
  values: NumericArray,
  bucketCount: number,
  got: unknown,
): Failure[] {
  const right = truth.extrema(keys, values, bucketCount, output === 'maxima' ? 1 : -1);
  return judgeArray(output, tagOf(values), right, got);
}

export function judgeBuckets(
  keys: IntegerArray,
  bucketCount: number,
  { stable = true }: OrderOptions,
  got: Buckets,
): Failure[] {
  const { offsets, indices } = truth.grouped(keys, bucketCount);
  const sortEachBucket = (copy: NumericArray): NumericArray => {
    for (let bucket = 0; bucket < bucketCount; bucket++) {
      if (offsets[bucket + 1] - offsets[bucket] > 1)
        copy.subarray(offsets[bucket], offsets[bucket + 1]).sort();
    }
    return copy;
  };
  return [
    ...judgeArray('offsets', 'Uint32Array', offsets, got.offsets),
    ...judgeArray('indices', 'Uint32Array', indices, got.indices, stable ? undefined : sortEachBucket),
  ];
}

/** `edges` may be left out. The sign of a zero edge changes no bin, and is not judged. */
export function judgeHistogram(
  values: NumericArray,
  options: HistogramOptions,
  got: Omit<Histogram, 'edges'> & Partial<Histogram>,
): Failure[] {
  const edges = truth.binEdges(values, options);
  const counts = truth.binCounts(values, edges);
  const outside = values.length - counts.reduce((total, count) => total + count, 0);
  const unsigned = (array: ArrayLike<number>): Float64Array => Float64Array.from(array, (edge) => edge + 0);
  return [
    ...judgeArray('counts', 'Uint32Array', counts, got.counts),
    ...judgeNumber('outside', { kind: 'identical', value: outside }, got.outside),
    ...(got.edges ? judgeArray('edges', 'Float64Array', unsigned(edges), unsigned(got.edges)) : []),
  ];
}
