import type { IntegerArray, NumericArray, Options } from '@trefoil/core';
import { bucketizeJob, countsJob, extremaJob, filterJob, histogramJob } from './jobs.js';
import { run } from './run.js';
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
} from './types.js';

export { type Backend, type Options, TrefoilError } from '@trefoil/core';
export { HistogramAccumulator } from './accumulator.js';
export * from './types.js';

/** The elements that meet every condition, or their indices. A mask may stand in place of the conditions. */
export async function filter<
  Values extends NumericArray,
  const Given extends Options & FilterOptions & IntoOptions = Options & OrderOptions,
>(
  values: Values,
  conditions: Conditions | IntegerArray,
  options: Given = {} as Given,
): Promise<Kept<Values, Given>> {
  return (await run('filter', filterJob(values, conditions, options), options)) as Kept<Values, Given>;
}

/** How often each key from 0 to `bucketCount` − 1 occurs. Any other key is an error. */
export async function bucketCounts(
  keys: IntegerArray,
  bucketCount: number,
  options: Options = {},
): Promise<Uint32Array<ArrayBuffer>> {
  return run('bucketCounts', countsJob(keys, bucketCount, options), options);
}

/** `Math.max` of each key's values. An empty bucket holds the type's lowest value, which for floats is −∞. */
export async function bucketMax<Values extends NumericArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: Options & ExtremaOptions = {},
): Promise<Like<Values>> {
  return (await run(
    'bucketExtrema',
    extremaJob(keys, values, bucketCount, true, options),
    options,
  )) as Like<Values>;
}

/** `Math.min` of each key's values. An empty bucket holds the type's highest value, which for floats is +∞. */
export async function bucketMin<Values extends NumericArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: Options & ExtremaOptions = {},
): Promise<Like<Values>> {
  return (await run(
    'bucketExtrema',
    extremaJob(keys, values, bucketCount, false, options),
    options,
  )) as Like<Values>;
}

/** The keys' indices, grouped by key. */
export async function bucketize(
  keys: IntegerArray,
  bucketCount: number,
  options: Options & OrderOptions = {},
): Promise<Buckets<ArrayBuffer>> {
  return run('bucketize', bucketizeJob(keys, bucketCount, options), options);
}

/** Counts the values in each bin, as `numpy.histogram` does. */
export async function histogram(
  values: NumericArray,
  options: Options & HistogramOptions = {},
): Promise<Histogram<ArrayBuffer>> {
  return run('histogram', histogramJob(values, options), options);
}
