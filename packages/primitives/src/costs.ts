// How much work a call is, for the choice of backend and of threads.
import { bytesOf, type Estimate, estimate } from '@trefoil/core/internal';
import { columnsOf } from './columns.js';
import type { Jobs, Operation } from './jobs.js';

/** Their kernels take less time than their copies. */
export const ON_ONE_THREAD: readonly Operation[] = ['scan', 'runLengths'];

/** For a 32-bit word, on one WASM thread. */
const NANOSECONDS = {
  scan: 0.5,
  sort: 9,
  argsort: 13,
  sortByKey: 7,
  topK: 2,
  quantiles: 3,
  gather: 2,
  runLengths: 1,
};

function inputBytes(job: Jobs[Operation]): number {
  return columnsOf(job).reduce((total, { type, count }) => total + count * bytesOf(type), 0);
}

export function kernelMs(operation: Operation, job: Jobs[Operation]): number {
  return (1e-6 * NANOSECONDS[operation] * inputBytes(job)) / 4;
}

export function estimateOf(operation: Operation, job: Jobs[Operation], workers?: number): Estimate {
  const columns = columnsOf(job);
  const hasLongResult = operation !== 'topK' && operation !== 'quantiles';
  const work = {
    elements: Math.max(...columns.map(({ count }) => count)),
    bytes: inputBytes(job) * (hasLongResult ? 2 : 1),
    kernelMs: kernelMs(operation, job),
  };
  return estimate(
    `${operation} ${columns.map(({ type }) => type)}`,
    work,
    ON_ONE_THREAD.includes(operation) ? 1 : workers,
  );
}
