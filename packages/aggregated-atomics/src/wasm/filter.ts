import { ANY_TYPES, type AnyArray, type NumericArray } from '@trefoil/core';
import {
  bytesOf,
  carrierOf,
  carrierTypeOf,
  checkStillThere,
  copyInto,
  copyOf,
  copyRange,
  type Pausable,
  stretches,
  viewOf,
} from '@trefoil/core/internal';
import { PIECE_BYTES, type Source, Stream } from '@trefoil/runtime-wasm/internal';
import { concatenate, createKept } from '../arrays.js';
import { kernelMs } from '../costs.js';
import type { FilterJob, Test } from '../jobs.js';
import { predicateOf } from '../order.js';
import type { Call } from './kernels.js';

/**
 * A result's length is known only at the end. Up to this share of the input is set aside meanwhile; for the rest,
 * filtering twice is quicker than touching that much new memory twice.
 */
const SET_ASIDE_SHARE = 1 / 16;

/** The last scratch piece starts with the kernels' set-up. The other columns pass through its second half. */
const COLUMN_BYTES = PIECE_BYTES / 2;

function ordersOf({ type, thresholds }: Test): bigint[] {
  const { kept, dropped } = predicateOf(type, thresholds);
  return [kept.least, kept.most, dropped.least, dropped.most];
}

/** Gives a function that narrows a batch's mask by the other columns. */
function narrower(
  { runtime, kernels }: Call,
  { where }: FilterJob,
): (mask: number, start: number, length: number) => void {
  const [setup, room] = [runtime.scratch[2], runtime.scratch[2] + COLUMN_BYTES];
  const columns = Object.values(where).map((own) => ({
    ...own,
    array: carrierOf(own.values),
    orders: ordersOf(own),
  }));
  return (mask, start, length) => {
    const { buffer } = runtime.memory;
    for (const { type, array, orders } of columns) {
      new BigUint64Array(buffer, setup, orders.length).set(orders);
      for (const [from, to] of stretches(length, COLUMN_BYTES / bytesOf(type))) {
        copyRange(viewOf(carrierTypeOf(type), buffer, room, to - from), array, start + from);
        kernels.maskPiece(ANY_TYPES.indexOf(type), setup, room, to - from, mask + 4 * from);
      }
    }
  };
}

export function* filter(call: Call, job: FilterJob): Pausable<AnyArray> {
  const { runtime, kernels, workspace } = call;
  const { values, mask, count, type, indices, into } = job;
  const [hasOthers, narrow] = [Object.keys(job.where).length > 0, narrower(call, job)];
  const sources: Source[] = [{ array: carrierOf(values), type: carrierTypeOf(type) }];
  if (mask) sources.push({ array: mask, type: 'u32', needsCopy: hasOthers });
  // The kernel is quicker than a copy, so threads pay only for data that is in place.
  const isInPlace = !hasOthers && sources.every((source) => Stream.readsInPlace(runtime, source));
  const team = call.team(isInPlace ? kernelMs('filter', count) : 0, call.workers);
  const stream = new Stream(runtime, workspace, sources, count, team.size);
  // Nothing is allocated for one thread, since `into` may be a view that growth would empty.
  const output = stream.room(0);
  const [setup, orders] = [runtime.scratch[2], ordersOf(job)];
  const [bytes, outputType] = [bytesOf(type), indices ? 'u32' : carrierTypeOf(type)];

  /** What each share keeps, until the next call. */
  const filterBatch = (
    [source, flags = runtime.scratch[1]]: readonly number[],
    start: number,
    length: number,
  ): NumericArray[] => {
    const { buffer } = runtime.memory;
    // Shared memory is filled an element at a time, so the widest are quickest. Neither word of this one is 0.
    if (hasOthers && !mask) viewOf('f64', buffer, flags, Math.ceil(length / 2)).fill(Math.PI);
    narrow(flags, start, length);
    new BigUint64Array(buffer, setup, orders.length).set(orders);
    kernels.prepareSwizzles(setup);
    const shares = stream.shares(length);
    // A share of whole pieces never writes past its own room, which is as long as its input.
    const ends = team.each('filterPiece', shares, ([from, to]) => [
      ANY_TYPES.indexOf(type),
      setup,
      source + from * bytes,
      mask || hasOthers ? flags + 4 * from : 0,
      to - from,
      indices ? start + from : -1,
      output + from * bytes,
    ]);
    return shares.map(([from], share) => {
      const first = output + from * bytes;
      return viewOf(outputType, buffer, first, ((ends[share] - first) >>> 0) / bytesOf(outputType));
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

  const result = createKept(job, room);
  const kept = carrierOf(result);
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
  return result.subarray(0, keptCount);
}
