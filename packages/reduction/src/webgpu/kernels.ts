// Puts each operation's two shaders together from the files in shaders/.
import { type ElementType, isFloatType } from '@trefoil/core';
import { constants, f64Source, u64Source, workgroupCollectives } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { isExtremum, type Task } from '../job.js';
import { RESULT_BYTES, type ResultType } from './results.js';
import { type Tuning, tuningFor, WORKGROUP_MEMORY_BYTES } from './tuning.js';

export interface Kernel {
  /** Reduces a chunk into the scratch buffer. */
  tilesSource: string;
  /** Reduces the scratch buffer into the result. */
  finishSource: string;
  /** Whether workgroups add to the scratch buffer, which must start at zero, or each fill a slot of it. */
  accumulates: boolean;
  /** Of a slot, or of the whole if workgroups add to it. */
  scratchBytes: number;
  tuning: Tuning;
  maxWorkgroups: number;
  maxElementsPerWorkgroup: number;
}

const ELEMENT_SOURCES: Record<ElementType, string> = {
  i32: wgsl.elementInteger,
  u32: wgsl.elementInteger,
  f32: wgsl.elementF32,
  f64: wgsl.elementF64,
};

/** The largest `positionOf`, and the words of a significand that has been aligned to a limb. */
const SIGNIFICANDS: Record<ElementType, { maxPosition: number; words: number }> = {
  i32: { maxPosition: 0, words: 1 },
  u32: { maxPosition: 0, words: 1 },
  f32: { maxPosition: 253, words: 1 },
  f64: { maxPosition: 2045, words: 2 },
};

const COUNTER_LIMBS = 4;

/** Half of what a 32-bit limb can take, which leaves room for an uneven share. */
const ELEMENTS_PER_LIMB_COPY = 2 ** 14;

function commonSource({ operation, type, skipNaN }: Task): string {
  return [
    constants({
      IS_SIGNED: type !== 'u32',
      IS_PAIRED: operation === 'dot',
      SKIPS_NAN: skipNaN,
      // Products are bound by arithmetic, so unrolling them would only slow the compiler.
      WALKS_TILES: operation !== 'dot' && operation !== 'variance',
    }),
    u64Source,
    f64Source,
    ELEMENT_SOURCES[type],
  ].join('\n');
}

function finishHeader(resultType: ResultType): string {
  return constants({ RESULT_WORDS: RESULT_BYTES[resultType] / 4 }) + wgsl.finish;
}

function treeKernel(
  device: GPUDevice,
  task: Task,
  resultType: ResultType,
  operation: string,
  subgroupReduce?: string,
): Kernel {
  const tuning = tuningFor(device);
  const shared = [
    workgroupCollectives(device, tuning.workgroupSize, subgroupReduce),
    commonSource(task),
    operation,
    wgsl.walk,
  ];
  return {
    tilesSource: [...shared, wgsl.treeTiles].join('\n'),
    finishSource: [...shared, finishHeader(resultType), wgsl.treeFinish].join('\n'),
    accumulates: false,
    scratchBytes: 16,
    tuning,
    maxWorkgroups: tuning.maxTreeWorkgroups,
    maxElementsPerWorkgroup: Number.POSITIVE_INFINITY,
  };
}

function exactKernel(device: GPUDevice, task: Task, resultType: ResultType): Kernel {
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

  const layout = constants({
    WORKGROUP_SIZE: tuning.workgroupSize,
    VALUE_LIMBS: valueLimbs,
    PRODUCT_LIMBS: productLimbs,
    COPIES: copies,
  });
  const divides = constants({ DIVIDES: operation === 'mean' || operation === 'variance' });
  const shared = [commonSource(task), layout, wgsl.exactLayout];
  return {
    tilesSource: [...shared, wgsl.walk, wgsl.exactTiles].join('\n'),
    finishSource: [...shared, divides, finishHeader(resultType), wgsl.exactRound, wgsl.exactFinish].join(
      '\n',
    ),
    accumulates: true,
    scratchBytes: 8 * limbs,
    tuning,
    maxWorkgroups: tuning.maxExactWorkgroups,
    maxElementsPerWorkgroup: ELEMENTS_PER_LIMB_COPY * copies,
  };
}

/** Only this one rounds more than once. */
export function usesF32Arithmetic({ operation, type, exact }: Task, resultType: ResultType): boolean {
  return operation === 'sum' && type === 'f32' && resultType === 'f32' && !exact;
}

export function selectKernel(device: GPUDevice, task: Task, resultType: ResultType): Kernel {
  const { operation, type } = task;
  if (isExtremum(operation)) {
    const wants = constants({
      WANTS_LARGEST: operation.endsWith('max'),
      WANTS_INDEX: operation.startsWith('arg'),
    });
    return treeKernel(device, task, resultType, wants + wgsl.extremum);
  }
  if (operation === 'sum' && !isFloatType(type)) return treeKernel(device, task, resultType, wgsl.integerSum);
  if (usesF32Arithmetic(task, resultType))
    return treeKernel(device, task, resultType, wgsl.floatSum, wgsl.floatSumSubgroup);
  return exactKernel(device, task, resultType);
}
