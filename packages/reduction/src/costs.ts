// How much work a call is, for the choice of backend and of threads.
import { ELEMENT_BYTES, isFloatType } from '@trefoil/core';
import { type Estimate, estimate } from '@trefoil/core/internal';
import type { Task } from './job.js';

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
  const bytes = count * ELEMENT_BYTES[type] * (operation === 'dot' ? 2 : 1);
  const work = { elements: count, bytes, kernelMs: kernelMs(task) };
  return estimate(`${operation} ${type} ${exact}`, work, isWorthCopyingForThreads(task) ? workers : 1);
}
