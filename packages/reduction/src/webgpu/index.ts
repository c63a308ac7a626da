// Plans: prepare once on the caller's device, then encode on the caller's buffers.
import type { AnyType, ElementType } from '@trefoil/core';
import type { BufferSlice } from '@trefoil/runtime-webgpu';
import type { Result } from '../job.js';
import type { SumOptions, VarianceOptions } from '../types.js';
import { createPlan, type FloatResultOptions, type Plan, type PlanOptions } from './plan.js';

export { NO_INDEX } from '../parts/job.js';
export {
  type AxisPlan,
  createReduceAxisPlan,
  createReduceSegmentsPlan,
  type SegmentsPlan,
} from '../parts/plans.js';
export type { FloatResultOptions, Plan, PlanOptions } from './plan.js';
export type { ResultType } from './results.js';

type SumOf<Type extends AnyType> = Type extends 'f32' | 'f64' ? number : bigint;
type ElementOf<Type extends AnyType> = Type extends 'i64' | 'u64' ? bigint : number;

export type ReductionPlan<Value extends Result = Result> = Plan<
  { values: BufferSlice; result: BufferSlice },
  Value
>;
export type DotPlan<Value extends Result = Result> = Plan<
  { a: BufferSlice; b: BufferSlice; result: BufferSlice },
  Value
>;

/** Writes an i64 or u64 for 32-bit integers, an i128 for 64-bit ones, else a float. Only an f32 result of f32 without `exact` rounds more than once. */
export function createSumPlan<Type extends AnyType = ElementType>(
  device: GPUDevice,
  options: PlanOptions<Type> & FloatResultOptions & SumOptions,
): Promise<ReductionPlan<SumOf<Type>>> {
  return createPlan(device, 'sum', options);
}

/** Writes an element. */
export function createMinPlan<Type extends AnyType = ElementType>(
  device: GPUDevice,
  options: PlanOptions<Type>,
): Promise<ReductionPlan<ElementOf<Type>>> {
  return createPlan(device, 'min', options);
}

/** Writes an element. */
export function createMaxPlan<Type extends AnyType = ElementType>(
  device: GPUDevice,
  options: PlanOptions<Type>,
): Promise<ReductionPlan<ElementOf<Type>>> {
  return createPlan(device, 'max', options);
}

/** Writes a u32: the index, or NO_INDEX if every element was skipped. */
export function createArgminPlan(
  device: GPUDevice,
  options: PlanOptions<AnyType>,
): Promise<ReductionPlan<number>> {
  return createPlan(device, 'argmin', options);
}

/** Writes a u32: the index, or NO_INDEX if every element was skipped. */
export function createArgmaxPlan(
  device: GPUDevice,
  options: PlanOptions<AnyType>,
): Promise<ReductionPlan<number>> {
  return createPlan(device, 'argmax', options);
}

/** Writes the true mean, rounded once. */
export function createMeanPlan(
  device: GPUDevice,
  options: PlanOptions<AnyType> & FloatResultOptions,
): Promise<ReductionPlan<number>> {
  return createPlan(device, 'mean', options);
}

/** Writes the true variance, rounded once. */
export function createVariancePlan(
  device: GPUDevice,
  options: PlanOptions<AnyType> & FloatResultOptions & VarianceOptions,
): Promise<ReductionPlan<number>> {
  return createPlan(device, 'variance', options);
}

/** Writes an i128 for 32-bit integers, an i192 for 64-bit ones, else the true dot product, rounded once. */
export function createDotPlan<Type extends AnyType = ElementType>(
  device: GPUDevice,
  options: PlanOptions<Type> & FloatResultOptions,
): Promise<DotPlan<SumOf<Type>>> {
  return createPlan(device, 'dot', options);
}
