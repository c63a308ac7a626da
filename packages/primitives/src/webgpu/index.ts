// Plans: prepare once on the caller's device, then encode on the caller's buffers.

import {
  checkChoice,
  checkDevice,
  checkInteger,
  checkOptionNames,
  invalidArgument,
} from '@trefoil/core/internal';
import type { Plan as AnyPlan, BufferSlice } from '@trefoil/runtime-webgpu';
import { ownRecipe, type ReadBack, type Recipe } from '@trefoil/runtime-webgpu/internal';
import type { Shape } from '../columns.js';
import {
  checkFractions,
  checkK,
  checkPlainOptions,
  checkScanOptions,
  checkSortOptions,
  noQuantiles,
} from '../jobs.js';
import { KEY_TYPES, type KeyType, MAX_LENGTH, type ScanOptions, type SortOptions } from '../types.js';
import * as recipes from './recipes.js';
import { checkIndices, decodeQuantiles } from './results.js';
import { topKRecipe } from './top-k.js';

export { NO_INDEX } from './recipes.js';

export interface PlanOptions {
  type: KeyType;
  count: number;
}

/** With `count`, a u32 on the device, `encode` takes only that many elements, up to the plan's own count. */
export type Plan<Name extends string> = AnyPlan<
  Record<Name, BufferSlice>,
  { count?: BufferSlice | undefined }
>;

export interface QuantilesPlan extends Plan<'values' | 'result'> {
  /** The quantiles, from the bytes read back from `result`. */
  decode(result: ArrayBuffer | ArrayBufferView): Float64Array<ArrayBuffer>;
}

export interface GatherPlan extends Plan<'values' | 'indices' | 'result' | 'badIndex'> {
  /** Throws, naming the place, if the bytes read back from `badIndex` say that an index was out of range. */
  checkIndices(badIndex: ArrayBuffer | ArrayBufferView): void;
}

function checkShape(device: GPUDevice, options: PlanOptions): Shape {
  checkDevice(device);
  checkOptionNames(options, ['type', 'count']);
  return {
    type: checkChoice('type', options.type, KEY_TYPES),
    count: checkInteger('count', options.count, 0, MAX_LENGTH),
  };
}

async function planOf<Name extends string>(
  device: GPUDevice,
  name: string,
  { count }: Shape,
  recipe: Recipe,
): Promise<Plan<Name>> {
  const { plan } = await ownRecipe<Record<Name, BufferSlice>>(device, name, recipe);
  return {
    ...plan,
    encode(target, buffers) {
      const given: unknown = buffers?.count;
      // The plan's own option may come along with the buffers.
      if (typeof given === 'number' && given !== count)
        throw invalidArgument('count', given, `a buffer that holds it, or the plan's own, ${count}`);
      plan.encode(target, buffers);
    },
  };
}

export async function createScanPlan(
  device: GPUDevice,
  options: PlanOptions & ScanOptions,
): Promise<Plan<'values' | 'result'>> {
  const task = { ...checkShape(device, options), ...checkScanOptions(options) };
  return planOf(device, 'scan', task, await recipes.scanRecipe(device, task));
}

export async function createSortPlan(
  device: GPUDevice,
  options: PlanOptions & SortOptions,
): Promise<Plan<'keys' | 'sortedKeys'>> {
  const task = { ...checkShape(device, options), descending: checkSortOptions(options) };
  return planOf(device, 'sort', task, await recipes.sortRecipe(device, task));
}

export async function createArgsortPlan(
  device: GPUDevice,
  options: PlanOptions & SortOptions,
): Promise<Plan<'keys' | 'indices'>> {
  const task = { ...checkShape(device, options), descending: checkSortOptions(options) };
  return planOf(device, 'argsort', task, await recipes.argsortRecipe(device, task));
}

/** `type` is that of the keys. `valueType` is u32 by default, and only its size matters. */
export async function createSortByKeyPlan(
  device: GPUDevice,
  options: PlanOptions & SortOptions & { valueType?: KeyType | undefined },
): Promise<Plan<'keys' | 'values' | 'sortedKeys' | 'sortedValues'>> {
  const task = { ...checkShape(device, options), descending: checkSortOptions(options) };
  checkOptionNames(options, ['valueType']);
  const valueType = checkChoice('valueType', options.valueType ?? 'u32', KEY_TYPES);
  return planOf(device, 'sortByKey', task, await recipes.sortByKeyRecipe(device, { ...task, valueType }));
}

/** If the `count` buffer has less than k, only so many are written. */
export async function createTopKPlan(
  device: GPUDevice,
  options: PlanOptions & { k: number },
): Promise<Plan<'values' | 'top' | 'indices'>> {
  const shape = checkShape(device, options);
  return planOf(
    device,
    'topK',
    shape,
    await topKRecipe(device, { ...shape, k: checkK(options.k, shape.count, options) }),
  );
}

export async function createQuantilesPlan(
  device: GPUDevice,
  options: PlanOptions & { fractions: ArrayLike<number> },
): Promise<QuantilesPlan> {
  const task = { ...checkShape(device, options), fractions: checkFractions(options.fractions, options) };
  if (task.count === 0) throw noQuantiles();
  return {
    ...(await planOf<'values' | 'result'>(
      device,
      'quantiles',
      task,
      await recipes.quantilesRecipe(device, task),
    )),
    decode: (bytes: ReadBack) => decodeQuantiles(task.type, task.fractions, bytes),
  };
}

/** `count` is that of the indices, which are u32. An index out of range gives zeros. */
export async function createGatherPlan(
  device: GPUDevice,
  options: PlanOptions & { valueCount: number },
): Promise<GatherPlan> {
  const task = {
    ...checkShape(device, options),
    valueCount: checkInteger('valueCount', options.valueCount, 0, MAX_LENGTH),
  };
  checkPlainOptions(options);
  return {
    ...(await planOf<keyof GatherPlan['bytes']>(device, 'gather', task, recipes.gatherRecipe(device, task))),
    checkIndices: (bytes: ReadBack) => checkIndices(bytes, task.valueCount),
  };
}

/** It writes `runCount` keys, and one more offset. */
export async function createRunLengthsPlan(
  device: GPUDevice,
  options: PlanOptions,
): Promise<Plan<'keys' | 'runKeys' | 'offsets' | 'runCount'>> {
  const shape = checkShape(device, options);
  checkPlainOptions(options);
  return planOf(device, 'runLengths', shape, await recipes.runLengthsRecipe(device, shape));
}
