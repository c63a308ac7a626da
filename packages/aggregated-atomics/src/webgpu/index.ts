// Plans: prepare once on the caller's device, then encode on the caller's buffers.

import {
  ANY_TYPES,
  type AnyType,
  ELEMENT_TYPES,
  type ElementType,
  type FloatArray,
  MAX_COUNT,
} from '@trefoil/core';
import {
  checkChoice,
  checkDevice,
  checkFlag,
  checkInteger,
  checkOptionNames,
  refusal,
} from '@trefoil/core/internal';
import type { Parameters } from '@trefoil/runtime-webgpu/internal';
import { edgesOf } from '../edges.js';
import {
  type AnyThresholds,
  type BucketTask,
  checkBucketCount,
  checkBucketizeOptions,
  checkFilterOptions,
  checkSkipNaN,
  checkSumOptions,
  checkThresholds,
  checkWhere,
  type Test,
} from '../jobs.js';
import { checkCountsNames, hasWeights } from '../names.js';
import type { ExtremaOptions, FilterOptions, HistogramOptions, OrderOptions } from '../types.js';
import { bucketizeRecipe } from './bucketize-recipe.js';
import { conditionParameters, filterRecipe } from './filter-recipe.js';
import {
  createKeyedPlan,
  createPlan,
  type IndirectOptions,
  type KeyedPlan,
  type Plan,
  withDispatches,
} from './plan.js';
import { type SumType, sumsRecipe, sumTypesOf, weightedHistogramRecipe } from './sums-recipe.js';
import { countsRecipe, extremaRecipe, histogramRecipe } from './tally-recipes.js';

export type { IndirectOptions, KeyedPlan, Plan } from './plan.js';
export { NO_INDEX } from './steps.js';
export type { SumType } from './sums-recipe.js';

export interface ValuesOptions {
  type: ElementType;
  count: number;
}

/** Keys are i32 or u32. */
export interface KeysOptions {
  count: number;
  bucketCount: number;
}

export interface FilterPlanOptions<Column extends string = never> extends FilterOptions, IndirectOptions {
  type: AnyType;
  count: number;
  /** Each name in `where` is one more buffer to read. */
  conditions: AnyThresholds & {
    where?: Readonly<Record<Column, AnyThresholds & { type: AnyType }>> | undefined;
  };
  /** Also reads `mask`, a u32 for each element. */
  masked?: boolean | undefined;
}

export interface SumPlanOptions {
  /** The precision of a float result. The default is f64 for 64-bit elements and f32 for the others. */
  resultType?: 'f32' | 'f64' | undefined;
}

/** `conditions` take the place of the plan's own on `values`, for one encode. */
export type FilterPlan<Column extends string = never> = Plan<
  'values' | 'kept' | 'keptCount' | Column,
  'mask' | 'dispatches',
  { conditions?: AnyThresholds | undefined }
>;
export type BucketSumPlan = KeyedPlan<'values' | 'sums'> & { readonly resultType: SumType };
export type BucketMeanPlan = KeyedPlan<'values' | 'means'> & { readonly resultType: SumType };
export type WeightedHistogramPlan = Plan<'values' | 'weights' | 'sums'> & {
  readonly edges: FloatArray;
  readonly resultType: SumType;
};
export type BucketCountsPlan = KeyedPlan<'counts', 'dispatches'>;
export type BucketExtremaPlan = KeyedPlan<'values' | 'extrema'>;
export type BucketizePlan = KeyedPlan<'offsets' | 'indices', 'dispatches'>;
export type HistogramPlan = Plan<'values' | 'counts', 'dispatches'> & { readonly edges: FloatArray };

function checkCount(device: GPUDevice, options: { count: number }): number {
  checkDevice(device);
  checkOptionNames(options, [
    'type',
    'count',
    'bucketCount',
    'conditions',
    'masked',
    'elementsPerWorkgroup',
    'resultType',
  ]);
  return checkInteger('count', options.count, 0, MAX_COUNT);
}

function checkValues(device: GPUDevice, options: ValuesOptions): ValuesOptions {
  return { count: checkCount(device, options), type: checkChoice('type', options.type, ELEMENT_TYPES) };
}

function checkKeys(device: GPUDevice, options: KeysOptions): BucketTask {
  return { count: checkCount(device, options), bucketCount: checkBucketCount(options.bucketCount) };
}

/** Writes the start of `kept`, which has room for every element, and the u32 `keptCount`. */
export async function createFilterPlan<Column extends string = never>(
  device: GPUDevice,
  options: FilterPlanOptions<Column>,
): Promise<FilterPlan<Column>> {
  const [count, type] = [checkCount(device, options), checkChoice('type', options.type, ANY_TYPES)];
  const thresholds = checkThresholds(type, options.conditions, ['where']);
  const where = checkWhere<AnyThresholds & { type: AnyType }, Test>(
    options.conditions.where,
    (given, name) => {
      const own = checkChoice(`${name}.type`, given.type, ANY_TYPES);
      return { type: own, thresholds: checkThresholds(own, given, ['type']) };
    },
  );
  const masked = checkFlag('masked', options.masked);
  const recipe = await filterRecipe(device, {
    type,
    count,
    ...checkFilterOptions(options),
    thresholds,
    where,
    masked,
  });
  const parametersOf = (own: AnyThresholds): Parameters =>
    conditionParameters({ type, thresholds: checkThresholds(type, own) });
  const planned = JSON.stringify(parametersOf(thresholds));
  return createPlan(device, 'filter', withDispatches(device, recipe, 'keptCount', 1, options), (given) => {
    const change = given?.conditions === undefined ? undefined : parametersOf(given.conditions);
    return JSON.stringify(change) === planned ? undefined : change;
  });
}

