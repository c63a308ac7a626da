// How much work a call is, for the choice of backend and of threads.
import { bytesOf, type Estimate, estimate } from '@trefoil/core/internal';
import type { Jobs, Operation } from './jobs.js';

/** For an element, on one WASM thread. */
const NANOSECONDS = {
  filter: 0.7,
  bucketCounts: 0.9,
  bucketExtrema: 2,
  bucketSums: 1.5,
  bucketize: 4,
  histogram: 3.8,
};

/** `bucketize` builds its indices in WASM memory, which never shrinks and ends at 4 GiB. */
const WASM_MAX_INDICES = 2 ** 28;

export function kernelMs(operation: Operation, count: number): number {
  return 1e-6 * count * NANOSECONDS[operation];
}

export function estimateOf(operation: Operation, job: Jobs[Operation], workers?: number): Estimate {
  const { count } = job;
  const type = 'type' in job ? job.type : 'u32';
  const bucketCount = 'bucketCount' in job ? job.bucketCount : 0;
  const arrays =
    operation === 'bucketCounts' || operation === 'histogram'
      ? 1
      : 2 + ('where' in job ? Object.keys(job.where).length : 0);
  const bytes = (arrays * count + bucketCount) * bytesOf(type);
  const work = { elements: count, bytes, kernelMs: kernelMs(operation, count) };
  const usual = estimate(`${operation} ${type}`, work, operation === 'bucketSums' ? 1 : workers);
  return operation === 'bucketize' && count > WASM_MAX_INDICES ? { ...usual, cpu: 'reference' } : usual;
}
