// How much work a call is, for the choice of backend and of threads.
import { type Estimate, estimate } from '@trefoil/core/internal';
import { bytesOf, rowLengthOf, type Task } from './job.js';

/** On one WASM thread. */
const MS = { product: 0.09e-6, sample: 0.6e-6 };

/** The backends fold a kernel that is longer than the image. */
export function kernelMs(task: Task): number {
  const { kernelX, kernelY, width, height } = task;
  const taps = Math.min(kernelX.length, 2 * width) + Math.min(kernelY.length, 2 * height);
  return rowLengthOf(task) * height * (taps * MS.product + MS.sample);
}

export function estimateOf(task: Task, workers?: number): Estimate {
  const { type, outputType, channels, kernelX, kernelY } = task;
  const samples = rowLengthOf(task) * task.height;
  const work = {
    // The reference's loop over 32 taps takes as long as another job's element.
    elements: (samples * (kernelX.length + kernelY.length)) / 32,
    bytes: samples * (bytesOf(type) + bytesOf(outputType)),
    kernelMs: kernelMs(task),
  };
  // A shader is compiled for its taps.
  return estimate(
    `filter ${type} ${outputType} ${channels} ${kernelX.length} ${kernelY.length}`,
    work,
    workers,
  );
}
