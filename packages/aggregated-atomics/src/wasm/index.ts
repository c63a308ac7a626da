import type {
  AnyArray,
  BigIntArray,
  ElementType,
  IntegerArray,
  NumericArray,
  StoredArrays,
  StoredType,
  ThreadOptions,
} from '@trefoil/core';
import { runNow, tagOf } from '@trefoil/core/internal';
import { getWasmRuntime, WasmArray, type WasmRuntime } from '@trefoil/runtime-wasm';
import { meansOf, sumsOf, weightedHistogramOf } from '../arrays.js';
import {
  bucketizeJob,
  countsJob,
  extremaJob,
  filterJob,
  histogramJob,
  type Jobs,
  type Operation,
  type Results,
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
import { loadWasm } from './run.js';

export { getSharedRuntime, WasmArray, WasmRuntime } from '@trefoil/runtime-wasm';

/** A `WasmArray` is read in place; any other array is streamed through WASM memory. */
export type WasmInput = WasmArray | NumericArray;
export type WasmIntegers = WasmArray<'i32' | 'u32'> | IntegerArray;

type ArrayOf<Input extends WasmInput | BigIntArray> =
  Input extends WasmArray<infer Type> ? StoredArrays[Type] : Extract<Input, AnyArray>;

/** The functions of the package's main entry, synchronous, on data that can stay in WASM memory. */
export interface WasmAggregatedAtomics {
  allocate<Type extends ElementType>(type: Type, length: number): WasmArray<Type>;
  /** With a `WasmArray` as `into`, the result stays in WASM memory too. */
  filter<
    Values extends WasmInput | BigIntArray,
    const Given extends FilterOptions & IntoOptions<WasmInput | BigIntArray> & ThreadOptions = OrderOptions,
  >(
    values: Values,
    conditions: Conditions<WasmIntegers, number | bigint, WasmInput | BigIntArray> | WasmIntegers,
    options?: Given,
  ): Kept<ArrayOf<Values>, Given>;
  bucketCounts(keys: WasmIntegers, bucketCount: number, options?: ThreadOptions): Uint32Array<ArrayBuffer>;
  bucketMax<Values extends WasmInput>(
    keys: WasmIntegers,
    values: Values,
    bucketCount: number,
    options?: ExtremaOptions & ThreadOptions,
  ): Like<ArrayOf<Values>>;
  bucketMin<Values extends WasmInput>(
    keys: WasmIntegers,
    values: Values,
    bucketCount: number,
    options?: ExtremaOptions & ThreadOptions,
  ): Like<ArrayOf<Values>>;
  bucketSum<Values extends WasmInput | BigIntArray>(
    keys: WasmIntegers,
    values: Values,
    bucketCount: number,
    options?: ExtremaOptions,
  ): SumsOf<ArrayOf<Values>>;
  bucketMean(
    keys: WasmIntegers,
    values: WasmInput | BigIntArray,
    bucketCount: number,
    options?: ExtremaOptions,
  ): Float64Array<ArrayBuffer>;
  bucketize(
    keys: WasmIntegers,
    bucketCount: number,
    options?: OrderOptions & ThreadOptions,
  ): Buckets<ArrayBuffer>;
  histogram(
    values: WasmInput,
    options: HistogramOptions & WeightOptions<WasmInput | BigIntArray>,
  ): WeightedHistogram;
  histogram(values: WasmInput, options?: HistogramOptions & ThreadOptions): Histogram<ArrayBuffer>;
}

function viewed<Other>(input: WasmArray<StoredType> | Other): Other {
  return (input instanceof WasmArray ? input.view : input) as Other;
}

/** The same object, unless that field is a `WasmArray`. */
function withView<Fields>(fields: unknown, name: string): Fields {
  const field = (fields as Record<string, unknown> | undefined)?.[name];
  return (field instanceof WasmArray ? { ...(fields as object), [name]: field.view } : fields) as Fields;
}

/** The same for each column of `where`. What is malformed stays as it is, to be refused by name. */
function withColumnViews(conditions: Conditions): Conditions {
  if (tagOf(conditions?.where) !== 'Object') return conditions;
  const columns = Object.entries(conditions.where as object).map(([name, own]) => [
    name,
    withView(own, 'values'),
  ]);
  return { ...conditions, where: Object.fromEntries(columns) };
}

export async function loadAggregatedAtomics(
  runtime: WasmRuntime = getWasmRuntime(),
): Promise<WasmAggregatedAtomics> {
  const runnerFor = await loadWasm(runtime);
  const run = <Name extends Operation>(
    operation: Name,
    job: Jobs[Name],
    options?: ThreadOptions,
  ): Results[Name] => runNow(runnerFor({ workers: options?.workers })[operation](job));
  const extrema =
    (wantsLargest: boolean) =>
    (
      keys: WasmIntegers,
      values: WasmInput,
      bucketCount: number,
      options: ExtremaOptions & ThreadOptions = {},
    ): NumericArray =>
      run(
        'bucketExtrema',
        extremaJob(viewed(keys), viewed(values), bucketCount, wantsLargest, options),
        options,
      );

  return {
    allocate: (type, length) => runtime.allocate(type, length),
    filter(values: WasmInput, conditions: unknown, options?: ThreadOptions) {
      const job = filterJob(
        viewed(values),
        withColumnViews(withView(viewed(conditions), 'mask')),
        withView(options ?? {}, 'into'),
      );
      return run('filter', job, options);
    },
    bucketCounts: (keys, bucketCount, options = {}) =>
      run('bucketCounts', countsJob(viewed(keys), bucketCount, options), options),
    bucketMax: extrema(true),
    bucketMin: extrema(false),
    bucketize: (keys, bucketCount, options = {}) =>
      run('bucketize', bucketizeJob(viewed(keys), bucketCount, options), options),
    bucketSum(keys, values: WasmInput | BigIntArray, bucketCount, options = {}) {
      const job = sumsJob(viewed(keys), viewed(values), bucketCount, false, options);
      return sumsOf(job, run('bucketSums', job));
    },
    bucketMean: (keys, values, bucketCount, options = {}) =>
      meansOf(run('bucketSums', sumsJob(viewed(keys), viewed(values), bucketCount, true, options))),
    histogram(
      values: WasmInput,
      options: HistogramOptions & ThreadOptions & Partial<WeightOptions<WasmInput>> = {},
    ) {
      const bins = histogramJob(viewed(values), options);
      if (!hasWeights(withView<object>(options, 'weights'))) return run('histogram', bins, options);
      return weightedHistogramOf(
        bins,
        run('bucketSums', weightsJob(bins, viewed(options.weights as WasmInput))),
      );
    },
  } as WasmAggregatedAtomics;
}
