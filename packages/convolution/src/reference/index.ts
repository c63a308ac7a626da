// The functions of the package's main entry, synchronous and in plain loops.
import type { Image, PixelArray, PixelType } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { createJob, describeBlur, describeConvolution, imageOf } from '../job.js';
import type { BlurOptions, ConvolveOptions, Filtered, IntoOptions } from '../types.js';
import { runReference } from './run.js';

export function convolve<
  Data extends PixelArray,
  Type extends PixelType | undefined = undefined,
  Into extends PixelArray | undefined = undefined,
>(image: Image<Data>, options: ConvolveOptions<Type> & IntoOptions<Into>): Filtered<Data, Type, Into> {
  const job = createJob(describeConvolution, image, options);
  return imageOf(job, runNow(runReference(job))) as Filtered<Data, Type, Into>;
}

export function gaussianBlur<
  Data extends PixelArray,
  Type extends PixelType | undefined = undefined,
  Into extends PixelArray | undefined = undefined,
>(image: Image<Data>, options: BlurOptions<Type> & IntoOptions<Into>): Filtered<Data, Type, Into> {
  const job = createJob(describeBlur, image, options);
  return imageOf(job, runNow(runReference(job))) as Filtered<Data, Type, Into>;
}
