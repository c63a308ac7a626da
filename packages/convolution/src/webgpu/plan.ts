import { F32_ROUNDOFF, type Image, PIXEL_TYPES, type PixelType } from '@trefoil/core';
import {
  checkChoice,
  checkDevice,
  checkLayout,
  checkOptionNames,
  invalidArgument,
} from '@trefoil/core/internal';
import type { BufferSlice, Plan } from '@trefoil/runtime-webgpu';
import { checkBufferSize, filledBuffer, ownRecipe } from '@trefoil/runtime-webgpu/internal';
import { createAxes } from '../axis.js';
import type { Describe, Task } from '../job.js';
import { isPicture, resultNames } from '../names.js';
import { convolutionRecipe, packTaps, specOf } from './recipe.js';
import { checkFormats, impliedChannels, type TextureFormats } from './textures.js';

/** The image that a plan is for. `channels` defaults to that of a format, or else to 1. */
export interface PlanOptions extends Omit<Image, 'data'>, TextureFormats {
  type: PixelType;
}

export interface PlanTargets {
  image: BufferSlice | GPUTexture;
  result: BufferSlice | GPUTexture;
}

export interface BlurExtras {
  /** For this encode alone, at the plan's radius. */
  sigma?: number | undefined;
}

/** A buffer holds the samples without padding, rounded up to whole words. */
export interface ConvolutionPlan<Extras = unknown> extends Plan<PlanTargets, Extras> {
  /** The same as `bytes.image` and `bytes.result`. */
  readonly imageBytes: number;
  readonly resultBytes: number;
  /** Whether both passes run in one dispatch. */
  readonly isFused: boolean;
}

/** `kernelOf` gives the taps that one encode asks for on both axes, if they are not the plan's own. */
export async function createPlan<Options, Extras = unknown>(
  device: GPUDevice,
  describe: Describe<Options>,
  options: PlanOptions & Options,
  kernelOf?: (extras: Extras, task: Task) => Float64Array | undefined,
): Promise<ConvolutionPlan<Extras>> {
  checkDevice(device);
  checkOptionNames(
    options,
    ['type', 'width', 'height', 'channels', 'alpha', 'imageFormat', 'resultFormat'],
    resultNames('encode takes the result'),
  );
  const { type, width, height, alpha } = options;
  const shape = { width, height, alpha, channels: options.channels ?? impliedChannels(options) };
  const task = describe(checkLayout(checkChoice('type', type, PIXEL_TYPES), shape, 0), options);
  const formats = checkFormats(task, options);
  const [image, result] = [specOf('image', task, formats), specOf('result', task, formats)];
  for (const spec of [image, result]) if (!('format' in spec)) checkBufferSize(device, spec.label, spec.size);
  const axes = image.size > 0 ? createAxes(task, F32_ROUNDOFF) : undefined;
  const recipe = axes
    ? await convolutionRecipe(device, { task, axes, formats, isStreamed: false })
    : { inputs: { image }, outputs: { result }, steps: [], isFused: false };
  const { plan, encode } = await ownRecipe<PlanTargets>(device, 'convolution', recipe);
  return {
    ...plan,
    imageBytes: image.size,
    resultBytes: result.size,
    isFused: recipe.isFused,
    encode(target, targets) {
      if (isPicture(targets?.image)) {
        const way =
          "copy it to one with device.queue.copyExternalImageToTexture, for a plan with imageFormat 'rgba8unorm'";
        throw invalidArgument('image', targets.image, `a texture: ${way}`);
      }
      for (const name of ['image', 'result'] as const) {
        if (!formats[`${name}Format`] && typeof (targets?.[name] as GPUTexture)?.createView === 'function')
          throw invalidArgument(name, targets[name], `a buffer, unless the plan is made with ${name}Format`);
      }
      const kernel = kernelOf?.(targets, task);
      if (!kernel || !axes || !('taps' in recipe)) return encode(target, targets);
      // Taps merge by their places alone, and every Gaussian's add up to 1, so the plan's shaders serve these too.
      const { x, y } = createAxes({ ...task, kernelX: kernel, kernelY: kernel }, F32_ROUNDOFF);
      const taps = filledBuffer(device, packTaps({ ...axes, x, y }, recipe.isFused));
      const part = { ...recipe, inputs: { ...recipe.inputs, taps: recipe.taps } };
      encode(target, { image: targets.image, result: targets.result, taps }, { part });
    },
  };
}
