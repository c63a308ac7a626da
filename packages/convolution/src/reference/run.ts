import type { PixelArray } from '@trefoil/core';
import { checkStillThere, copyRange, type Pausable, stretches } from '@trefoil/core/internal';
import { createOutput, type Job } from '../job.js';
import { convolveAxis, mapColours, toLevel } from './loops.js';

export function* runReference(job: Job): Pausable<PixelArray> {
  const { width, height, channels, border, outputType } = job;
  const output = createOutput(job);
  if (output.length === 0) return output;
  let samples: Float64Array = new Float64Array(output.length);
  for (const [start, end] of stretches(samples.length)) {
    copyRange(samples.subarray(start, end), job.data, start);
    yield;
  }
  if (job.premultiplies) yield* mapColours(samples, channels, (colour, alpha) => colour * alpha);
  samples = yield* convolveAxis(samples, job.kernelX, border, width, channels);
  samples = yield* convolveAxis(samples, job.kernelY, border, height, width * channels);
  if (job.premultiplies)
    yield* mapColours(samples, channels, (colour, alpha) => (alpha === 0 ? 0 : colour / alpha));
  for (const [start, end] of stretches(samples.length)) {
    if (job.keepsAlpha) checkStillThere(job.data, end);
    for (let at = start; at < end; at++) {
      const value = job.keepsAlpha && at % channels === channels - 1 ? job.data[at] : samples[at];
      output[at] = outputType === 'f32' ? value : toLevel(value, outputType === 'u8' ? 255 : 65535);
    }
    yield;
  }
  return output;
}
