import type { Image, Like, PixelArray, PixelType, ThreadOptions } from '@trefoil/core';
import { checkOptionNames, invalidArgument, overlap, runNow } from '@trefoil/core/internal';
import { getWasmRuntime, WasmArray, type WasmRuntime } from '@trefoil/runtime-wasm';
import { createJob, type Describe, describeBlur, describeConvolution, imageOf, type Job } from '../job.js';
import { resultNames } from '../names.js';
import type { BlurOptions, ConvolveOptions, FilterOptions } from '../types.js';
import { loadWasm } from './run.js';

export { getSharedRuntime, WasmArray, WasmRuntime } from '@trefoil/runtime-wasm';

export type WasmPixels = WasmArray<PixelType>;

/** A `WasmArray` is read in place; any other array is streamed through WASM memory. The bits are the same. */
export type WasmImage = Image<WasmPixels | PixelArray>;

/** With `result`, an array of the output's type and length, the outcome stays in WASM memory too. */
export interface WasmFunction<Options> {
  (image: WasmImage, options: Options & ThreadOptions): Required<Image<Like<PixelArray>>>;
  (image: WasmImage, options: Options & ThreadOptions, result: WasmPixels): Required<Image<WasmPixels>>;
}

/** The functions of the package's main entry, synchronous, on data that can stay in WASM memory. */
export interface WasmConvolution {
  allocate<Type extends PixelType>(type: Type, length: number): WasmArray<Type>;
  convolve: WasmFunction<ConvolveOptions>;
  gaussianBlur: WasmFunction<BlurOptions>;
}

function checkResult({ data, outputType }: Job, result: WasmPixels): PixelArray {
  if (!(result instanceof WasmArray)) throw invalidArgument('result', result, 'a WasmArray');
  if (result.type !== outputType)
    throw invalidArgument("result's type", result.type, `the output's, ${outputType}`);
  if (result.length !== data.length)
    throw invalidArgument("result's length", result.length, `the image's, ${data.length}`);
  const { view } = result;
  if (overlap(view, data)) throw invalidArgument('result', result, "another array than the image's");
  return view;
}

export async function loadConvolution(runtime: WasmRuntime = getWasmRuntime()): Promise<WasmConvolution> {
  const run = await loadWasm(runtime);
  const functionOf = <Options extends FilterOptions>(describe: Describe<Options>): WasmFunction<Options> =>
    ((image: WasmImage, options: Options & ThreadOptions, result?: WasmPixels) => {
      checkOptionNames(options, [], resultNames('a WasmArray for the result is the third argument'));
      const job = createJob(
        describe,
        image?.data instanceof WasmArray ? { ...image, data: image.data.view } : (image as Image),
        options,
      );
      const output = runNow(run(job, options, result && checkResult(job, result)));
      return imageOf(job, result ?? output);
    }) as WasmFunction<Options>;

  return {
    allocate: (type, length) => runtime.allocate(type, length),
    convolve: functionOf(describeConvolution),
    gaussianBlur: functionOf(describeBlur),
  };
}
