import { ELEMENT_BYTES, ELEMENT_TYPES, type NumericArray } from '@trefoil/core';
import { viewOf } from '@trefoil/core/internal';
import { concatenate, createKept } from '../arrays.js';
import type { FilterJob } from '../jobs.js';
import { predicateOf } from '../order.js';
import type { Module } from './kernels.js';
import { createReader, inPieces } from './pieces.js';

/** What is kept of a piece, until the next call. */
type PieceFilter = (start: number, length: number) => NumericArray;

/**
 * A result's length is known only at the end. Up to this share of the input is set aside meanwhile; for the rest,
 * filtering twice is quicker than touching that much new memory twice.
 */
const SET_ASIDE_SHARE = 1 / 16;

function createPieceFilter({ runtime, kernels }: Module, job: FilterJob): PieceFilter {
  const { type, indices } = job;
  const [output, , setup] = runtime.scratch;
  const readValues = createReader(runtime, job.values, type, 0);
  const readMask = job.mask && createReader(runtime, job.mask, 'u32', 1);
  const { kept, dropped } = predicateOf(type, job.thresholds);
  new BigUint64Array(runtime.memory.buffer, setup).set([kept.least, kept.most, dropped.least, dropped.most]);
  kernels.prepareSwizzles(setup);

  const typeNumber = ELEMENT_TYPES.indexOf(type);
  const outputType = indices ? 'u32' : type;
  return (start, length) => {
    const values = readValues(start, length);
    const mask = readMask?.(start, length) ?? 0;
    const end = kernels.filterPiece(typeNumber, setup, values, mask, length, indices ? start : -1, output);
    return viewOf(outputType, runtime.memory.buffer, output, (end - output) / ELEMENT_BYTES[outputType]);
  };
}

export function filter(module: Module, job: FilterJob): NumericArray {
  const { count, type, into } = job;
  const filterPiece = createPieceFilter(module, job);
  const setAside: NumericArray[] = [];
  let room = count;
  let resumeAt = 0;
  if (!into) {
    room = 0;
    inPieces(count, type, (start, length) => {
      const piece = filterPiece(start, length);
      if (room <= count * SET_ASIDE_SHARE) {
        setAside.push(piece.slice());
        resumeAt = start + length;
      }
      room += piece.length;
    });
  }

  const kept = createKept(job, room);
  let keptCount = concatenate(kept, setAside);
  inPieces(count - resumeAt, type, (start, length) => {
    const piece = filterPiece(resumeAt + start, length);
    kept.set(piece, keptCount);
    keptCount += piece.length;
  });
  return kept.subarray(0, keptCount);
}
