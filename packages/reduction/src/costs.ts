// How much work a call is, for the choice of backend and of threads.
import { isFloatType } from '@trefoil/core';
import { bytesOf, type Estimate, estimate } from '@trefoil/core/internal';
import type { Task } from './job.js';
import type { PartsJob } from './parts/job.js';

/** For an element, on one WASM thread. */
function nanoseconds({ operation, type, exact }: Task): number {
  if (operation === 'variance') return 0.7;
  return exact && isFloatType(type) ? 1.5 : 0.25;
}

export function kernelMs(task: Task): number {
  return 1e-6 * task.count * nanoseconds(task);
}

/** Threads wait for the caller's copies, and then find the data in its cache, so they pay only for a slow kernel. */
export function isWorthCopyingForThreads(task: Task): boolean {
  return nanoseconds(task) > 0.5;
}

export function estimateOf(task: Task, workers?: number): Estimate {
  const { operation, type, count, exact } = task;
  const bytes = count * bytesOf(type) * (operation === 'dot' ? 2 : 1);
  const work = { elements: count, bytes, kernelMs: kernelMs(task) };
  return estimate(`${operation} ${type} ${exact}`, work, isWorthCopyingForThreads(task) ? workers : 1);
}

/** For each result, on one WASM thread. */
const PART_NANOSECONDS = 5;

export function estimateOfParts(job: PartsJob): Estimate {
  const { operation, type, count, partCount } = job;
  const bytes = count * bytesOf(type) + 8 * partCount;
  const work = {
    elements: count + partCount,
    bytes,
    kernelMs: kernelMs(job) + 1e-6 * PART_NANOSECONDS * partCount,
  };
  return estimate(`${operation} ${type} ${'offsets' in job ? 'segments' : 'axis'}`, work, 1);
}
