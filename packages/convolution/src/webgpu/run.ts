import { F32_ROUNDOFF, type Options, type PixelArray } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { deviceFor, inComputePass, runSession, unlessAborted } from '@trefoil/runtime-webgpu/internal';
import { type Axes, createAxes } from '../axis.js';
import { bytesOf, createOutput, type Job, rowLengthOf } from '../job.js';
import type { Rows } from './bands.js';
import { compile, maxWidth } from './compile.js';
import { Recorder } from './recorder.js';
import { filterInStrips } from './strips.js';

/** Streams the image through the device a band at a time, so its height is not limited by the device's memory. */
async function filterInBands(
  device: GPUDevice,
  job: Job,
  axes: Axes,
  signal: AbortSignal | undefined,
): Promise<PixelArray> {
  const compiled = await unlessAborted(
    compile(device, { task: job, axes, formats: {}, isStreamed: true }),
    signal,
  );
  const output = createOutput(job);
  const rowLength = rowLengthOf(job);
  const lengthOf = ({ start, end }: Rows): number => (end - start) * rowLength;

  const stream = async (session: Session): Promise<void> => {
    const recorder = session.guard(() => new Recorder(device, compiled, session.buffer.bind(session)));
    const windowLength = recorder.steps.reduce((most, { window }) => Math.max(most, lengthOf(window)), 0);
    const image = { buffer: session.buffer('image', windowLength * bytesOf(job.type)), offset: 0 };
    const result = {
      buffer: session.buffer('result', lengthOf(compiled.bands[0]) * bytesOf(job.outputType)),
      offset: 0,
    };

    let uploaded: Rows | undefined;
    for (const step of recorder.steps) {
      const { window, band } = step;
      if (window !== uploaded) {
        await session.upload(image.buffer, job.data, {
          type: job.type,
          start: window.start * rowLength,
          count: lengthOf(window),
        });
        uploaded = window;
      }
      session.submit('convolution', (encoder) =>
        inComputePass(encoder, 'convolution', (pass) => recorder.record(pass, step, image, result)),
      );
      if (step.endsBand)
        await session.readInto(output.subarray(band.start * rowLength, band.end * rowLength), result.buffer);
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
