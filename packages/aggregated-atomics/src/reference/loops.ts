import type { FloatArray, NumericArray } from '@trefoil/core';
import { checkStillThere } from '@trefoil/core/internal';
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

function filter(job: FilterJob): NumericArray {
  const { values, mask, count, thresholds, indices } = job;
  for (const input of [values, mask ?? values]) checkStillThere(input, count);
  const kept = createKept(job, count);
  let keptCount = 0;
  for (let i = 0; i < count; i++) {
    if (meets(values[i], thresholds) && mask?.[i] !== 0) kept[keptCount++] = indices ? i : values[i];
  }
  return job.into ? kept.subarray(0, keptCount) : kept.slice(0, keptCount);
}

function checkKeys({ keys, count, bucketCount }: BucketJob): void {
  checkStillThere(keys, count);
  for (let i = 0; i < count; i++) {
    if (keys[i] < 0 || keys[i] >= bucketCount) throw keyOutOfRange(i, bucketCount, keys[i]);
  }
}

function bucketCounts(job: BucketJob): Uint32Array {
  checkKeys(job);
  const counts = new Uint32Array(job.bucketCount);
  for (let i = 0; i < job.count; i++) counts[job.keys[i]]++;
  return counts;
}

function bucketExtrema(job: ExtremaJob): NumericArray {
  const { keys, values, count, bucketCount, wantsLargest } = job;
  checkKeys(job);
  checkStillThere(values, count);
  const pick = wantsLargest ? Math.max : Math.min;
  const extrema = emptyExtrema(values, bucketCount, wantsLargest);
  for (let i = 0; i < count; i++) extrema[keys[i]] = pick(extrema[keys[i]], values[i]);
  return extrema;
}

function bucketize(job: BucketJob): Buckets {
  const { keys, count, bucketCount } = job;
  const counts = bucketCounts(job);
  const offsets = new Uint32Array(bucketCount + 1);
  for (let bucket = 0; bucket < bucketCount; bucket++) offsets[bucket + 1] = offsets[bucket] + counts[bucket];

  const next = offsets.slice();
  const indices = new Uint32Array(count);
  for (let i = 0; i < count; i++) indices[next[keys[i]]++] = i;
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

function histogram({ values, count, edges }: HistogramJob): Histogram {
  checkStillThere(values, count);
  const counts = new Uint32Array(edges.length - 1);
  let outside = 0;
  for (let i = 0; i < count; i++) {
    if (values[i] >= edges[0] && values[i] <= edges[counts.length]) counts[binOf(edges, values[i])]++;
    else outside++;
  }
  return { counts, outside, edges };
}

export const reference: Runner = { filter, bucketCounts, bucketExtrema, bucketize, histogram };
