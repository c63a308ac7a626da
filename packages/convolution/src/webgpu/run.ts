import { F32_ROUNDOFF, type Options, type PixelArray } from '@trefoil/core';
import { runRecipe, type Target, targetFor } from '@trefoil/runtime-webgpu/internal';
import { type Axes, createAxes } from '../axis.js';
import { createOutput, type Job, rowLengthOf } from '../job.js';
import type { Rows } from './bands.js';
import { convolutionRecipe, maxWidth } from './recipe.js';
import { filterInStrips } from './strips.js';

/** Streams the image through the device a band at a time, so its height is not limited by the device's memory. */
function filterInBands(target: Target, job: Job, axes: Axes): Promise<PixelArray> {
  const recipe = convolutionRecipe(target.device, { task: job, axes, formats: {}, isStreamed: true });
  return runRecipe(target, recipe, async (session, { parts, buffers, submit }) => {
    const [output, rowLength] = [createOutput(job), rowLengthOf(job)];
    let uploaded: Rows | undefined;
    for (const { window, band, steps } of parts) {
      const [start, count] = [window.start * rowLength, (window.end - window.start) * rowLength];
      if (window !== uploaded)
        await session.upload(buffers.image, job.data, { type: job.type, start, count });
      uploaded = window;
      submit(steps);
      if (window === band.windows.at(-1))
        await session.readInto(output.subarray(band.start * rowLength, band.end * rowLength), buffers.result);
    }
    return output;
  });
}

export async function loadWebgpu(options: Options): Promise<(job: Job) => Promise<PixelArray>> {
  const target = await targetFor(options);
  const filter = (job: Job, axes: Axes): Promise<PixelArray> => filterInBands(target, job, axes);
  return async (job) => {
    if (job.width * job.height === 0) return createOutput(job);
    const axes = createAxes(job, F32_ROUNDOFF);
    const widest = maxWidth(target.device, job.channels);
    return job.width <= widest ? filter(job, axes) : filterInStrips(job, axes, widest, filter);
  };
}
