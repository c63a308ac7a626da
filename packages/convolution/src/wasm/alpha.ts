import type { PixelArray } from '@trefoil/core';
import { checkStillThere, type Pausable, stretches } from '@trefoil/core/internal';
import type { Task } from '../job.js';
import { toLevel } from '../reference/loops.js';

/** Puts the image's alpha over the filtered one. Arrays are asked for at each step, since growing memory empties views. */
export function* copyAlpha(task: Task, arrays: () => PixelArray[]): Pausable<void> {
  const { width, height, channels, type, outputType } = task;
  const isExact = outputType === type || outputType === 'f32' || type === 'u8';
  const maxLevel = outputType === 'u8' ? 255 : 65535;
  for (const [start, end] of stretches(width * height)) {
    const [data, output] = arrays();
    checkStillThere(data, end * channels);
    for (let at = (start + 1) * channels - 1; at < end * channels; at += channels)
      output[at] = isExact ? data[at] : toLevel(data[at], maxLevel);
    yield;
  }
}
