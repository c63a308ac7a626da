// Plans: prepare once on the caller's device, then encode on the caller's buffers.
import { ELEMENT_TYPES, type ElementType, type FloatArray, MAX_COUNT } from '@trefoil/core';
import { checkChoice, checkDevice, checkFlag, checkInteger, checkOptionNames } from '@trefoil/core/internal';
import type { Parameters } from '@trefoil/runtime-webgpu/internal';
import { edgesOf } from '../edges.js';
import {
  type BucketTask,
  checkBucketCount,
  checkBucketizeOptions,
  checkFilterOptions,
  checkSkipNaN,
  checkThresholds,
} from '../jobs.js';
import { checkCountsNames } from '../names.js';
import type { ExtremaOptions, FilterOptions, HistogramOptions, OrderOptions, Thresholds } from '../types.js';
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
import { countsRecipe, extremaRecipe, histogramRecipe } from './tally-recipes.js';

export type { IndirectOptions, KeyedPlan, Plan } from './plan.js';
export { NO_INDEX } from './steps.js';

export interface ValuesOptions {
  type: ElementType;
  count: number;
}

/** Keys are i32 or u32. */
export interface KeysOptions {
  count: number;
  bucketCount: number;
}

export interface FilterPlanOptions extends ValuesOptions, FilterOptions, IndirectOptions {
  conditions: Thresholds;
  /** Also reads `mask`, a u32 for each element. */
  masked?: boolean | undefined;
}

/** `conditions` take the place of the plan's own for one encode. */
export type FilterPlan = Plan<
  'values' | 'kept' | 'keptCount',
  'mask' | 'dispatches',
  { conditions?: Thresholds | undefined }
>;
export type BucketCountsPlan = KeyedPlan<'counts', 'dispatches'>;
export type BucketExtremaPlan = KeyedPlan<'values' | 'extrema'>;
export type BucketizePlan = KeyedPlan<'offsets' | 'indices', 'dispatches'>;
export type HistogramPlan = Plan<'values' | 'counts', 'dispatches'> & { readonly edges: FloatArray };

function checkCount(device: GPUDevice, options: { count: number }): number {
  checkDevice(device);
  checkOptionNames(options, ['type', 'count', 'bucketCount', 'conditions', 'masked', 'elementsPerWorkgroup']);
  return checkInteger('count', options.count, 0, MAX_COUNT);
}

function checkValues(device: GPUDevice, options: ValuesOptions): ValuesOptions {
  return { count: checkCount(device, options), type: checkChoice('type', options.type, ELEMENT_TYPES) };
}

function checkKeys(device: GPUDevice, options: KeysOptions): BucketTask {
  return { count: checkCount(device, options), bucketCount: checkBucketCount(options.bucketCount) };
}

/** Writes the start of `kept`, which has room for every element, and the u32 `keptCount`. */
export async function createFilterPlan(device: GPUDevice, options: FilterPlanOptions): Promise<FilterPlan> {
  const recipe = await filterRecipe(device, {
    ...checkValues(device, options),
    ...checkFilterOptions(options),
    thresholds: checkThresholds(options.conditions),
    masked: checkFlag('masked', options.masked),
  });
  const { type, conditions } = options;
  const parametersOf = (own: Thresholds): Parameters =>
    conditionParameters({ type, thresholds: checkThresholds(own) });
  const planned = JSON.stringify(parametersOf(conditions));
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
  const recipe = histogramRecipe(device, { type, count, edges });
  const whole = withDispatches(device, recipe, 'counts', edges.length - 1, options);
  return { ...(await createPlan<'values' | 'counts', 'dispatches'>(device, 'histogram', whole)), edges };
}
