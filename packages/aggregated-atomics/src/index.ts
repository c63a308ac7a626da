import type { Backend, IntegerArray, NumericArray, Options } from '@trefoil/core';
import { type BackendLoaders, runOnBackend, wasmOrGpuFirst } from '@trefoil/core/internal';
import { bucketizeJob, bucketJob, extremaJob, filterJob, histogramJob, type Runner } from './jobs.js';
import { reference } from './reference/loops.js';
import type {
  Buckets,
  Conditions,
  FilterOptions,
  Histogram,
  HistogramOptions,
  IntoOptions,
  Kept,
  Like,
  OrderOptions,
} from './types.js';

export { type Backend, type Options, TrefoilError } from '@trefoil/core';
export * from './types.js';

type Name = keyof Runner;
type JobOf<Operation extends Name> = Parameters<Runner[Operation]>[0];
type ResultOf<Operation extends Name> = ReturnType<Runner[Operation]>;

/** Below this a plain loop ends before a WASM call has set out. */
const WASM_FROM_COUNT = 512;

/** `bucketize` builds its indices in WASM memory, which never shrinks and ends at 4 GiB. */
const WASM_MAX_INDICES = 2 ** 28;

/** How much longer an element takes in WASM than on a GPU with its transfers. Rough, from an H100 and its host. */
const GPU_LEAD_MS: Readonly<Record<Name, number>> = {
  filter: 0,
  bucketCounts: 0.5e-6,
  bucketExtrema: 0.5e-6,
  bucketize: 2e-6,
  histogram: 2e-6,
};

function fastestFirst(operation: Name, count: number, options: Options): Backend[] {
  if (count < WASM_FROM_COUNT) return ['reference'];
  const order = wasmOrGpuFirst(count * GPU_LEAD_MS[operation], options);
  return order.filter(
    (backend) => backend !== 'wasm' || operation !== 'bucketize' || count <= WASM_MAX_INDICES,
  );
}

function run<Operation extends Name>(
  operation: Operation,
  job: JobOf<Operation>,
  options: Options,
): Promise<ResultOf<Operation>> {
  type Run = (job: JobOf<Operation>) => ResultOf<Operation>;
  const loaders: BackendLoaders<JobOf<Operation>, ResultOf<Operation>> = {
    reference: async () => reference[operation] as Run,
    wasm: async () => (await (await import('./wasm/run.js')).loadWasm())[operation] as Run,
    webgpu: async () => (await (await import('./webgpu/run.js')).loadWebgpu(options))[operation] as Run,
  };
  return runOnBackend(options, fastestFirst(operation, job.count, options ?? {}), loaders, job);
}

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
): Promise<Uint32Array> {
  return run('bucketCounts', bucketJob(keys, bucketCount), options);
}

/** `Math.max` of each key's values. An empty bucket holds the type's lowest value, which for floats is −∞. */
export async function bucketMax<Values extends NumericArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: Options = {},
): Promise<Like<Values>> {
  return (await run('bucketExtrema', extremaJob(keys, values, bucketCount, true), options)) as Like<Values>;
}

/** `Math.min` of each key's values. An empty bucket holds the type's highest value, which for floats is +∞. */
export async function bucketMin<Values extends NumericArray>(
  keys: IntegerArray,
  values: Values,
  bucketCount: number,
  options: Options = {},
): Promise<Like<Values>> {
  return (await run('bucketExtrema', extremaJob(keys, values, bucketCount, false), options)) as Like<Values>;
}

/** The keys' indices, grouped by key. */
export async function bucketize(
  keys: IntegerArray,
  bucketCount: number,
  options: Options & OrderOptions = {},
): Promise<Buckets> {
  return run('bucketize', bucketizeJob(keys, bucketCount, options), options);
}

/** Counts the values in each bin, as `numpy.histogram` does. */
export async function histogram(
  values: NumericArray,
  options: Options & HistogramOptions = {},
): Promise<Histogram> {
  return run('histogram', histogramJob(values, options), options);
}
