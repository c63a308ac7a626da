import { ELEMENT_TYPES, type NumericArray } from '@trefoil/core';
import { tagOf, viewOf } from '@trefoil/core/internal';
import { withWorkspace } from '@trefoil/runtime-wasm/internal';
import { addCounts, emptyExtrema, histogramOf } from '../arrays.js';
import { type BucketJob, type ExtremaJob, type HistogramJob, keyOutOfRange } from '../jobs.js';
import type { Buckets, Histogram } from '../types.js';
import type { Module } from './kernels.js';
import { createReader, inPieces, type Reader } from './pieces.js';

/** Up to here `countKeys` gets four tables. Beyond it they would crowd the cache. */
const MAX_COPIED_BUCKETS = 2048;

/** Every piece is checked as it is read, since a bad key would let a kernel write anywhere. */
function createKeyReader({ runtime, kernels }: Module, { keys, bucketCount }: BucketJob): Reader {
  const read = createReader(runtime, keys, 'u32', 0);
  const type = tagOf(keys).startsWith('Int') ? 'i32' : 'u32';
  return (start, length) => {
    const piece = read(start, length);
    const bad = kernels.findBadKey(piece, length, bucketCount);
    if (bad === length) return piece;
    throw keyOutOfRange(start + bad, bucketCount, viewOf(type, runtime.memory.buffer, piece, length)[bad]);
  };
}

function countKeys(module: Module, read: Reader, count: number, bucketCount: number): Uint32Array {
  return withWorkspace(module.runtime, (workspace) => {
    // An odd number of cache lines apart, or a key's four counters might share a set.
    const stride = bucketCount <= MAX_COPIED_BUCKETS ? 16 * (Math.ceil(bucketCount / 16) | 1) : 0;
    const tables = workspace.allocate('u32', 3 * stride + bucketCount);
    // A histogram's keys may come from a piece of f64.
    inPieces(count, 'f64', (start, length) =>
      module.kernels.countKeys(read(start, length), length, tables.pointer, stride),
    );
    const counts = tables.view.slice(0, bucketCount);
    if (stride > 0) for (const copy of [1, 2, 3]) addCounts(counts, tables.view.subarray(copy * stride));
    return counts;
  });
}

export function bucketCounts(module: Module, job: BucketJob): Uint32Array {
  return countKeys(module, createKeyReader(module, job), job.count, job.bucketCount);
}

export function bucketExtrema(module: Module, job: ExtremaJob): NumericArray {
  const { values, type, count, bucketCount, wantsLargest } = job;
  const [readKeys, readValues] = [
    createKeyReader(module, job),
    createReader(module.runtime, values, type, 1),
  ];
  const extrema = emptyExtrema(values, bucketCount, wantsLargest);
  return withWorkspace(module.runtime, (workspace) => {
    const table = workspace.store(type, extrema);
    inPieces(count, type, (start, length) => {
      const [keys, piece] = [readKeys(start, length), readValues(start, length)];
      module.kernels.extremaOfPiece(ELEMENT_TYPES.indexOf(type), keys, piece, length, table, wantsLargest);
    });
    extrema.set(viewOf(type, module.runtime.memory.buffer, table, bucketCount));
    return extrema;
  });
}

export function bucketize(module: Module, job: BucketJob): Buckets {
  const { count, bucketCount } = job;
  const read = createKeyReader(module, job);
  const counts = countKeys(module, read, count, bucketCount);
  const offsets = new Uint32Array(bucketCount + 1);
  for (let bucket = 0; bucket < bucketCount; bucket++) offsets[bucket + 1] = offsets[bucket] + counts[bucket];

  return withWorkspace(module.runtime, (workspace) => {
    const places = workspace.store('u32', offsets);
    const indices = workspace.reserve('u32', count);
    inPieces(count, 'u32', (start, length) =>
      module.kernels.scatterIndices(read(start, length), length, start, places, indices.pointer),
    );
    return { offsets, indices: indices.view.slice() };
  });
}

export function histogram(module: Module, { values, type, count, edges }: HistogramJob): Histogram {
  const readValues = createReader(module.runtime, values, type, 0);
  const keys = module.runtime.scratch[1];
  return withWorkspace(module.runtime, (workspace) => {
    const table = workspace.store('f64', edges);
    const readBins: Reader = (start, length) => {
      const piece = readValues(start, length);
      module.kernels.binsOfPiece(ELEMENT_TYPES.indexOf(type), piece, length, table, edges.length - 1, keys);
      return keys;
    };
    return histogramOf(countKeys(module, readBins, count, edges.length), edges);
  });
}
