import type { Image, Options, PixelArray, PixelType } from '@trefoil/core';
import { type BackendLoaders, once, runOnBackend } from '@trefoil/core/internal';
import { estimateOf } from './costs.js';
import { checkOutput, createJob, describeBlur, describeConvolution, imageOf, type Job } from './job.js';
import { runReference } from './reference/run.js';
import type { BlurOptions, ConvolveOptions, Filtered, IntoOptions } from './types.js';

export {
  type Backend,
  type Image,
  type Options,
  type PixelArray,
  type PixelType,
  TrefoilError,
} from '@trefoil/core';
export { gaussianKernel } from './job.js';
export * from './types.js';

const loadWasm = once(async () => (await import('./wasm/run.js')).loadWasm());
const importWebgpu = once(() => import('./webgpu/run.js'));

async function filter(job: Job, options: Options): Promise<Required<Image>> {
  const loaders: BackendLoaders<Job, PixelArray> = {
    reference: async () => runReference,
    wasm: () => loadWasm().then((run) => (own) => run(own, options)),
    webgpu: async () => (await importWebgpu()).loadWebgpu(options),
  };
  const output = await runOnBackend(options, estimateOf(job, options.workers), loaders, job);
  return imageOf(job, checkOutput(job, output));
}

/** True convolution along x and along y, as scipy.ndimage.convolve1d. Each channel is filtered alone: alpha too, unless `keepAlpha`. */
export async function convolve<
  Data extends PixelArray,
  Type extends PixelType | undefined = undefined,
  Into extends PixelArray | undefined = undefined,
>(
  image: Image<Data>,
  options: Options & ConvolveOptions<Type> & IntoOptions<Into>,
): Promise<Filtered<Data, Type, Into>> {
  return filter(createJob(describeConvolution, image, options), options) as Promise<
    Filtered<Data, Type, Into>
  >;
}

/** As scipy.ndimage.gaussian_filter. Colours are weighted by alpha, so transparent pixels leave no fringe. */
export async function gaussianBlur<
  Data extends PixelArray,
  Type extends PixelType | undefined = undefined,
  Into extends PixelArray | undefined = undefined,
>(
  image: Image<Data>,
  options: Options & BlurOptions<Type> & IntoOptions<Into>,
): Promise<Filtered<Data, Type, Into>> {
  return filter(createJob(describeBlur, image, options), options) as Promise<Filtered<Data, Type, Into>>;
}
