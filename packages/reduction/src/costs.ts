// How much work a call is, for the choice of backend and of threads.
import { ELEMENT_BYTES, isFloatType } from '@trefoil/core';
import { type Estimate, estimate } from '@trefoil/core/internal';
import type { Task } from './job.js';

/** Threads wait for the caller's copies, and then find the data in its cache, so they pay only for a slow kernel. */
export function isWorthCopyingForThreads({ operation, type, exact }: Task): boolean {
  return operation === 'variance' || (exact && isFloatType(type));
}

/** On one WASM thread. */
export function kernelMs(task: Task): number {
  return task.count * (isWorthCopyingForThreads(task) ? 1e-6 : 0.25e-6);
}

export function estimateOf(task: Task, workers?: number): Estimate {
  const { operation, type, count, exact } = task;
  const bytes = count * ELEMENT_BYTES[type] * (operation === 'dot' ? 2 : 1);
  const work = { elements: count, bytes, kernelMs: kernelMs(task) };
  return estimate(`${operation} ${type} ${exact}`, work, isWorthCopyingForThreads(task) ? workers : 1);
}
