// Puts each operation's two shaders together from the files in shaders/.
import type { AnyType } from '@trefoil/core';
import {
  collectives,
  linkShader,
  numbersOf,
  type Shader,
  type ShaderFile,
  type ShaderPart,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { type Extremum, isExtremum, type Task } from '../job.js';
import { RESULT_BYTES, type ResultType } from './results.js';
import { tuningFor, WORKGROUP_MEMORY_BYTES } from './tuning.js';

interface Shaders {
  /** Reduces a chunk into scratch. */
  tiles: Shader;
  /** Reduces the scratch into the result. */
  finish: Shader;
  /** Of an exact reduction, whose workgroups add to the same totals. In the others each leaves a partial result. */
  limbCount?: number;
  maxWorkgroups: number;
  maxElementsPerWorkgroup: number;
}

/** The largest `positionOf`, and the words of a significand that has been aligned to a limb. */
const SIGNIFICANDS: Record<AnyType, { maxPosition: number; words: number }> = {
  i32: { maxPosition: 0, words: 1 },
  u32: { maxPosition: 0, words: 1 },
  i64: { maxPosition: 0, words: 2 },
  u64: { maxPosition: 0, words: 2 },
  f32: { maxPosition: 253, words: 1 },
  f64: { maxPosition: 2045, words: 2 },
};

const COUNTER_LIMBS = 4;

/** Half of what a 32-bit limb can take, which leaves room for an uneven share. */
const ELEMENTS_PER_LIMB_COPY = 2 ** 14;

function link(
  task: Task,
  resultType: ResultType,
  both: ShaderPart,
  tiles: ShaderPart,
  finish: ShaderPart,
): Pick<Shaders, 'tiles' | 'finish'> {
  const { operation, type, skipNaN } = task;
  const common = [both, numbersOf(type), { IS_PAIRED: operation === 'dot', SKIPS_NAN: skipNaN }];
  // Products are bound by arithmetic, so unrolling them would only slow the compiler.
  const walk = { WALKS_TILES: operation !== 'dot' && operation !== 'variance' };
  return {
    tiles: linkShader(`${operation} of ${type}: tiles`, common, walk, tiles),
    finish: linkShader(
      `${operation} of ${type}: finish`,
      common,
      walk,
      { RESULT_WORDS: RESULT_BYTES[resultType] / 4 },
      finish,
    ),
  };
}

function treeShaders(
  device: GPUDevice,
  task: Task,
  resultType: ResultType,
  operation: ShaderPart,
  subgroupReduce?: ShaderFile,
): Shaders {
  const { workgroupSize, maxTreeWorkgroups } = tuningFor(device);
  const both = [collectives(device, workgroupSize, subgroupReduce), operation];
  return {
    ...link(task, resultType, both, wgsl.treeTiles, [wgsl.treeFinish, wgsl.walk]),
    maxWorkgroups: maxTreeWorkgroups,
    maxElementsPerWorkgroup: Number.POSITIVE_INFINITY,
  };
}

function exactShaders(device: GPUDevice, task: Task, resultType: ResultType): Shaders {
  const tuning = tuningFor(device);
  const { operation, type } = task;
  const { maxPosition, words } = SIGNIFICANDS[type];
  const limbsOf = (degree: number): number => Math.floor((degree * maxPosition) / 8) + 4 * degree * words - 1;
  const valueLimbs = operation === 'dot' ? 0 : limbsOf(1);
  const productLimbs = operation === 'dot' || operation === 'variance' ? limbsOf(2) : 0;
  const limbs = valueLimbs + productLimbs + COUNTER_LIMBS;
  const copies = Math.min(
    tuning.maxLimbCopies,
    2 ** Math.floor(Math.log2(WORKGROUP_MEMORY_BYTES / (4 * limbs))),
  );

  const layout = {
    WORKGROUP_SIZE: tuning.workgroupSize,
    VALUE_LIMBS: valueLimbs,
    PRODUCT_LIMBS: productLimbs,
    COPIES: copies,
  };
  return {
    ...link(task, resultType, layout, wgsl.exactTiles, [
      wgsl.exactFinish,
      { DIVIDES: operation === 'mean' || operation === 'variance' },
    ]),
    limbCount: limbs,
    maxWorkgroups: tuning.maxExactWorkgroups,
    maxElementsPerWorkgroup: ELEMENTS_PER_LIMB_COPY * copies,
  };
}

/** Only this one rounds more than once. */
export function usesF32Arithmetic({ operation, type, exact }: Task, resultType: ResultType): boolean {
  return operation === 'sum' && type === 'f32' && resultType === 'f32' && !exact;
}

export function extremumFor(operation: Extremum): ShaderPart {
  return [
    wgsl.extremum,
    { WANTS_LARGEST: operation.endsWith('max'), WANTS_INDEX: operation.startsWith('arg') },
  ];
}

export function shadersFor(device: GPUDevice, task: Task, resultType: ResultType): Shaders {
  const { operation, type } = task;
  if (isExtremum(operation)) return treeShaders(device, task, resultType, extremumFor(operation));
  if (operation === 'sum' && (type === 'i32' || type === 'u32'))
    return treeShaders(device, task, resultType, wgsl.integerSum);
  if (usesF32Arithmetic(task, resultType))
    return treeShaders(device, task, resultType, wgsl.floatSum, wgsl.floatSumSubgroup);
  return exactShaders(device, task, resultType);
}
