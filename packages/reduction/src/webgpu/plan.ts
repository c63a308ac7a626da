import { ELEMENT_BYTES, ELEMENT_TYPES, type ElementType, MAX_COUNT } from '@trefoil/core';
import { checkChoice, checkDevice, checkInteger, checkOptionNames } from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass } from '@trefoil/runtime-webgpu';
import { inComputePass, ownBuffers, storageRange } from '@trefoil/runtime-webgpu/internal';
import { createTask, type JobOptions, type Result } from '../job.js';
import type { Operation, ReductionOptions } from '../types.js';
import { usesF32Arithmetic } from './kernels.js';
import { type Chunk, compile, Reducer } from './reducer.js';
import { decodeResult, RESULT_BYTES, type ResultType, resultTypesOf } from './results.js';
import { LOADS_PER_TILE, type Tuning } from './tuning.js';

export interface PlanOptions extends ReductionOptions {
  type: ElementType;
  count: number;
}

export interface FloatResultOptions {
  /** The precision of a float result. The default is f64 for f64 elements and f32 for the others. */
  resultType?: 'f32' | 'f64';
}

export interface Plan<Buffers> {
  readonly resultType: ResultType;
  readonly resultBytes: number;
  /** The most roundings that an element passes through: 1 or less for all but the plain f32 sum. */
  readonly roundingDepth: number;
  /** Records the dispatches, and submits nothing. A plan can be encoded any number of times, on any buffers. */
  encode(target: EncoderOrPass, buffers: Buffers): void;
  /** The value in bytes that were read back from `result`. */
  decode(bytes: ArrayBuffer | ArrayBufferView): Result;
  /** Frees the plan's own buffers. Submit what it encoded first. */
  destroy(): void;
}

/** WGSL may reassociate, so each of the four stages is counted as if it added one term at a time. */
function f32SumDepth(chunks: readonly Chunk[], { workgroupSize }: Tuning): number {
  const { count, workgroups } = chunks[0];
  // A share is uneven by at most its part of a tile, as much again of the last, and one of the tail.
  const perInvocation = Math.ceil(count / (workgroups * workgroupSize)) + 8 * LOADS_PER_TILE + 1;
  return (
    perInvocation + workgroupSize + Math.ceil((chunks.length * workgroups) / workgroupSize) + workgroupSize
  );
}

export async function createPlan<Input extends string>(
  device: GPUDevice,
  operation: Operation,
  inputNames: readonly Input[],
  options: PlanOptions & FloatResultOptions & JobOptions,
): Promise<Plan<Record<Input | 'result', BufferSlice>>> {
  checkDevice(device);
  checkOptionNames(options, ['type', 'count', 'resultType']);
  const type = checkChoice('type', options.type, ELEMENT_TYPES);
  const task = createTask(operation, type, checkInteger('count', options.count, 0, MAX_COUNT), options);
  const resultTypes = resultTypesOf(task);
  const resultType = checkChoice('resultType', options.resultType ?? resultTypes[0], resultTypes);
  const compiled = await compile(device, task, resultType);

  const owner = await ownBuffers(device, operation, (allocate) => new Reducer(device, compiled, allocate));

  const elementBytes = ELEMENT_BYTES[type];
  const resultBytes = RESULT_BYTES[resultType];
  const encode = (target: EncoderOrPass, buffers: Record<Input | 'result', BufferSlice>): void => {
    const reducer = owner.use();
    const inputs = inputNames.map((name) =>
      storageRange(device, name, buffers?.[name], task.count * elementBytes),
    );
    const result = storageRange(device, 'result', buffers.result, resultBytes);
    inComputePass(target, operation, (pass) => {
      for (const chunk of reducer.chunks) {
        const starts = inputs.map(({ buffer, offset }) => ({
          buffer,
          offset: offset + chunk.start * elementBytes,
        }));
        reducer.recordChunk(pass, chunk, starts);
      }
      reducer.recordFinish(pass, result);
    });
  };

  return {
    resultType,
    resultBytes,
    roundingDepth: usesF32Arithmetic(task, resultType)
      ? f32SumDepth(owner.use().chunks, compiled.kernel.tuning)
      : 1,
    encode,
    decode: (bytes) => decodeResult(resultType, bytes),
    destroy: owner.destroy,
  };
}
