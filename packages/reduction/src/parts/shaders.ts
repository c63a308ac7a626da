// What the shaders of an axis and of segments share: the operation, and how it reads and writes.
import { isBigIntType, isFloatType } from '@trefoil/core';
import { numbersOf, type ShaderPart } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { isExtremum } from '../job.js';
import { RESULT_BYTES, type ResultType } from '../webgpu/results.js';
import { extremumFor, usesF32Arithmetic } from '../webgpu/shaders.js';
import { type PartsTuning, partsTuningFor } from '../webgpu/tuning.js';
import type { PartsTask } from './job.js';

export interface PartShaders extends PartsTuning {
  common: ShaderPart;
  valueBytes: number;
}

/** With the size of its `Value`, and whether its arithmetic takes longer than its loads. */
function operationOf(
  task: PartsTask,
  resultType: ResultType,
): [ShaderPart, valueBytes: number, isSlow: boolean] {
  const { operation, type } = task;
  if (isExtremum(operation)) return [extremumFor(operation), 16, false];
  if (operation === 'variance') return [wgsl.moments, 48, true];
  if (usesF32Arithmetic(task, resultType)) return [wgsl.floatSum, 16, false];
  if (isFloatType(type)) return [wgsl.realSum, 24, true];
  return operation === 'sum' && !isBigIntType(type) ? [wgsl.integerSum, 8, false] : [wgsl.longSum, 16, false];
}

export function partShadersFor(
  device: GPUDevice,
  task: PartsTask,
  resultType: ResultType,
  isQuads = false,
): PartShaders {
  const [operation, valueBytes, isSlow] = operationOf(task, resultType);
  const tuning = partsTuningFor(device, valueBytes, isSlow);
  if (isQuads) tuning.items = tuning.quadItems;
  const constants = {
    WORKGROUP_SIZE: tuning.workgroupSize,
    ITEMS: tuning.items,
    BLOCK_QUADS: tuning.blockQuads,
    ROUNDS: tuning.rounds,
    RESULT_WORDS: RESULT_BYTES[resultType] / 4,
    SKIPS_NAN: task.skipNaN,
    DIVIDES: task.operation === 'mean',
  };
  return { ...tuning, valueBytes, common: [operation, numbersOf(task.type), constants] };
}
