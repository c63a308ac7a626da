// Each share of a batch has a table of its own. Counts and extrema merge in any order, and indices go share by share.

import { ANY_TYPES, ELEMENT_BYTES, isFloatType, type NumericArray } from '@trefoil/core';
import {
  carrierOf,
  carrierTypeOf,
  copyInto,
  copyOf,
  type Pausable,
  tagOf,
  viewOf,
} from '@trefoil/core/internal';
import { copyOut, type Source, Stream, type Team } from '@trefoil/runtime-wasm/internal';
import { addCounts, emptyExtrema, histogramOf, mergeExtrema } from '../arrays.js';
import { kernelMs } from '../costs.js';
import type { Kernels } from '../generated/wasm.js';
import {
  type BucketJob,
  type BucketTask,
  type ExtremaJob,
  type HistogramJob,
  keyOutOfRange,
  type Operation,
  type SumsJob,
  type Totals,
} from '../jobs.js';
import type { Buckets, Histogram } from '../types.js';
import type { Call } from './kernels.js';

/** Up to here `countKeys` gets four tables. Beyond it they would crowd the cache. */
const MAX_COPIED_BUCKETS = 2048;

/** The caller merges the tables alone, so a thread more must have this many elements for each bucket. */
const ELEMENTS_PER_BUCKET = 64;

/** `bucketize` merges them for every batch. */
const MAX_SCATTERED_BUCKETS = 512;

interface Pass extends Pick<Call, 'runtime' | 'workspace'> {
  team: Team<Kernels>;
  stream: Stream;
}

function passOf(
  call: Call,
  operation: Operation,
  sources: Source[],
  { count, bucketCount }: BucketTask,
): Pass {
  const { runtime, workspace, workers } = call;
  const isShared = operation !== 'bucketize' || bucketCount <= MAX_SCATTERED_BUCKETS;
  const most = isShared ? Math.floor(count / bucketCount / ELEMENTS_PER_BUCKET) : 1;
  const team = call.team(kernelMs(operation, count), workers, most);
  return { runtime, workspace, team, stream: new Stream(runtime, workspace, sources, count, team.size) };
}

/** Every batch is checked as it is read, since a bad key would let a kernel write anywhere. */
function checkKeys(
  { runtime, team, stream }: Pass,
  job: BucketJob,
  keys: number,
  start: number,
  length: number,
): void {
  const shares = stream.shares(length);
  const goodCounts = team.each('findBadKey', shares, ([from, to]) => [
    keys + 4 * from,
    to - from,
    job.bucketCount,
  ]);
  for (const [share, [from, to]] of shares.entries()) {
    const bad = from + goodCounts[share];
    if (bad === to) continue;
    const type = tagOf(job.keys).startsWith('Int') ? 'i32' : 'u32';
    throw keyOutOfRange(start + bad, job.bucketCount, viewOf(type, runtime.memory.buffer, keys, length)[bad]);
  }
}

/** Whole cache lines, so that no two threads write to one. */
function wordsInLines(words: number): number {
  return 16 * Math.ceil(words / 16);
}

/** `keysOf` gives the address of a batch's keys, which are all below `bucketCount`. */
function* countKeys(
  { workspace, team, stream }: Pass,
  bucketCount: number,
  keysOf: (source: number, start: number, length: number) => number,
): Pausable<Uint32Array<ArrayBuffer>> {
  const copies = bucketCount <= MAX_COPIED_BUCKETS ? 4 : 1;
  // An odd number of cache lines apart, or a key's four counters might share a set.
  const stride = wordsInLines(bucketCount) | 16;
  const tables = workspace.allocate('u32', team.size * copies * stride);
  yield* stream.all(([source], start, length) => {
    const keys = keysOf(source, start, length);
    team.each('countKeys', stream.shares(length), ([from, to], share) => [
      keys + 4 * from,
      to - from,
      tables.pointer + 4 * share * copies * stride,
      copies > 1 ? stride : 0,
    ]);
  });
  const { view } = tables;
  const counts = copyOf(view.subarray(0, bucketCount));
  for (let at = stride; at < view.length; at += stride) addCounts(counts, view.subarray(at));
  return counts;
}

function countCheckedKeys(pass: Pass, job: BucketJob): Pausable<Uint32Array<ArrayBuffer>> {
  return countKeys(pass, job.bucketCount, (keys, start, length) => {
    checkKeys(pass, job, keys, start, length);
    return keys;
  });
}

export function bucketCounts(call: Call, job: BucketJob): Pausable<Uint32Array<ArrayBuffer>> {
  return countCheckedKeys(passOf(call, 'bucketCounts', [{ array: job.keys, type: 'u32' }], job), job);
}

