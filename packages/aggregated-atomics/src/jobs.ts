// Checks each function's arguments, once for all backends.
import {
  type AnyArray,
  type AnyType,
  anyTypeOf,
  type ElementType,
  elementTypeOf,
  type FloatArray,
  type IntegerArray,
  isBigIntType,
  type Like,
  type NumericArray,
  type TrefoilError,
} from '@trefoil/core';
import {
  checkFlag,
  checkInteger,
  invalidArgument,
  overlap,
  type Pausable,
  refusal,
  tagOf,
} from '@trefoil/core/internal';
import { edgesOf } from './edges.js';
import {
  checkBucketizeNames,
  checkCountsNames,
  checkExtremaNames,
  checkFilterNames,
  checkSumNames,
} from './names.js';
import {
  type Buckets,
  COMPARISONS,
  type Comparison,
  type Conditions,
  type ExtremaOptions,
  type FilterOptions,
  type Histogram,
  type HistogramOptions,
  type IntoOptions,
  MAX_BUCKET_COUNT,
  type OrderOptions,
  type Thresholds,
} from './types.js';

export type AnyThresholds = Thresholds<number | bigint>;

export interface Test {
  type: AnyType;
  thresholds: AnyThresholds;
}

export interface FilterTask extends Test, Required<FilterOptions> {
  count: number;
  masked: boolean;
  /** The other columns, by name. */
  where: Record<string, Test>;
}

export interface BucketTask {
  count: number;
  bucketCount: number;
}

export interface ExtremaTask extends BucketTask {
  type: ElementType;
  wantsLargest: boolean;
  skipNaN: boolean;
}

export interface SumsTask extends BucketTask {
  type: AnyType;
  skipNaN: boolean;
  needsCounts: boolean;
}

export interface HistogramTask {
  type: ElementType;
  count: number;
  edges: Like<FloatArray>;
}

export type FilterJob = FilterTask &
  IntoOptions<AnyArray> & {
    values: AnyArray;
    mask?: IntegerArray;
    where: Record<string, { values: AnyArray }>;
  };
export type BucketJob = BucketTask & { keys: IntegerArray };
export type ExtremaJob = ExtremaTask & { keys: IntegerArray; values: NumericArray };
export type HistogramJob = HistogramTask & { values: NumericArray };

/** The sums of `values` by key, or by the bin of another array. */
export type SumsJob = SumsTask & { values: AnyArray } & ({ keys: IntegerArray } | { bins: HistogramJob });

/** `counts` leaves out skipped NaN, and may be zeros if the job needs none. */
export interface Totals {
  sums: Float64Array<ArrayBuffer> | bigint[];
  counts: Uint32Array;
}

export interface Jobs {
  filter: FilterJob;
  bucketCounts: BucketJob;
  bucketExtrema: ExtremaJob;
  bucketSums: SumsJob;
  bucketize: BucketJob;
  histogram: HistogramJob;
}

export interface Results {
  filter: AnyArray;
  bucketCounts: Uint32Array<ArrayBuffer>;
  bucketExtrema: NumericArray;
  bucketSums: Totals;
  bucketize: Buckets<ArrayBuffer>;
  histogram: Histogram<ArrayBuffer>;
}

export type Operation = keyof Jobs;

/** What a backend provides. */
export type Runner = { [Name in Operation]: (job: Jobs[Name]) => Pausable<Results[Name]> };
export type AsyncRunner = { [Name in Operation]: (job: Jobs[Name]) => Promise<Results[Name]> };

function checkIntegers(name: string, array: unknown): void {
  if (!/^(Int|Uint)(8|16|32)(Clamped)?Array$/.test(tagOf(array))) {
    const hint = Array.isArray(array) ? '; convert it with Int32Array.from' : '';
    throw invalidArgument(name, array, `a typed array of 8- to 32-bit integers${hint}`);
  }
  elementTypeOf(array, name);
}

function checkSameLength(name: string, array: AnyArray, otherName: string, other: AnyArray): void {
  if (array.length !== other.length) {
    throw invalidArgument(`the length of ${name}`, array.length, `that of ${otherName}, ${other.length}`);
  }
}

/** A misspelt condition would keep elements unseen, so no other name passes. */
export function checkThresholds(
  type: AnyType,
  conditions: AnyThresholds,
  otherNames: readonly string[] = [],
): AnyThresholds {
  if (tagOf(conditions) !== 'Object')
    throw invalidArgument('conditions', conditions, 'an object such as { gt: 0 }');
  const names = [...COMPARISONS, ...otherNames];
  for (const name of Object.keys(conditions)) {
    if (!names.includes(name))
      throw invalidArgument("a condition's name", name, `one of ${names.join(', ')}`);
  }
  const given = COMPARISONS.filter((name) => conditions[name] !== undefined);
  const checked = (name: Comparison): [Comparison, number | bigint] => {
    const threshold = conditions[name];
    if (typeof threshold === 'bigint' && isBigIntType(type)) return [name, threshold];
    if (typeof threshold === 'bigint')
      throw refusal(`${name} is ${threshold}n, but must be a number, not a bigint`);
    if (typeof threshold !== 'number') throw invalidArgument(name, threshold, 'a number');
    return [name, threshold];
  };
  return Object.fromEntries(given.map(checked));
}

/** `testOf` checks one column's conditions. */
export function checkWhere<Given, Own>(
  where: Readonly<Record<string, Given>> | undefined = {},
  testOf: (given: Given, name: string) => Own,
): Record<string, Own> {
  if (tagOf(where) !== 'Object')
    throw invalidArgument('where', where, 'an object with the conditions on each other column');
  const entries = Object.entries(where).map(([name, given]) => {
    if (tagOf(given) !== 'Object')
      throw invalidArgument(`where.${name}`, given, 'an object with a column and its conditions');
    return [name, testOf(given, `where.${name}`)];
  });
  return Object.fromEntries(entries);
}

