import { ELEMENT_BYTES, ELEMENT_TYPES, type ElementType, isFloatType, MAX_COUNT } from '@trefoil/core';
import {
  checkChoice,
  checkDevice,
  checkInteger,
  checkOptionNames,
  invalidArgument,
} from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass } from '@trefoil/runtime-webgpu';
import {
  checkBufferSize,
  inComputePass,
  ownBuffers,
  STORAGE_USAGE,
  storageRange,
  UNIFORM_USAGE,
} from '@trefoil/runtime-webgpu/internal';
import { createTask, type JobOptions, type Result } from '../job.js';
import type { Operation, ReductionOptions } from '../types.js';
import { compileCountLimit } from './count-limit.js';
import { usesF32Arithmetic } from './kernels.js';
import { type Chunk, compile, Reducer } from './reducer.js';
import { decodeResult, RESULT_BYTES, type ResultType, resultTypesOf } from './results.js';
import { LOADS_PER_TILE, type Tuning } from './tuning.js';

export interface PlanOptions<Type extends ElementType = ElementType> extends ReductionOptions {
  type: Type;
  count: number;
}

export interface FloatResultOptions {
  /** The precision of a float result. The default is f64 for f64 elements and f32 for the others. */
  resultType?: 'f32' | 'f64' | undefined;
}

export interface Plan<Buffers, Value extends Result = Result> {
  readonly resultType: ResultType;
  readonly resultBytes: number;
  /** The most roundings that an element passes through: 1 or less for all but the plain f32 sum. */
  readonly roundingDepth: number;
  /**
   * Records the dispatches, and submits nothing. A plan can be encoded any number of times, on any buffers.
   * With `count`, a u32 on the device, it takes only that many elements, up to its own count.
   */
  encode(target: EncoderOrPass, buffers: Buffers & { count?: BufferSlice }): void;
  /** The value in bytes that were read back from `result`. */
  decode(bytes: ArrayBuffer | ArrayBufferView): Value;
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

export async function createPlan<Input extends string, Value extends Result>(
  device: GPUDevice,
  operation: Operation,
  inputNames: readonly Input[],
  options: PlanOptions & FloatResultOptions & JobOptions,
): Promise<Plan<Record<Input | 'result', BufferSlice>, Value>> {
  checkDevice(device);
  checkOptionNames(options, ['type', 'count', 'resultType']);
  const type = checkChoice('type', options.type, ELEMENT_TYPES);
  const task = createTask(operation, type, checkInteger('count', options.count, 0, MAX_COUNT), options);
  const resultTypes = resultTypesOf(task);
  const resultType = checkChoice('resultType', options.resultType ?? resultTypes[0], resultTypes);
  checkBufferSize(device, inputNames[0], task.count * ELEMENT_BYTES[type]);
  const [compiled, limitCount] = await Promise.all([
    compile(device, task, resultType),
    compileCountLimit(device),
  ]);

  const owner = await ownBuffers(device, operation, (allocate) => {
    const reducer = new Reducer(device, compiled, allocate);
    return {
      reducer,
      limited: allocate('limited parameters', reducer.parameters.size, UNIFORM_USAGE | STORAGE_USAGE),
    };
  });

  const elementBytes = ELEMENT_BYTES[type];
  const resultBytes = RESULT_BYTES[resultType];
  const encode = (
    target: EncoderOrPass,
    buffers: Record<Input | 'result', BufferSlice> & { count?: BufferSlice },
  ): void => {
    const { reducer, limited } = owner.use();
    const inputs = inputNames.map((name) =>
      storageRange(device, name, buffers?.[name], task.count * elementBytes),
    );
    const result = storageRange(device, 'result', buffers.result, resultBytes);
    // A number here is the plan's own option, passed along with the buffers.
    const count = typeof buffers.count === 'object' && storageRange(device, 'count', buffers.count, 4);
    if (count && (operation === 'min' || operation === 'max') && !isFloatType(type)) {
      throw invalidArgument(
        'count',
        buffers.count,
        `left out: no integer stands for the ${operation} of nothing; use arg${operation}`,
      );
    }
    const parameters = count ? limited : undefined;
    inComputePass(target, operation, (pass) => {
      if (count) limitCount(pass, count, reducer.parameters, limited);
      for (const chunk of reducer.chunks) {
        const starts = inputs.map(({ buffer, offset }) => ({
          buffer,
          offset: offset + chunk.start * elementBytes,
        }));
        reducer.recordChunk(pass, chunk, starts, parameters);
      }
      reducer.recordFinish(pass, result, parameters);
    });
  };

  return {
    resultType,
    resultBytes,
    roundingDepth: usesF32Arithmetic(task, resultType)
      ? f32SumDepth(owner.use().reducer.chunks, compiled.kernel.tuning)
      : 1,
    encode,
    decode: (bytes) => decodeResult(resultType, bytes) as Value,
    destroy: owner.destroy,
  };
}