export function* bucketExtrema(call: Call, job: ExtremaJob): Pausable<NumericArray> {
  const { type, bucketCount, wantsLargest } = job;
  const extrema = emptyExtrema(job.values, bucketCount, wantsLargest);
  const pass = passOf(
    call,
    'bucketExtrema',
    [
      { array: job.keys, type: 'u32' },
      { array: job.values, type },
    ],
    job,
  );
  const { runtime, workspace, team, stream } = pass;
  const tables = Array.from({ length: team.size }, () => workspace.store(type, extrema));
  yield* stream.all(([keys, values], start, length) => {
    checkKeys(pass, job, keys, start, length);
    team.each('extremaOfPiece', stream.shares(length), ([from, to], share) => [
      ANY_TYPES.indexOf(type),
      keys + 4 * from,
      values + from * ELEMENT_BYTES[type],
      to - from,
      tables[share],
      wantsLargest,
      job.skipNaN,
    ]);
  });
  const [first, ...others] = tables.map((table) => viewOf(type, runtime.memory.buffer, table, bucketCount));
  copyInto(extrema, first);
  for (const other of others) mergeExtrema(extrema, other, wantsLargest);
  return extrema;
}

/** Turns each share's counts into the places where its indices begin, and moves `next` past them all. */
function placeShares(tables: Uint32Array, stride: number, next: Uint32Array): void {
  for (let table = 0; table < tables.length; table += stride) {
    for (let bucket = 0; bucket < next.length; bucket++) {
      const count = tables[table + bucket];
      tables[table + bucket] = next[bucket];
      next[bucket] += count;
    }
  }
}

export function* bucketize(call: Call, job: BucketJob): Pausable<Buckets<ArrayBuffer>> {
  const { count, bucketCount } = job;
  const pass = passOf(call, 'bucketize', [{ array: job.keys, type: 'u32' }], job);
  const { workspace, team, stream } = pass;
  const indices = workspace.reserve('u32', count);
  const counts = yield* countCheckedKeys(pass, job);
  const offsets = new Uint32Array(bucketCount + 1);
  for (let bucket = 0; bucket < bucketCount; bucket++) offsets[bucket + 1] = offsets[bucket] + counts[bucket];

  const next = offsets.slice(0, bucketCount);
  const stride = wordsInLines(bucketCount);
  const places = workspace.reserve('u32', team.size * stride);
  copyInto(places.view, next);
  yield* stream.all(([keys], start, length) => {
    checkKeys(pass, job, keys, start, length);
    const shares = stream.shares(length).map(([from, to], share) => ({
      from,
      own: keys + 4 * from,
      count: to - from,
      table: places.pointer + 4 * share * stride,
    }));
    if (team.size > 1) {
      places.view.fill(0);
      team.each('countKeys', shares, ({ own, count, table }) => [own, count, table, 0]);
      placeShares(places.view, stride, next);
    }
    team.each('scatterIndices', shares, ({ from, own, count, table }) => [
      own,
      count,
      start + from,
      table,
      indices.pointer,
    ]);
  });

  return { offsets, indices: yield* copyOut(indices, count) };
}

/** On one thread, which adds floats in the reference's order. */
export function* bucketSums(call: Call, job: SumsJob): Pausable<Totals> {
  const [{ type, bucketCount }, { kernels, runtime, workspace }] = [job, call];
  const first: Source =
    'keys' in job ? { array: job.keys, type: 'u32' } : { array: job.bins.values, type: job.bins.type };
  const pass = passOf(
    { ...call, workers: 1 },
    'bucketSums',
    [first, { array: carrierOf(job.values), type: carrierTypeOf(type) }],
    job,
  );
  const [sums, highs] = [0, 1].map(() => workspace.allocate('f64', bucketCount));
  const counts = workspace.allocate('u32', bucketCount);
  const edges = 'bins' in job ? workspace.store('f64', job.bins.edges) : 0;
  yield* pass.stream.all(([source, values], start, length) => {
    const keys = 'keys' in job ? source : runtime.scratch[2];
    if ('keys' in job) checkKeys(pass, job, keys, start, length);
    else kernels.binsOfPiece(ANY_TYPES.indexOf(first.type), source, length, edges, bucketCount - 1, keys);
    const tables = [sums.pointer, highs.pointer, job.needsCounts ? counts.pointer : 0] as const;
    kernels.sumsOfPiece(ANY_TYPES.indexOf(type), keys, values, length, ...tables, job.skipNaN);
  });
  if (isFloatType(type)) return { sums: copyOf(sums.view), counts: copyOf(counts.view) };
  const [wrapped, high] = [sums, highs].map(
    ({ pointer }) => new BigInt64Array(runtime.memory.buffer, pointer, bucketCount),
  );
  const whole = (sum: bigint, bucket: number): bigint =>
    type === 'i32' ? sum : (high[bucket] << 32n) + BigInt.asUintN(64, sum - (high[bucket] << 32n));
  return { sums: Array.from(wrapped, whole), counts: copyOf(counts.view) };
}

export function* histogram(
  call: Call,
  { values, type, count, edges }: HistogramJob,
): Pausable<Histogram<ArrayBuffer>> {
  const pass = passOf(call, 'histogram', [{ array: values, type }], { count, bucketCount: edges.length });
  const { workspace, team, stream } = pass;
  const [table, keys] = [workspace.store('f64', edges), stream.room(1)];
  const counts = yield* countKeys(pass, edges.length, (source, _, length) => {
    team.each('binsOfPiece', stream.shares(length), ([from, to]) => [
      ANY_TYPES.indexOf(type),
      source + from * ELEMENT_BYTES[type],
      to - from,
      table,
      edges.length - 1,
      keys + 4 * from,
    ]);
    return keys;
  });
  return histogramOf(counts, edges);
}
