// Checks each function's arguments, once for all backends.
import type { Like } from '@trefoil/core';
import {
  type ElementType,
  elementTypeOf,
  type FloatArray,
  type IntegerArray,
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
import { checkBucketizeNames, checkCountsNames, checkExtremaNames, checkFilterNames } from './names.js';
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

export interface FilterTask extends Required<FilterOptions> {
  type: ElementType;
  count: number;
  thresholds: Thresholds;
  masked: boolean;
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

export interface HistogramTask {
  type: ElementType;
  count: number;
  edges: Like<FloatArray>;
}

export type FilterJob = FilterTask & IntoOptions & { values: NumericArray; mask?: IntegerArray };
export type BucketJob = BucketTask & { keys: IntegerArray };
export type ExtremaJob = ExtremaTask & { keys: IntegerArray; values: NumericArray };
export type HistogramJob = HistogramTask & { values: NumericArray };

export interface Jobs {
  filter: FilterJob;
  bucketCounts: BucketJob;
  bucketExtrema: ExtremaJob;
  bucketize: BucketJob;
  histogram: HistogramJob;
}

export interface Results {
  filter: NumericArray;
  bucketCounts: Uint32Array<ArrayBuffer>;
  bucketExtrema: NumericArray;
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

function checkSameLength(name: string, array: NumericArray, otherName: string, other: NumericArray): void {
  if (array.length !== other.length) {
    throw invalidArgument(`the length of ${name}`, array.length, `that of ${otherName}, ${other.length}`);
  }
}

/** A misspelt condition would keep elements unseen, so no other name passes. */
export function checkThresholds(conditions: Thresholds, otherNames: readonly string[] = []): Thresholds {
  if (tagOf(conditions) !== 'Object')
    throw invalidArgument('conditions', conditions, 'an object such as { gt: 0 }');
  const names = [...COMPARISONS, ...otherNames];
  for (const name of Object.keys(conditions)) {
    if (!names.includes(name))
      throw invalidArgument("a condition's name", name, `one of ${names.join(', ')}`);
  }
  const given = COMPARISONS.filter((name) => conditions[name] !== undefined);
  const checked = (name: Comparison): [Comparison, number] => {
    const threshold = conditions[name];
    if (typeof threshold === 'bigint') throw invalidArgument(name, threshold, 'a number, not a bigint');
    if (typeof threshold !== 'number') throw invalidArgument(name, threshold, 'a number');
    return [name, threshold];
  };
  return Object.fromEntries(given.map(checked));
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

function checkInto({ into, values, mask, indices, count }: FilterJob): void {
  if (into === undefined) return;
  const wanted = indices ? 'Uint32Array' : tagOf(values);
  if (tagOf(into) !== wanted) throw invalidArgument('into', into, `of the result's class, ${wanted}`);
  if (into.length < count)
    throw invalidArgument('the length of into', into.length, `at least that of values, ${count}`);
  if (overlap(into, values) || (mask && overlap(into, mask)))
    throw invalidArgument('into', into, 'apart from the inputs');
}

export function filterJob(
  values: NumericArray,
  conditionsOrMask: Conditions | IntegerArray,
  options: FilterOptions & IntoOptions,
): FilterJob {
  const type = elementTypeOf(values);
  const isMask = ArrayBuffer.isView(conditionsOrMask) || Array.isArray(conditionsOrMask);
  const conditions = (isMask ? { mask: conditionsOrMask } : conditionsOrMask) as Conditions;
  const thresholds = checkThresholds(conditions, ['mask']);
  const { mask } = conditions;
  if (mask !== undefined) {
    checkIntegers('mask', mask);
    checkSameLength('mask', mask, 'values', values);
  }
  const task = { type, count: values.length, thresholds, masked: mask !== undefined };
  const job = { ...task, ...checkFilterOptions(options), values, mask, into: options.into };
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

export function histogramJob(values: NumericArray, options: HistogramOptions): HistogramJob {
  const type = elementTypeOf(values);
  return { type, count: values.length, values, edges: edgesOf(type, options, values) };
}

/** `key` is left out where only the device has it. */
export function keyOutOfRange(index: number, bucketCount: number, key?: number): TrefoilError {
  const rule = `from 0 to ${bucketCount - 1}, since bucketCount is ${bucketCount}`;
  if (key !== undefined) return invalidArgument(`keys[${index}]`, key, rule);
  return refusal(`keys[${index}] is out of range: it must be ${rule}`);
}
