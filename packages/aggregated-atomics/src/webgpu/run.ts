// The one-call functions on WebGPU. The host only joins the chunks' results.

import { type AnyArray, type AnyType, isFloatType, type NumericArray, type Options } from '@trefoil/core';
import { carrierOf, carrierTypeOf, finish, type Pausable, tagOf } from '@trefoil/core/internal';
import { type Chunk, type Recipe, type Target, targetFor } from '@trefoil/runtime-webgpu/internal';
import {
  addCounts,
  concatenate,
  createKept,
  emptyExtrema,
  emptyTotals,
  histogramOf,
  mergeExtrema,
} from '../arrays.js';
import {
  type AsyncRunner,
  type BucketJob,
  type ExtremaJob,
  type FilterJob,
  type HistogramJob,
  keyOutOfRange,
  type SumsJob,
  type Totals,
} from '../jobs.js';
import type { Buckets, Histogram } from '../types.js';
import { bucketizeRecipe } from './bucketize-recipe.js';
import { filterRecipe } from './filter-recipe.js';
import { NO_INDEX } from './steps.js';
import { type Inputs, type Read, stream } from './stream.js';
import { sumsRecipe, sumTypesOf, weightedHistogramRecipe } from './sums-recipe.js';
import { countsRecipe, extremaRecipe, histogramRecipe } from './tally-recipes.js';

async function checkKeys({ keys, bucketCount }: BucketJob, read: Read, { start }: Chunk): Promise<void> {
  const [index] = await read('badKey', 'u32', 1);
  if (index !== NO_INDEX) throw keyOutOfRange(start + index, bucketCount, keys[start + index]);
}

function shifted(indices: Uint32Array<ArrayBuffer>, { start }: Chunk): Uint32Array<ArrayBuffer> {
  if (start > 0) for (let i = 0; i < indices.length; i++) indices[i] += start;
  return indices;
}

function inputOf(array: AnyArray, type: AnyType): Inputs[string] {
  return [carrierOf(array), carrierTypeOf(type)];
}

async function filter(target: Target, job: FilterJob): Promise<AnyArray> {
  const { values, mask, type, indices } = job;
  // The caller's names may be the recipe's own.
  const where = Object.fromEntries(Object.values(job.where).map((own, i) => [`column ${i}`, own]));
  const inputs: Inputs = { values: inputOf(values, type), ...(mask && { mask: [mask, 'u32'] }) };
  for (const [name, own] of Object.entries(where)) inputs[name] = inputOf(own.values, own.type);
  const parts: NumericArray[] = [];
  await stream(target, { ...job, where }, filterRecipe, inputs, async (read, chunk) => {
    const [length] = await read('keptCount', 'u32', 1);
    parts.push(
      indices
        ? shifted(await read('kept', 'u32', length), chunk)
        : await read('kept', carrierTypeOf(type), length),
    );
  });

  if (parts.length === 1 && !job.into && (indices || tagOf(values) === tagOf(parts[0]))) return parts[0];
  const length = parts.reduce((total, part) => total + part.length, 0);
  const kept = createKept(job, length);
  concatenate(carrierOf(kept), parts);
  return kept;
}

async function bucketSums(target: Target, job: SumsJob): Promise<Totals> {
  const [{ type, bucketCount }, { sums, counts }] = [job, emptyTotals(job)];
  const resultType = isFloatType(type) ? 'f64' : sumTypesOf(type, false)[0];
  const recipeOf = (device: GPUDevice, own: SumsJob): Recipe => {
    if ('bins' in own)
      return weightedHistogramRecipe(device, { ...own.bins, count: own.count }, type, resultType);
    const recipe = sumsRecipe(device, { ...own, resultType });
    return { ...recipe, outputs: { ...recipe.outputs, counts: recipe.counts } };
  };
  const values = inputOf(job.values, type);
  const inputs: Inputs =
    'keys' in job
      ? { keys: [job.keys, 'u32'], values }
      : { values: [job.bins.values, job.bins.type], weights: values };
  await stream(target, job, recipeOf, inputs, async (read, chunk) => {
    if ('keys' in job) await checkKeys(job, read, chunk);
    if (job.needsCounts) addCounts(counts, await read('counts', 'u32', bucketCount));
    const own = await read('sums', 'f64', bucketCount * (resultType === 'i128' ? 2 : 1));
    const [signed, unsigned] = [new BigInt64Array(own.buffer), new BigUint64Array(own.buffer)];
    for (let i = 0; i < bucketCount; i++) {
      if (!Array.isArray(sums)) sums[i] += own[i];
      else if (resultType === 'i128') sums[i] += (signed[2 * i + 1] << 64n) + unsigned[2 * i];
      else sums[i] += (type === 'i32' ? signed : unsigned)[i];
    }
  });
  return { sums, counts };
}

