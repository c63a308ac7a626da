// Plans: prepare once on the caller's device, then encode on the caller's buffers or textures.
import { describeBlur, describeConvolution, kernelFor } from '../job.js';
import type { BlurOptions, ConvolveOptions } from '../types.js';
import { type BlurExtras, type ConvolutionPlan, createPlan, type PlanOptions } from './plan.js';

export type { BlurExtras, ConvolutionPlan, PlanOptions, PlanTargets } from './plan.js';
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
): Promise<ConvolutionPlan<BlurExtras>> {
  // Read now, since the caller may change the object for the next frame.
  const { sigma: own, radius } = { ...options };
  return createPlan<BlurOptions, BlurExtras>(device, describeBlur, options, (extras, task) => {
    const sigma = extras?.sigma ?? own;
    return sigma === own ? undefined : kernelFor(sigma, task, radius);
  });
}
