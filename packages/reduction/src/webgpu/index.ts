// Plans: prepare once on the caller's device, then encode on the caller's buffers.
import type { BufferSlice } from '@trefoil/runtime-webgpu';
import type { SumOptions, VarianceOptions } from '../types.js';
import { createPlan, type FloatResultOptions, type Plan, type PlanOptions } from './plan.js';

export type { FloatResultOptions, Plan, PlanOptions } from './plan.js';
export { NO_INDEX, type ResultType } from './results.js';

export type ReductionPlan = Plan<{ values: BufferSlice; result: BufferSlice }>;
export type DotPlan = Plan<{ a: BufferSlice; b: BufferSlice; result: BufferSlice }>;

/** Writes an i64 or u64 for integers, else a float. Only an f32 result of f32 without `exact` rounds more than once. */
export function createSumPlan(
  device: GPUDevice,
  options: PlanOptions & FloatResultOptions & SumOptions,
): Promise<ReductionPlan> {
  return createPlan(device, 'sum', ['values'], options);
}

/** Writes an element. */
export function createMinPlan(device: GPUDevice, options: PlanOptions): Promise<ReductionPlan> {
  return createPlan(device, 'min', ['values'], options);
}

/** Writes an element. */
export function createMaxPlan(device: GPUDevice, options: PlanOptions): Promise<ReductionPlan> {
  return createPlan(device, 'max', ['values'], options);
}

/** Writes a u32: the index, or NO_INDEX if every element was skipped. */
export function createArgminPlan(device: GPUDevice, options: PlanOptions): Promise<ReductionPlan> {
  return createPlan(device, 'argmin', ['values'], options);
}

/** Writes a u32: the index, or NO_INDEX if every element was skipped. */
export function createArgmaxPlan(device: GPUDevice, options: PlanOptions): Promise<ReductionPlan> {
  return createPlan(device, 'argmax', ['values'], options);
}

/** Writes the true mean, rounded once. */
export function createMeanPlan(
  device: GPUDevice,
  options: PlanOptions & FloatResultOptions,
): Promise<ReductionPlan> {
  return createPlan(device, 'mean', ['values'], options);
}

/** Writes the true variance, rounded once. */
export function createVariancePlan(
  device: GPUDevice,
  options: PlanOptions & FloatResultOptions & VarianceOptions,
): Promise<ReductionPlan> {
  return createPlan(device, 'variance', ['values'], options);
}

/** Writes an i128 for integers, else the true dot product, rounded once. */
export function createDotPlan(
  device: GPUDevice,
  options: PlanOptions & FloatResultOptions,
): Promise<DotPlan> {
  return createPlan(device, 'dot', ['a', 'b'], options);
}