async function bucketCounts(target: Target, job: BucketJob): Promise<Uint32Array<ArrayBuffer>> {
  const counts = new Uint32Array(job.bucketCount);
  await stream(target, job, countsRecipe, { keys: [job.keys, 'u32'] }, async (read, chunk) => {
    await checkKeys(job, read, chunk);
    addCounts(counts, await read('counts', 'u32', counts.length));
  });
  return counts;
}

async function bucketExtrema(target: Target, job: ExtremaJob): Promise<NumericArray> {
  const { keys, values, type, bucketCount, wantsLargest } = job;
  const extrema = emptyExtrema(values, bucketCount, wantsLargest);
  const inputs: Inputs = { keys: [keys, 'u32'], values: [values, type] };
  await stream(target, job, extremaRecipe, inputs, async (read, chunk) => {
    await checkKeys(job, read, chunk);
    mergeExtrema(extrema, await read('extrema', type, bucketCount), wantsLargest);
  });
  return extrema;
}

/** From this length on, a copy is quicker than a loop. */
const LONG_RUN = 64;

function* joinBuckets(
  parts: readonly Buckets[],
  { count, bucketCount }: BucketJob,
): Pausable<Buckets<ArrayBuffer>> {
  const whole = { offsets: new Uint32Array(bucketCount + 1), indices: new Uint32Array(count) };
  let length = 0;
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    for (const { offsets, indices } of parts) {
      const start = offsets[bucket];
      const end = offsets[bucket + 1];
      if (end - start < LONG_RUN) {
        for (let i = start; i < end; i++) whole.indices[length++] = indices[i];
      } else {
        whole.indices.set(indices.subarray(start, end), length);
        length += end - start;
        yield;
      }
    }
    whole.offsets[bucket + 1] = length;
  }
  return whole;
}

async function bucketize(target: Target, job: BucketJob): Promise<Buckets<ArrayBuffer>> {
  const parts: Buckets<ArrayBuffer>[] = [];
  await stream(target, job, bucketizeRecipe, { keys: [job.keys, 'u32'] }, async (read, chunk) => {
    await checkKeys(job, read, chunk);
    const offsets = await read('offsets', 'u32', job.bucketCount + 1);
    parts.push({ offsets, indices: shifted(await read('indices', 'u32', chunk.count), chunk) });
  });
  return parts.length === 1 ? parts[0] : finish(joinBuckets(parts, job), target.signal);
}

async function histogram(target: Target, job: HistogramJob): Promise<Histogram<ArrayBuffer>> {
  const { values, type, edges } = job;
  const counts = new Uint32Array(edges.length);
  await stream(target, job, histogramRecipe, { values: [values, type] }, async (read) =>
    addCounts(counts, await read('counts', 'u32', counts.length)),
  );
  return histogramOf(counts, edges);
}

export async function loadWebgpu(options: Options): Promise<AsyncRunner> {
  const target = await targetFor(options);
  return {
    filter: (job) => filter(target, job),
    bucketCounts: (job) => bucketCounts(target, job),
    bucketExtrema: (job) => bucketExtrema(target, job),
    bucketSums: (job) => bucketSums(target, job),
    bucketize: (job) => bucketize(target, job),
    histogram: (job) => histogram(target, job),
  };
}