function checkStable(options: OrderOptions): boolean {
  return options.stable === undefined || checkFlag('stable', options.stable);
}

/** Every backend's quickest way is stable, so `stable` is only checked. */
export function checkBucketizeOptions(options: OrderOptions): void {
  checkBucketizeNames(options);
  checkStable(options);
}

export function checkSkipNaN(options: ExtremaOptions): boolean {
  checkExtremaNames(options);
  return checkFlag('skipNaN', options.skipNaN);
}

export function checkFilterOptions(options: FilterOptions): Required<FilterOptions> {
  checkFilterNames(options);
  const stable = checkStable(options);
  for (const name of COMPARISONS) {
    if (name in options) throw invalidArgument("an option's name", name, 'given among the conditions');
  }
  return { stable, indices: checkFlag('indices', options.indices) };
}

export function checkBucketCount(bucketCount: number): number {
  return checkInteger('bucketCount', bucketCount, 1, MAX_BUCKET_COUNT);
}

function checkInto({ into, values, mask, where, indices, count }: FilterJob): void {
  if (into === undefined) return;
  const wanted = indices ? 'Uint32Array' : tagOf(values);
  if (tagOf(into) !== wanted) throw invalidArgument('into', into, `of the result's class, ${wanted}`);
  if (into.length < count)
    throw invalidArgument('the length of into', into.length, `at least that of values, ${count}`);
  if (
    [values, mask, ...Object.values(where).map((own) => own.values)].some(
      (input) => input && overlap(into, input),
    )
  )
    throw invalidArgument('into', into, 'apart from the inputs');
}

export function filterJob(
  values: AnyArray,
  conditionsOrMask: Conditions<IntegerArray, number | bigint> | IntegerArray,
  options: FilterOptions & IntoOptions<AnyArray>,
): FilterJob {
  const type = anyTypeOf(values);
  const isMask = ArrayBuffer.isView(conditionsOrMask) || Array.isArray(conditionsOrMask);
  const conditions = (isMask ? { mask: conditionsOrMask } : conditionsOrMask) as Conditions;
  const thresholds = checkThresholds(type, conditions, ['mask', 'where']);
  const where = checkWhere(conditions.where, (given, name) => {
    const own = anyTypeOf(given.values, `${name}.values`);
    checkSameLength(`${name}.values`, given.values, 'values', values);
    return { type: own, values: given.values, thresholds: checkThresholds(own, given, ['values']) };
  });
  const { mask } = conditions;
  if (mask !== undefined) {
    checkIntegers('mask', mask);
    checkSameLength('mask', mask, 'values', values);
  }
  const task = { type, count: values.length, thresholds, masked: mask !== undefined };
  const job = { ...task, ...checkFilterOptions(options), values, mask, where, into: options.into };
  checkInto(job);
  return job;
}

function bucketJob(keys: IntegerArray, bucketCount: number): BucketJob {
  checkIntegers('keys', keys);
  return { keys, count: keys.length, bucketCount: checkBucketCount(bucketCount) };
}

export function countsJob(keys: IntegerArray, bucketCount: number, options: object): BucketJob {
  checkCountsNames(options);
  return bucketJob(keys, bucketCount);
}

export function bucketizeJob(keys: IntegerArray, bucketCount: number, options: OrderOptions): BucketJob {
  checkBucketizeOptions(options);
  return bucketJob(keys, bucketCount);
}

export function extremaJob(
  keys: IntegerArray,
  values: NumericArray,
  bucketCount: number,
  wantsLargest: boolean,
  options: ExtremaOptions,
): ExtremaJob {
  const job = bucketJob(keys, bucketCount);
  const type = elementTypeOf(values);
  checkSameLength('values', values, 'keys', keys);
  return { ...job, values, type, wantsLargest, skipNaN: checkSkipNaN(options) };
}

export function sumsJob(
  keys: IntegerArray,
  values: AnyArray,
  bucketCount: number,
  needsCounts: boolean,
  options: ExtremaOptions,
): SumsJob {
  const [job, type] = [bucketJob(keys, bucketCount), anyTypeOf(values)];
  checkSameLength('values', values, 'keys', keys);
  return { ...job, values, type, needsCounts, skipNaN: checkSumOptions(options) };
}

export function checkSumOptions(options: ExtremaOptions): boolean {
  checkSumNames(options);
  return checkFlag('skipNaN', options.skipNaN);
}

export function histogramJob(values: NumericArray, options: HistogramOptions): HistogramJob {
  const type = elementTypeOf(values);
  return { type, count: values.length, values, edges: edgesOf(type, options, values) };
}

/** The last bucket is for the values outside the bins. */
export function weightsJob(bins: HistogramJob, weights: AnyArray): SumsJob {
  const type = anyTypeOf(weights, 'weights');
  checkSameLength('weights', weights, 'values', bins.values);
  return {
    bins,
    values: weights,
    type,
    count: bins.count,
    bucketCount: bins.edges.length,
    skipNaN: false,
    needsCounts: false,
  };
}

/** `key` is left out where only the device has it. */
export function keyOutOfRange(index: number, bucketCount: number, key?: number): TrefoilError {
  const rule = `from 0 to ${bucketCount - 1}, since bucketCount is ${bucketCount}`;
  if (key !== undefined) return invalidArgument(`keys[${index}]`, key, rule);
  return refusal(`keys[${index}] is out of range: it must be ${rule}`);
}
