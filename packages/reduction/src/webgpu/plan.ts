import { ANY_TYPES, type AnyType, type ElementType, isFloatType, MAX_COUNT } from '@trefoil/core';
import {
  checkChoice,
  checkDevice,
  checkInteger,
  checkOptionNames,
  invalidArgument,
} from '@trefoil/core/internal';
import type { Plan as AnyPlan, BufferSlice } from '@trefoil/runtime-webgpu';
import { ownRecipe } from '@trefoil/runtime-webgpu/internal';
import { createTask, type JobOptions, type Result } from '../job.js';
import type { Operation, ReductionOptions } from '../types.js';
import { reductionRecipe } from './recipe.js';
import { decodeResult, type ResultType, resultTypesOf } from './results.js';

export interface PlanOptions<Type extends AnyType = ElementType> extends ReductionOptions {
  type: Type;
  count: number;
}

export interface FloatResultOptions {
  /** The precision of a float result. The default is f64 for 64-bit elements and f32 for the others. */
  resultType?: 'f32' | 'f64' | undefined;
}

/** With `count`, a u32 on the device, `encode` takes only that many elements, up to the plan's own count. */
export interface Plan<Buffers, Value extends Result = Result>
  extends AnyPlan<Buffers, { count?: BufferSlice }> {
  readonly resultType: ResultType;
  /** The same as `bytes.result`. */
  readonly resultBytes: number;
  /** The most roundings that an element passes through: 1 or less for all but the plain f32 sum. */
  readonly roundingDepth: number;
  /** The value in bytes that were read back from `result`. */
  decode(bytes: ArrayBuffer | ArrayBufferView): Value;
}

export async function createPlan<Buffers, Value extends Result>(
  device: GPUDevice,
  operation: Operation,
  options: PlanOptions<AnyType> & FloatResultOptions & JobOptions,
): Promise<Plan<Buffers, Value>> {
  checkDevice(device);
  checkOptionNames(options, ['type', 'count', 'resultType']);
  const type = checkChoice('type', options.type, ANY_TYPES);
  const task = createTask(operation, type, checkInteger('count', options.count, 0, MAX_COUNT), options);
  const resultTypes = resultTypesOf(task);
  const resultType = checkChoice('resultType', options.resultType ?? resultTypes[0], resultTypes);
  const recipe = reductionRecipe(device, task, resultType);
  const { plan } = await ownRecipe<Buffers>(device, operation, recipe);
  return {
    ...plan,
    resultType,
    resultBytes: recipe.outputs.result.size,
    roundingDepth: recipe.roundingDepth,
    encode(target, buffers) {
      if (buffers?.count === null) throw invalidArgument('count', null, 'a GPUBuffer or { buffer, offset }');

      if (
        typeof buffers?.count === 'object' &&
        (operation === 'min' || operation === 'max') &&
        !isFloatType(type)
      )
        throw invalidArgument(
          'count',
          buffers.count,
          `left out: no integer stands for the ${operation} of nothing; use arg${operation}`,
        );
      plan.encode(target, buffers);
    },
    decode: (bytes) => decodeResult(resultType, bytes) as Value,
  };
}
