// The functions of the package's main entry, synchronous and in plain loops.
import type { IntegerArray, NumericArray } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { bucketizeJob, countsJob, extremaJob, filterJob, histogramJob } from '../jobs.js';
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
} from '../types.js';
import { reference } from './loops.js';

export function filter<
  Values extends NumericArray,
  const Given extends FilterOptions & IntoOptions = OrderOptions,
>(values: Values, conditions: Conditions | IntegerArray, options: Given = {} as Given): Kept<Values, Given> {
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

export function histogram(values: NumericArray, options: HistogramOptions = {}): Histogram<ArrayBuffer> {
  return runNow(reference.histogram(histogramJob(values, options)));
}
