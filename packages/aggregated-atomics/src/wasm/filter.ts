import { ELEMENT_BYTES, ELEMENT_TYPES, type NumericArray } from '@trefoil/core';
import { checkStillThere, copyInto, copyOf, type Pausable, viewOf } from '@trefoil/core/internal';
import { type Source, Stream } from '@trefoil/runtime-wasm/internal';
import { concatenate, createKept } from '../arrays.js';
import { kernelMs } from '../costs.js';
import type { FilterJob } from '../jobs.js';
import { predicateOf } from '../order.js';
import type { Call } from './kernels.js';

/**
 * A result's length is known only at the end. Up to this share of the input is set aside meanwhile; for the rest,
 * filtering twice is quicker than touching that much new memory twice.
 */
const SET_ASIDE_SHARE = 1 / 16;

export function* filter(call: Call, job: FilterJob): Pausable<NumericArray> {
  const { runtime, kernels, workspace } = call;
  const { values, mask, count, type, indices, into } = job;
  const sources: Source[] = [{ array: values, type }];
  if (mask) sources.push({ array: mask, type: 'u32' });
  // The kernel is quicker than a copy, so threads pay only for data that is in place.
  const isInPlace = sources.every((source) => Stream.readsInPlace(runtime, source));
  const team = call.team(isInPlace ? kernelMs('filter', count) : 0, call.workers);
  const stream = new Stream(runtime, workspace, sources, count, team.size);
  // Nothing is allocated for one thread, since `into` may be a view that growth would empty.
  const output = stream.room(0);
  const setup = runtime.scratch[2];
  const { kept: within, dropped } = predicateOf(type, job.thresholds);
  const orders = [within.least, within.most, dropped.least, dropped.most];
  const [bytes, outputType] = [ELEMENT_BYTES[type], indices ? 'u32' : type];

  /** What each share keeps, until the next call. */
  const filterBatch = ([source, flags]: readonly number[], start: number, length: number): NumericArray[] => {
    const { buffer } = runtime.memory;
    new BigUint64Array(buffer, setup, orders.length).set(orders);
    kernels.prepareSwizzles(setup);
    const shares = stream.shares(length);
    // A share of whole pieces never writes past its own room, which is as long as its input.
    const ends = team.each('filterPiece', shares, ([from, to]) => [
      ELEMENT_TYPES.indexOf(type),
      setup,
      source + from * bytes,
      mask ? flags + 4 * from : 0,
      to - from,
      indices ? start + from : -1,
      output + from * bytes,
    ]);
    return shares.map(([from], share) => {
      const first = output + from * bytes;
      return viewOf(outputType, buffer, first, ((ends[share] - first) >>> 0) / ELEMENT_BYTES[outputType]);
    });
  };

  const setAside: NumericArray[] = [];
  let room = into ? count : 0;
  let resumeAt = 0;
  if (!into) {
    yield* stream.all((addresses, start, length) => {
      const parts = filterBatch(addresses, start, length);
      if (room <= count * SET_ASIDE_SHARE) {
        setAside.push(...parts.map(copyOf));
        resumeAt = start + length;
      }
      for (const part of parts) room += part.length;
    });
  }

  const kept = createKept(job, room);
  const threadsCopy = team.size > 1 && Stream.readsInPlace(runtime, { array: kept, type: outputType });
  let keptCount = concatenate(kept, setAside);
  yield* stream.all((addresses, start, length) => {
    checkStillThere(kept, room);
    const copies: [number, number, number][] = [];
    for (const part of filterBatch(addresses, start, length)) {
      if (threadsCopy)
        copies.push([kept.byteOffset + keptCount * kept.BYTES_PER_ELEMENT, part.byteOffset, part.byteLength]);
      else copyInto(kept, part, keptCount);
      keptCount += part.length;
    }
    team.run('copyBytes', copies);
  }, resumeAt);
  checkStillThere(kept, room);
  return kept.subarray(0, keptCount);
}
