// Plans: prepare once on the caller's device, then encode on the caller's buffers or textures.
import { describeBlur, describeConvolution } from '../job.js';
import type { BlurOptions, ConvolveOptions } from '../types.js';
import { type ConvolutionPlan, createPlan, type PlanOptions } from './plan.js';

export type { ConvolutionPlan, PlanOptions, PlanTargets } from './plan.js';
export { IMAGE_FORMATS, RESULT_FORMATS } from './textures.js';

export function createConvolvePlan(
  device: GPUDevice,
  options: PlanOptions & ConvolveOptions,
): Promise<ConvolutionPlan> {
  return createPlan<ConvolveOptions>(device, describeConvolution, options);
}

export function createGaussianBlurPlan(
  device: GPUDevice,
  options: PlanOptions & BlurOptions,
): Promise<ConvolutionPlan> {
  return createPlan<BlurOptions>(device, describeBlur, options);
}
