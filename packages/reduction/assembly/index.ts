// Kernels take pointers and an element range [start, end), with `start` a multiple of BLOCK_LENGTH. Block k
// writes record k at `records`, whoever runs it, so results do not depend on how a range is shared out.
// There is no static data and no allocation: any number of instances can use one memory.
import { extremum } from './extremum';
import { dotFloats, moments, sumFloats } from './float-sums';
import { dotIntegers, sumIntegers } from './integer-sums';
import { at } from './lanes';

import { difference, dotLongs, extremeLong, sumLongs } from './long-integers';
import { Type } from './type';

export { binF32, binF64 } from './exact-bins';
export { shrink } from './shrink';

/** Small enough that a second pass over a block reads the first-level cache. */
export const BLOCK_LENGTH: u32 = 4096;
export const RECORD_BYTES: u32 = 32;

function blockAt(type: Type, values: usize, first: u32): usize {
  return type >= Type.F64 ? at<f64>(values, first) : at<u32>(values, first);
}

function recordOf(records: usize, first: u32): usize {
  return records + (first / BLOCK_LENGTH) * RECORD_BYTES;
}

export function sumBlocks(
  type: Type,
  values: usize,
  start: u32,
  end: u32,
  skipNaN: bool,
  records: usize,
): void {
  for (let first = start; first < end; first += BLOCK_LENGTH) {
    const block = blockAt(type, values, first);
    const count = min(BLOCK_LENGTH, end - first);
    const record = recordOf(records, first);
    if (type === Type.I32) sumIntegers<i32>(block, count, record);
    else if (type === Type.U32) sumIntegers<u32>(block, count, record);
    else if (type === Type.F32) sumFloats<f32>(block, count, skipNaN, record);
    else if (type === Type.I64) sumLongs<i64>(block, count, record);
    else if (type === Type.U64) sumLongs<u64>(block, count, record);
    else sumFloats<f64>(block, count, skipNaN, record);
  }
}

export function dotBlocks(
  type: Type,
  a: usize,
  b: usize,
  start: u32,
  end: u32,
  skipNaN: bool,
  records: usize,
): void {
  for (let first = start; first < end; first += BLOCK_LENGTH) {
    const x = blockAt(type, a, first);
    const y = blockAt(type, b, first);
    const count = min(BLOCK_LENGTH, end - first);
    const record = recordOf(records, first);
    if (type === Type.I32) dotIntegers<i32>(x, y, count, record);
    else if (type === Type.U32) dotIntegers<u32>(x, y, count, record);
    else if (type === Type.F32) dotFloats<f32>(x, y, count, skipNaN, record);
    else if (type === Type.I64) dotLongs<i64>(x, y, count, record);
    else if (type === Type.U64) dotLongs<u64>(x, y, count, record);
    else dotFloats<f64>(x, y, count, skipNaN, record);
  }
}

/** 64-bit integers must have been through `centre`. */
export function momentBlocks(
  type: Type,
  values: usize,
  start: u32,
  end: u32,
  skipNaN: bool,
  origin: f64,
  records: usize,
): void {
  for (let first = start; first < end; first += BLOCK_LENGTH) {
    const block = blockAt(type, values, first);
    const count = min(BLOCK_LENGTH, end - first);
    const record = recordOf(records, first);
    if (type === Type.I32) moments<i32>(block, count, skipNaN, origin, record);
    else if (type === Type.U32) moments<u32>(block, count, skipNaN, origin, record);
    else if (type === Type.F32) moments<f32>(block, count, skipNaN, origin, record);
    else moments<f64>(block, count, skipNaN, origin, record);
  }
}

/** `bar` is a value that another block has reached, or NaN. It saves work and never changes the winner. */
export function extremumBlocks(
  type: Type,
  values: usize,
  start: u32,
  end: u32,
  largest: bool,
  skipNaN: bool,
  bar: f64,
  records: usize,
): void {
  for (let first = start; first < end; first += BLOCK_LENGTH) {
    const block = blockAt(type, values, first);
    const count = min(BLOCK_LENGTH, end - first);
    const record = recordOf(records, first);
    if (type === Type.I32) bar = extremum<i32>(block, count, largest, skipNaN, bar, record);
    else if (type === Type.U32) bar = extremum<u32>(block, count, largest, skipNaN, bar, record);
    else if (type === Type.F32) bar = extremum<f32>(block, count, largest, skipNaN, bar, record);
    else if (type === Type.I64) store<f64>(record, extremeLong<i64>(block, count, largest), 8);
    else if (type === Type.U64) store<f64>(record, extremeLong<u64>(block, count, largest), 8);
    else bar = extremum<f64>(block, count, largest, skipNaN, bar, record);
  }
}

/** Turns 64-bit integers, in place, into their differences from an origin, as f64. */
export function centre(type: Type, values: usize, count: u32, origin: i64): void {
  for (let i: u32 = 0; i < count; i++) {
    const value = load<i64>(at<i64>(values, i));
    store<f64>(
      at<f64>(values, i),
      type === Type.I64 ? difference<i64>(value, origin) : difference<u64>(value, origin),
    );
  }
}
