import {
  type Image,
  type ImageLayout,
  layoutOf,
  PIXEL_TYPES,
  type PixelArray,
  type PixelType,
  STORED_ARRAYS,
  TrefoilError,
} from '@trefoil/core';
import {
  checkChoice,
  checkFlag,
  checkInteger,
  invalidArgument,
  overlap,
  refusal,
  tagOf,
} from '@trefoil/core/internal';
import { checkFilterNames, isPicture } from './names.js';
import {
  type BlurOptions,
  BORDERS,
  type Border,
  type ConvolveOptions,
  type FilterOptions,
  type IntoOptions,
} from './types.js';

/** The kernel's own memory is the only limit on a radius. */
const MAX_RADIUS = 2 ** 24;

/** A filter with its arguments checked, apart from where its data lives. */
export interface Task extends ImageLayout {
  outputType: PixelType;
  border: Border;
  kernelX: Float64Array;
  kernelY: Float64Array;
  /** Whether colours are weighted by alpha while they are filtered. */
  premultiplies: boolean;
  /** Whether the result's alpha is the image's, unfiltered. */
  keepsAlpha: boolean;
}

export interface Job extends Task {
  data: PixelArray;
  /** Whether the result's array is a Uint8ClampedArray, as the input's is. */
  isClamped: boolean;
  /** The caller's array for the result. */
  into?: PixelArray | undefined;
}

export type Describe<Options> = (layout: ImageLayout, options: Options) => Task;

function checkKernel(name: string, kernel: ArrayLike<number> = [1]): Float64Array {
  if (typeof kernel !== 'object' || typeof kernel?.length !== 'number') {
    throw invalidArgument(name, kernel, 'an array of numbers');
  }
  checkInteger(`${name}'s length`, kernel.length, 1, 2 * MAX_RADIUS + 1);
  return Float64Array.from(kernel, (tap, index) => {
    if (typeof tap === 'number' && Number.isFinite(Math.fround(tap))) return tap;
    throw invalidArgument(`${name}[${index}]`, tap, 'a finite number within the range of f32');
  });
}

function commonPart(
  layout: ImageLayout,
  options: FilterOptions,
): Omit<Task, 'kernelX' | 'kernelY' | 'premultiplies' | 'keepsAlpha'> {
  checkFilterNames(options, layout);
  return {
    ...layout,
    border: checkChoice('border', options.border ?? 'nearest', BORDERS),
    outputType: checkChoice('outputType', options.outputType ?? layout.type, PIXEL_TYPES),
  };
}

function defaultRadius(sigma: number): number {
  return Math.floor(4 * sigma + 0.5);
}

/** The taps of `gaussianBlur`: exp(−d² / 2σ²) for d from −radius to radius, over their sum. */
export function gaussianKernel(sigma: number, radius?: number): Float64Array<ArrayBuffer> {
  const maxSigma = radius === undefined ? MAX_RADIUS / 4 : Number.MAX_VALUE;
  if (typeof sigma !== 'number' || !(sigma >= 0 && sigma <= maxSigma)) {
    throw invalidArgument('sigma', sigma, `a number from 0 to ${maxSigma}`);
  }
  const reach = checkInteger('radius', radius ?? defaultRadius(sigma), 0, MAX_RADIUS);
  if (sigma === 0) return Float64Array.of(1);
  const kernel = new Float64Array(2 * reach + 1).map((_, j) => Math.exp(-0.5 * ((j - reach) / sigma) ** 2));
  const total = kernel.reduce((sum, tap) => sum + tap);
  return kernel.map((tap) => tap / total);
}

export const describeConvolution: Describe<ConvolveOptions> = (layout, options) => {
  const common = commonPart(layout, options);
  const { kernelX, kernelY } = options;
  if (kernelX === undefined && kernelY === undefined) {
    throw refusal('kernelX and kernelY are both missing, but one must be given');
  }
  const keepsAlpha = checkFlag('keepAlpha', options.keepAlpha);
  if (keepsAlpha && !layout.alpha)
    throw refusal('keepAlpha is true, but the image has no alpha: it needs 2 or 4 channels and alpha: true');
  return {
    ...common,
    kernelX: checkKernel('kernelX', kernelX),
    kernelY: checkKernel('kernelY', kernelY),
    premultiplies: false,
    keepsAlpha,
  };
};

