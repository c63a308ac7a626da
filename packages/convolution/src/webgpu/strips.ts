// For an image of which not even one row fits a binding.
import { type PixelArray, STORED_ARRAYS, TrefoilError } from '@trefoil/core';
import { copyRange } from '@trefoil/core/internal';
import { type Axes, type Axis, sourceIndex } from '../axis.js';
import { createOutput, type Job } from '../job.js';

/** A copy of the columns from `start` up to `end`, which may lie beyond either edge. */
function cutColumns(
  { data, type, width, height, channels }: Job,
  x: Axis,
  start: number,
  end: number,
): PixelArray {
  const strip = new STORED_ARRAYS[type]((end - start) * height * channels);
  for (let column = start; column < end; ) {
    const source = sourceIndex(x, column);
    const count = source === column && column >= 0 ? Math.min(end, width) - column : 1;
    for (let row = 0; row < height && source >= 0; row++) {
      const at = (row * (end - start) + column - start) * channels;
      copyRange(strip.subarray(at, at + count * channels), data, (row * width + source) * channels);
    }
    column += count;
  }
  return strip;
}

/** Filters upright strips, each with the margins that its taps reach, and keeps what lies between the margins. */
export async function filterInStrips(
  job: Job,
  axes: Axes,
  maxWidth: number,
  filter: (strip: Job, axes: Axes) => Promise<PixelArray>,
): Promise<PixelArray> {
  const { width, height, channels } = job;
  const { before, after, taps } = axes.x;
  const keptWidth = maxWidth - before - after;
  if (keptWidth < 1) {
    throw new TrefoilError(
      'limit-exceeded',
      `the kernel along x has ${taps.length} taps, but this device's maxStorageBufferBindingSize holds rows of ${maxWidth} pixels`,
    );
  }
  const output = createOutput(job);
  for (let start = 0; start < width; start += keptWidth) {
    const kept = Math.min(keptWidth, width - start);
    const length = before + kept + after;
    const data = cutColumns(job, axes.x, start - before, start + kept + after);
    const filtered = await filter(
      { ...job, width: length, data, into: undefined },
      { ...axes, x: { ...axes.x, length, low: 0, high: 0, slope: 0 } },
    );
    for (let row = 0; row < height; row++) {
      const first = (row * length + before) * channels;
      output.set(filtered.subarray(first, first + kept * channels), (row * width + start) * channels);
    }
  }
  return output;
}
