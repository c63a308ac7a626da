import { ANY_TYPES, type AnyType, MAX_COUNT } from '@trefoil/core';
import {
  checkChoice,
  checkDevice,
  checkInteger,
  checkOptionNames,
  invalidArgument,
  refusal,
} from '@trefoil/core/internal';
import type { BufferSlice, Plan } from '@trefoil/runtime-webgpu';
import { checkReadBack, ownRecipe } from '@trefoil/runtime-webgpu/internal';
import type { AxisOptions, PartOptions } from '../types.js';
import type { FloatResultOptions, PlanOptions } from '../webgpu/plan.js';
import { type ResultType, resultTypesOf } from '../webgpu/results.js';
import { usesF32Arithmetic } from '../webgpu/shaders.js';
import { axisRecipe } from './axis-recipe.js';
import { axisTask, NO_INDEX, type PartsTask, partsTask } from './job.js';
import { needsElements, segmentsRecipe } from './segments-recipe.js';

interface PartResults {
  /** Of each element of `result`. */
  readonly resultType: ResultType;
  /** The most f32 roundings that an element passes through: 1 for all but the plain f32 sum. */
  readonly roundingDepth: number;
}

export type AxisPlan = Plan<Record<'values' | 'result', BufferSlice>> & PartResults;

/** With `segmentCount`, a u32 on the device, `encode` takes only that many segments, up to the plan's own number. */
export interface SegmentsPlan
  extends PartResults,
    Plan<
      Record<'values' | 'offsets' | 'result' | 'badOffset', BufferSlice>,
      { segmentCount?: BufferSlice | undefined }
    > {
  /** Throws, naming the place, if the bytes read back from `badOffset` say that an offset was wrong. */
  checkOffsets(badOffset: ArrayBuffer | ArrayBufferView): void;
}

function checkType(device: GPUDevice, options: { type: AnyType }): AnyType {
  checkDevice(device);
  checkOptionNames(options, ['type', 'count', 'segmentCount', 'resultType']);
  return checkChoice('type', options.type, ANY_TYPES);
}

async function planOf<Task extends PartsTask, Buffers>(
  device: GPUDevice,
  task: Task,
  options: FloatResultOptions,
  recipeOf: (device: GPUDevice, task: Task, resultType: ResultType) => ReturnType<typeof axisRecipe>,
): Promise<Plan<Buffers> & PartResults> {
  const resultTypes = resultTypesOf(task);
  const resultType = checkChoice('resultType', options.resultType ?? resultTypes[0], resultTypes);
  const recipe = recipeOf(device, task, resultType);
  const { plan } = await ownRecipe<Buffers>(device, task.operation, recipe);
  return {
    ...plan,
    resultType,
    roundingDepth: usesF32Arithmetic(task, resultType) ? recipe.roundingDepth : 1,
    encode(target, buffers) {
      const { count, segmentCount } = (buffers ?? {}) as Record<string, unknown>;
      if (count !== undefined && count !== task.count)
        throw invalidArgument('count', count, 'left out: the shape or the offsets say which elements count');
      if (typeof segmentCount === 'number' && segmentCount !== task.partCount)
        throw invalidArgument(
          'segmentCount',
          segmentCount,
          `a buffer that holds it, or the plan's own, ${task.partCount}`,
        );
      plan.encode(target, { ...buffers, count: segmentCount });
    },
  };
}

/** Writes what the plan of that `op` would, for each element of the shape without that axis. */
export async function createReduceAxisPlan(
  device: GPUDevice,
  options: { type: AnyType } & AxisOptions & FloatResultOptions,
): Promise<AxisPlan> {
  return planOf(device, axisTask(checkType(device, options), options), options, axisRecipe);
}

/** Writes what the plan of that `op` would, for each segment. `offsets` has `segmentCount` + 1 words. */
export async function createReduceSegmentsPlan(
  device: GPUDevice,
  options: PlanOptions<AnyType> & PartOptions & FloatResultOptions & { segmentCount: number },
): Promise<SegmentsPlan> {
  const task = {
    ...partsTask(checkType(device, options), checkInteger('count', options.count, 0, MAX_COUNT), options),
    partCount: checkInteger('segmentCount', options.segmentCount, 0, MAX_COUNT - 1),
  };
  return {
    ...(await planOf<PartsTask, Parameters<SegmentsPlan['encode']>[1]>(
      device,
      task,
      options,
      segmentsRecipe,
    )),
    checkOffsets(bytes) {
      const index = checkReadBack('badOffset', bytes, 4).getUint32(0, true);
      const rule = `${needsElements(task) ? 'above' : 'at least'} the one before, and at most ${task.count}`;
      if (index !== NO_INDEX) throw refusal(`offsets[${index}] is out of range: it must be ${rule}`);
    },
  };
}
