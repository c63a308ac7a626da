// Each loop goes a stretch at a time. `yield` changes no result: it is where a caller may abort.
import type { FloatArray, NumericArray } from '@trefoil/core';
import { guardAgainstDetaching, type Pausable, stretches } from '@trefoil/core/internal';
import { createKept, emptyExtrema } from '../arrays.js';
import {
  type BucketJob,
  type ExtremaJob,
  type FilterJob,
  type HistogramJob,
  keyOutOfRange,
  type Runner,
} from '../jobs.js';
import type { Buckets, Histogram, Thresholds } from '../types.js';

function meets(value: number, { gt, ge, lt, le, eq, ne }: Thresholds): boolean {
  return (
    (gt === undefined || value > gt) &&
    (ge === undefined || value >= ge) &&
    (lt === undefined || value < lt) &&
    (le === undefined || value <= le) &&
    (eq === undefined || value === eq) &&
    (ne === undefined || value !== ne)
  );
}

function* filter(job: FilterJob): Pausable<NumericArray> {
  const { values, mask, count, thresholds, indices } = job;
  const kept = createKept(job, count);
  let keptCount = 0;
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) {
      if (meets(values[i], thresholds) && mask?.[i] !== 0) kept[keptCount++] = indices ? i : values[i];
    }
    yield;
  }
  return job.into ? kept.subarray(0, keptCount) : kept.slice(0, keptCount);
}

function* checkKeys({ keys, count, bucketCount }: BucketJob): Pausable<void> {
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) {
      if (keys[i] < 0 || keys[i] >= bucketCount) throw keyOutOfRange(i, bucketCount, keys[i]);
    }
    yield;
  }
}

function* bucketCounts(job: BucketJob): Pausable<Uint32Array<ArrayBuffer>> {
  yield* checkKeys(job);
  const counts = new Uint32Array(job.bucketCount);
  for (const [start, end] of stretches(job.count)) {
    for (let i = start; i < end; i++) counts[job.keys[i]]++;
    yield;
  }
  return counts;
}

function* bucketExtrema(job: ExtremaJob): Pausable<NumericArray> {
  const { keys, values, count, bucketCount, wantsLargest, skipNaN } = job;
  yield* checkKeys(job);
  const pick = wantsLargest ? Math.max : Math.min;
  const extrema = emptyExtrema(values, bucketCount, wantsLargest);
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) {
      if (!(skipNaN && Number.isNaN(values[i]))) extrema[keys[i]] = pick(extrema[keys[i]], values[i]);
    }
    yield;
  }
  return extrema;
}

function* bucketize(job: BucketJob): Pausable<Buckets<ArrayBuffer>> {
  const { keys, count, bucketCount } = job;
  const counts = yield* bucketCounts(job);
  const offsets = new Uint32Array(bucketCount + 1);
  for (let bucket = 0; bucket < bucketCount; bucket++) offsets[bucket + 1] = offsets[bucket] + counts[bucket];

  const next = offsets.slice();
  const indices = new Uint32Array(count);
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) indices[next[keys[i]]++] = i;
    yield;
  }
  return { offsets, indices };
}

/** The last bin whose lower edge is at most `value`. */
function binOf(edges: FloatArray, value: number): number {
  let low = 0;
  let high = edges.length - 2;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (edges[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

function* histogram({ values, count, edges }: HistogramJob): Pausable<Histogram<ArrayBuffer>> {
  const counts = new Uint32Array(edges.length - 1);
  let outside = 0;
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) {
      if (values[i] >= edges[0] && values[i] <= edges[counts.length]) counts[binOf(edges, values[i])]++;
      else outside++;
    }
    yield;
  }
  return { counts, outside, edges };
}

export const reference: Runner = {
  filter: (job) =>
    guardAgainstDetaching(
      [job.values, job.mask ?? job.values, job.into ?? job.values],
      job.count,
      filter(job),
    ),
  bucketCounts: (job) => guardAgainstDetaching([job.keys], job.count, bucketCounts(job)),
  bucketExtrema: (job) => guardAgainstDetaching([job.keys, job.values], job.count, bucketExtrema(job)),
  bucketize: (job) => guardAgainstDetaching([job.keys], job.count, bucketize(job)),
  histogram: (job) => guardAgainstDetaching([job.values], job.count, histogram(job)),
};
