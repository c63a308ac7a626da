import type { AnyArray, IntegerArray, NumericArray, Options } from '@trefoil/core';
import { meansOf, sumsOf, weightedHistogramOf } from './arrays.js';
import { bucketizeJob, countsJob, extremaJob, filterJob, histogramJob, sumsJob, weightsJob } from './jobs.js';
import { hasWeights } from './names.js';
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
  SumsOf,
  WeightedHistogram,
  WeightOptions,
} from './types.js';

export { type Backend, type Options, TrefoilError } from '@trefoil/core';
export { HistogramAccumulator } from './accumulator.js';
export * from './types.js';

/** The elements that meet every condition, or their indices. A mask may stand in place of the conditions. */
export async function filter<
  Values extends AnyArray,
  const Given extends Options & FilterOptions & IntoOptions<AnyArray> = Options & OrderOptions,
>(
  values: Values,
  conditions: Conditions<IntegerArray, number | bigint> | IntegerArray,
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

/** The sum of each key's values: in f64 for floats, and exact in 64 bits for integers. */
export async function bucketSum<Values extends AnyArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: Options & ExtremaOptions = {},
): Promise<SumsOf<Values>> {
  const job = sumsJob(keys, values, bucketCount, false, options);
  return sumsOf(job, await run('bucketSums', job, options)) as SumsOf<Values>;
}

/** The mean of each key's values, or NaN for an empty bucket. */
export async function bucketMean(
  keys: IntegerArray,
  values: AnyArray,
  bucketCount: number,
  options: Options & ExtremaOptions = {},
): Promise<Float64Array<ArrayBuffer>> {
  return meansOf(await run('bucketSums', sumsJob(keys, values, bucketCount, true, options), options));
}

/** Adds up the weights of the values in each bin. */
export function histogram(
  values: NumericArray,
  options: Options & HistogramOptions & WeightOptions,
): Promise<WeightedHistogram>;
/** Counts the values in each bin, as `numpy.histogram` does. */
export function histogram(
  values: NumericArray,
  options?: Options & HistogramOptions,
): Promise<Histogram<ArrayBuffer>>;
export async function histogram(
  values: NumericArray,
  options: Options & HistogramOptions & Partial<WeightOptions> = {},
): Promise<Histogram<ArrayBuffer> | WeightedHistogram> {
  const bins = histogramJob(values, options);
  if (!hasWeights(options)) return run('histogram', bins, options);
  return weightedHistogramOf(bins, await run('bucketSums', weightsJob(bins, options.weights), options));
}
