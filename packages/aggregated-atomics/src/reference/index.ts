// The functions of the package's main entry, synchronous and in plain loops.

import type { AnyArray, IntegerArray, NumericArray } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { meansOf, sumsOf, weightedHistogramOf } from '../arrays.js';
import {
  bucketizeJob,
  countsJob,
  extremaJob,
  filterJob,
  histogramJob,
  sumsJob,
  weightsJob,
} from '../jobs.js';
import { hasWeights } from '../names.js';
import type {
  Buckets,
  Conditions,
  ExtremaOptions,
  FilterOptions,
  Histogram,
  HistogramOptions,
  IntoOptions,
  Kept,
  Like,
  OrderOptions,
  SumsOf,
  WeightedHistogram,
  WeightOptions,
} from '../types.js';
import { reference } from './loops.js';

export function filter<
  Values extends AnyArray,
  const Given extends FilterOptions & IntoOptions<AnyArray> = OrderOptions,
>(
  values: Values,
  conditions: Conditions<IntegerArray, number | bigint> | IntegerArray,
  options: Given = {} as Given,
): Kept<Values, Given> {
  return runNow(reference.filter(filterJob(values, conditions, options))) as Kept<Values, Given>;
}

export function bucketCounts(
  keys: IntegerArray,
  bucketCount: number,
  options: object = {},
): Uint32Array<ArrayBuffer> {
  return runNow(reference.bucketCounts(countsJob(keys, bucketCount, options)));
}

export function bucketMax<Values extends NumericArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: ExtremaOptions = {},
): Like<Values> {
  return runNow(
    reference.bucketExtrema(extremaJob(keys, values, bucketCount, true, options)),
  ) as Like<Values>;
}

export function bucketMin<Values extends NumericArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: ExtremaOptions = {},
): Like<Values> {
  return runNow(
    reference.bucketExtrema(extremaJob(keys, values, bucketCount, false, options)),
  ) as Like<Values>;
}

export function bucketize(
  keys: IntegerArray,
  bucketCount: number,
  options: OrderOptions = {},
): Buckets<ArrayBuffer> {
  return runNow(reference.bucketize(bucketizeJob(keys, bucketCount, options)));
}

export function bucketSum<Values extends AnyArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: ExtremaOptions = {},
): SumsOf<Values> {
  const job = sumsJob(keys, values, bucketCount, false, options);
  return sumsOf(job, runNow(reference.bucketSums(job))) as SumsOf<Values>;
}

export function bucketMean(
  keys: IntegerArray,
  values: AnyArray,
  bucketCount: number,
  options: ExtremaOptions = {},
): Float64Array<ArrayBuffer> {
  return meansOf(runNow(reference.bucketSums(sumsJob(keys, values, bucketCount, true, options))));
}

export function histogram(values: NumericArray, options: HistogramOptions & WeightOptions): WeightedHistogram;
export function histogram(values: NumericArray, options?: HistogramOptions): Histogram<ArrayBuffer>;
export function histogram(
  values: NumericArray,
  options: HistogramOptions & Partial<WeightOptions> = {},
): Histogram<ArrayBuffer> | WeightedHistogram {
  const bins = histogramJob(values, options);
  if (!hasWeights(options)) return runNow(reference.histogram(bins));
  return weightedHistogramOf(bins, runNow(reference.bucketSums(weightsJob(bins, options.weights))));
}
