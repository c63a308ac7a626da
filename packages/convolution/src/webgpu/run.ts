import { F32_ROUNDOFF, type Options, type PixelArray } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import {
  compileRecipe,
  deviceFor,
  loadInSession,
  runSession,
  unlessAborted,
} from '@trefoil/runtime-webgpu/internal';
import { type Axes, createAxes } from '../axis.js';
import { createOutput, type Job, rowLengthOf } from '../job.js';
import type { Rows } from './bands.js';
import { convolutionRecipe, maxWidth } from './recipe.js';
import { filterInStrips } from './strips.js';

/** Streams the image through the device a band at a time, so its height is not limited by the device's memory. */
async function filterInBands(
  device: GPUDevice,
  job: Job,
  axes: Axes,
  signal: AbortSignal | undefined,
): Promise<PixelArray> {
  const recipe = await unlessAborted(
    convolutionRecipe(device, { task: job, axes, formats: {}, isStreamed: true }),
    signal,
  );
  const compiled = await unlessAborted(compileRecipe(device, recipe), signal);
  const [output, rowLength] = [createOutput(job), rowLengthOf(job)];

  const stream = async (session: Session): Promise<void> => {
    const { buffers, submit } = loadInSession(session, compiled);
    let uploaded: Rows | undefined;
    for (const { window, band, steps } of recipe.parts) {
      const [start, count] = [window.start * rowLength, (window.end - window.start) * rowLength];
      if (window !== uploaded)
        await session.upload(buffers.image, job.data, { type: job.type, start, count });
      uploaded = window;
      submit(steps);
      if (window === band.windows.at(-1))
        await session.readInto(output.subarray(band.start * rowLength, band.end * rowLength), buffers.result);
    }
  };
  await runSession(device, stream, signal);
  return output;
}

export async function loadWebgpu(options: Options): Promise<(job: Job) => Promise<PixelArray>> {
  const device = await deviceFor(options);
  const filter = (job: Job, axes: Axes): Promise<PixelArray> =>
    filterInBands(device, job, axes, options.signal);
  return async (job) => {
    if (job.width * job.height === 0) return createOutput(job);
    const axes = createAxes(job, F32_ROUNDOFF);
    const widest = maxWidth(device, job.channels);
    return job.width <= widest ? filter(job, axes) : filterInStrips(job, axes, widest, filter);
  };
}