export const describeBlur: Describe<BlurOptions> = (layout, options) => {
  const common = commonPart(layout, options);
  const { keepAlpha } = options as ConvolveOptions;
  if (keepAlpha)
    throw invalidArgument(
      'keepAlpha',
      keepAlpha,
      'given to convolve, with gaussianKernel(sigma) as both kernels',
    );
  const kernel = gaussianKernel(options.sigma, options.radius);
  // With one tap no pixels mix, so the colours of transparent ones can stay.
  return {
    ...common,
    kernelX: kernel,
    kernelY: kernel,
    premultiplies: layout.alpha && kernel.length > 1,
    keepsAlpha: false,
  };
};

/** The taps for another sigma, as many as the plan for `task` has. Only a `radius` that was asked for may cut them short. */
export function kernelFor(sigma: number, task: Task, radius: number | undefined): Float64Array {
  const reach = (task.kernelX.length - 1) / 2;
  const taps = gaussianKernel(sigma, reach);
  if (radius !== reach && defaultRadius(sigma) > reach) {
    const rule = `below ${(reach + 0.5) / 4}, since the plan's radius is ${reach}: make it with the largest sigma`;
    throw invalidArgument('sigma', sigma, rule);
  }
  // Sigma 0 has one tap, whatever the radius.
  const kernel = new Float64Array(task.kernelX.length);
  kernel.set(taps, (kernel.length - taps.length) / 2);
  return kernel;
}

function checkInto(into: PixelArray, data: PixelArray, outputType: PixelType): void {
  const wanted = STORED_ARRAYS[outputType].name;
  if (tagOf(into).replace('Clamped', '') !== wanted)
    throw invalidArgument('into', into, `a ${wanted}, since the output's type is ${outputType}`);
  if (into.length !== data.length)
    throw invalidArgument("into's length", into.length, `the image's, ${data.length}`);
  if (overlap(into, data)) throw invalidArgument('into', into, "apart from the image's data");
}

export function createJob<Options extends FilterOptions>(
  describe: Describe<Options>,
  image: Image,
  options: Options & IntoOptions,
): Job {
  if (isPicture(image)) {
    const way =
      'on a 2D canvas of its size, call context.drawImage(image, 0, 0) and pass context.getImageData(0, 0, width, height)';
    throw invalidArgument('image', image, `its pixels: ${way}`);
  }
  const task = describe(layoutOf(image, { mayBeEmpty: true }), options);
  const isClamped = tagOf(image.data) === 'Uint8ClampedArray' && task.outputType === 'u8';
  const into = options.into ?? undefined;
  if (into !== undefined) checkInto(into, image.data, task.outputType);
  return { ...task, data: image.data, isClamped, into };
}

export function rowLengthOf({ width, channels }: ImageLayout): number {
  return width * channels;
}

export function bytesOf(type: PixelType): number {
  return STORED_ARRAYS[type].BYTES_PER_ELEMENT;
}

/** The caller's array may be transferred while a call waits, and would then swallow the result. */
export function checkOutput(job: Job, output: PixelArray): PixelArray {
  if (output.length === rowLengthOf(job) * job.height) return output;
  throw refusal("into's buffer was detached or resized during the call");
}

/** An array for the job's result. */
export function createOutput(job: Job): PixelArray {
  const length = rowLengthOf(job) * job.height;
  if (job.into) return checkOutput(job, job.into);
  try {
    return new (job.isClamped ? Uint8ClampedArray : STORED_ARRAYS[job.outputType])(length);
  } catch (cause) {
    throw new TrefoilError('out-of-memory', `a result of ${length} samples does not fit in memory`, {
      cause,
    });
  }
}

export function imageOf<Data>(
  { width, height, channels, alpha }: ImageLayout,
  data: Data,
): Required<Image<Data>> {
  return { data, width, height, channels, alpha };
}
