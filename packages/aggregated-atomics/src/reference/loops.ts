// Each loop goes a stretch at a time. `yield` changes no result: it is where a caller may abort.
import type { AnyArray, FloatArray, NumericArray } from '@trefoil/core';
import { guardAgainstDetaching, type Pausable, stretches } from '@trefoil/core/internal';
import { createKept, emptyExtrema, emptyTotals, histogramOf } from '../arrays.js';
import {
  type AnyThresholds,
  type BucketJob,
  type ExtremaJob,
  type FilterJob,
  type HistogramJob,
  keyOutOfRange,
  type Runner,
  type SumsJob,
  type Totals,
} from '../jobs.js';
import type { Buckets, Histogram } from '../types.js';

function meets(value: number | bigint, { gt, ge, lt, le, eq, ne }: AnyThresholds): boolean {
  // A bigint is never === a number.
  const equals = (other: number | bigint): boolean => value >= other && value <= other;
  return (
    (gt === undefined || value > gt) &&
    (ge === undefined || value >= ge) &&
    (lt === undefined || value < lt) &&
    (le === undefined || value <= le) &&
    (eq === undefined || equals(eq)) &&
    (ne === undefined || !equals(ne))
  );
}

function* filter(job: FilterJob): Pausable<AnyArray> {
  const { values, mask, count, thresholds, indices } = job;
  const kept = createKept(job, count);
  const others = Object.values(job.where);
  let keptCount = 0;
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) {
      if (!meets(values[i], thresholds) || mask?.[i] === 0) continue;
      if (others.every((other) => meets(other.values[i], other.thresholds)))
        kept[keptCount++] = indices ? i : values[i];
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

/** The bucket after the last bin is for the values in none. */
function bucketOf(edges: FloatArray, value: number): number {
  return value >= edges[0] && value <= edges[edges.length - 1] ? binOf(edges, value) : edges.length - 1;
}

function* bucketSums(job: SumsJob): Pausable<Totals> {
  if ('keys' in job) yield* checkKeys(job);
  const { sums, counts } = emptyTotals(job);
  for (const [start, end] of stretches(job.count)) {
    for (let i = start; i < end; i++) {
      const value = job.values[i];
      if (job.skipNaN && Number.isNaN(value)) continue;
      const key = 'keys' in job ? job.keys[i] : bucketOf(job.bins.edges, job.bins.values[i]);
      if (Array.isArray(sums)) sums[key] += BigInt(value);
      else sums[key] += Number(value);
      counts[key]++;
    }
    yield;
  }
  return { sums, counts };
}

function* histogram({ values, count, edges }: HistogramJob): Pausable<Histogram<ArrayBuffer>> {
  const counts = new Uint32Array(edges.length);
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) counts[bucketOf(edges, values[i])]++;
    yield;
  }
  return histogramOf(counts, edges);
}

export const reference: Runner = {
  filter: (job) =>
    guardAgainstDetaching(
      [
        job.values,
        job.mask ?? job.values,
        job.into ?? job.values,
        ...Object.values(job.where).map(({ values }) => values),
      ],
      job.count,
      filter(job),
    ),
  bucketCounts: (job) => guardAgainstDetaching([job.keys], job.count, bucketCounts(job)),
  bucketExtrema: (job) => guardAgainstDetaching([job.keys, job.values], job.count, bucketExtrema(job)),
  bucketSums: (job) =>
    guardAgainstDetaching(
      [job.values, 'keys' in job ? job.keys : job.bins.values],
      job.count,
      bucketSums(job),
    ),
  bucketize: (job) => guardAgainstDetaching([job.keys], job.count, bucketize(job)),
  histogram: (job) => guardAgainstDetaching([job.values], job.count, histogram(job)),
};