/** Writes a u32 for each bucket to `counts`. */
export async function createBucketCountsPlan(
  device: GPUDevice,
  options: KeysOptions & IndirectOptions,
): Promise<BucketCountsPlan> {
  const task = checkKeys(device, options);
  checkCountsNames(options);
  const recipe = withDispatches(device, countsRecipe(device, task), 'counts', task.bucketCount, options);
  return createKeyedPlan(device, 'bucketCounts', recipe, task.bucketCount);
}

async function createExtremaPlan(
  device: GPUDevice,
  options: KeysOptions & ValuesOptions & ExtremaOptions,
  wantsLargest: boolean,
): Promise<BucketExtremaPlan> {
  const task = {
    ...checkKeys(device, options),
    ...checkValues(device, options),
    wantsLargest,
    skipNaN: checkSkipNaN(options),
  };
  const name = wantsLargest ? 'bucketMax' : 'bucketMin';
  return createKeyedPlan(device, name, extremaRecipe(device, task), task.bucketCount);
}

/** Writes an element for each bucket to `extrema`. */
export function createBucketMaxPlan(
  device: GPUDevice,
  options: KeysOptions & ValuesOptions & ExtremaOptions,
): Promise<BucketExtremaPlan> {
  return createExtremaPlan(device, options, true);
}

/** Writes an element for each bucket to `extrema`. */
export function createBucketMinPlan(
  device: GPUDevice,
  options: KeysOptions & ValuesOptions & ExtremaOptions,
): Promise<BucketExtremaPlan> {
  return createExtremaPlan(device, options, false);
}

async function createSumsPlan<Name extends string>(
  device: GPUDevice,
  options: KeysOptions & { type: AnyType } & SumPlanOptions & ExtremaOptions,
  isMean: boolean,
): Promise<KeyedPlan<Name> & { resultType: SumType }> {
  const [task, type] = [checkKeys(device, options), checkChoice('type', options.type, ANY_TYPES)];
  const resultType = resultTypeOf(type, isMean, options);
  const recipe = sumsRecipe(device, {
    ...task,
    type,
    resultType,
    isMean,
    needsCounts: isMean,
    skipNaN: checkSumOptions(options),
  });
  return {
    ...(await createKeyedPlan<Name, never>(
      device,
      isMean ? 'bucketMean' : 'bucketSum',
      recipe,
      task.bucketCount,
    )),
    resultType,
  };
}

function resultTypeOf(type: AnyType, isMean: boolean, options: SumPlanOptions): SumType {
  const types = sumTypesOf(type, isMean);
  return checkChoice('resultType', options.resultType ?? types[0], types);
}

/** Writes to `sums`, for each bucket: a float; an i64 or u64 for 32-bit integers; an i128 for 64-bit ones. */
export function createBucketSumPlan(
  device: GPUDevice,
  options: KeysOptions & { type: AnyType } & SumPlanOptions & ExtremaOptions,
): Promise<BucketSumPlan> {
  return createSumsPlan(device, options, false);
}

/** Writes a float for each bucket to `means`. */
export function createBucketMeanPlan(
  device: GPUDevice,
  options: KeysOptions & { type: AnyType } & SumPlanOptions & ExtremaOptions,
): Promise<BucketMeanPlan> {
  return createSumsPlan(device, options, true);
}

/** Writes `offsets` and `indices`, both u32. */
export async function createBucketizePlan(
  device: GPUDevice,
  options: KeysOptions & OrderOptions & IndirectOptions,
): Promise<BucketizePlan> {
  const task = checkKeys(device, options);
  checkBucketizeOptions(options);
  const recipe = withDispatches(
    device,
    await bucketizeRecipe(device, task),
    'offsets',
    task.bucketCount,
    options,
  );
  return createKeyedPlan(device, 'bucketize', recipe, task.bucketCount);
}

/** Writes a u32 for each bin to `counts`, and after them how many values are outside. Equal bins need a `range`. */
export async function createHistogramPlan(
  device: GPUDevice,
  options: ValuesOptions & HistogramOptions & IndirectOptions,
): Promise<HistogramPlan> {
  const { type, count } = checkValues(device, options);
  const edges = edgesOf(type, options);
  if (hasWeights(options) || 'weightType' in options)
    throw refusal('only createWeightedHistogramPlan takes weights');
  const recipe = histogramRecipe(device, { type, count, edges });
  const whole = withDispatches(device, recipe, 'counts', edges.length - 1, options);
  return { ...(await createPlan<'values' | 'counts', 'dispatches'>(device, 'histogram', whole)), edges };
}

/** Writes to `sums` what `createBucketSumPlan` would for each bin, and after them for the values outside. */
export async function createWeightedHistogramPlan(
  device: GPUDevice,
  options: ValuesOptions & HistogramOptions & SumPlanOptions & { weightType: AnyType },
): Promise<WeightedHistogramPlan> {
  const [{ type, count }, weightType] = [
    checkValues(device, options),
    checkChoice('weightType', options.weightType, ANY_TYPES),
  ];
  const [edges, resultType] = [edgesOf(type, options), resultTypeOf(weightType, false, options)];
  const recipe = weightedHistogramRecipe(device, { type, count, edges }, weightType, resultType);
  return {
    ...(await createPlan<'values' | 'weights' | 'sums', never>(device, 'histogram', recipe)),
    edges,
    resultType,
  };
}
