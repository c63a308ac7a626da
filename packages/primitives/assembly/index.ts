// The kernels. They take addresses and ranges of elements, allocate nothing, and keep no state. `bytes` is a key's size.
import * as orders from './orders';
import * as radix from './radix';
import { scanFloats, scanIntegers } from './scan';
import * as search from './search';

function join(low: u32, high: u32): u64 {
  return ((<u64>high) << 32) | low;
}

export function toOrders(
  bytes: u32,
  keys: usize,
  start: u32,
  end: u32,
  isFloat: bool,
  isSigned: bool,
  flip: bool,
  isNaNLast: bool,
): void {
  if (bytes === 8) orders.toOrders<u64>(keys + 8 * start, keys + 8 * end, isFloat, isSigned, flip, isNaNLast);
  else orders.toOrders<u32>(keys + 4 * start, keys + 4 * end, isFloat, isSigned, flip, isNaNLast);
}

export function fromOrders(
  bytes: u32,
  keys: usize,
  start: u32,
  end: u32,
  isFloat: bool,
  isSigned: bool,
  flip: bool,
): void {
  if (bytes === 8) orders.fromOrders<u64>(keys + 8 * start, keys + 8 * end, isFloat, isSigned, flip);
  else orders.fromOrders<u32>(keys + 4 * start, keys + 4 * end, isFloat, isSigned, flip);
}

export function scanSums(
  bytes: u32,
  values: usize,
  count: u32,
  isFloat: bool,
  isInclusive: bool,
  carry: usize,
): void {
  const end = values + bytes * count;
  if (isFloat && bytes === 8) scanFloats<f64>(values, end, isInclusive, carry);
  else if (isFloat) scanFloats<f32>(values, end, isInclusive, carry);
  else if (bytes === 8) scanIntegers<u64>(values, end, true, isInclusive, carry);
  else scanIntegers<u32>(values, end, true, isInclusive, carry);
}

export function scanMaxima(bytes: u32, keys: usize, count: u32, isInclusive: bool, carry: usize): void {
  if (bytes === 8) scanIntegers<u64>(keys, keys + 8 * count, false, isInclusive, carry);
  else scanIntegers<u32>(keys, keys + 4 * count, false, isInclusive, carry);
}

/** To the end of the last vector. */
export function fillIndices(indices: usize, start: u32, end: u32): void {
  for (let i = start; i < end; i += 4)
    v128.store(indices + 4 * i, i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3)));
}

export function countBytes(bytes: u32, keys: usize, start: u32, end: u32, shift: u32, counts: usize): void {
  if (bytes === 8) radix.countBytes<u64>(keys, start, end, shift, counts);
  else radix.countBytes<u32>(keys, start, end, shift, counts);
}

/** `valueBytes` is 0, 4 or 8. */
export function scatter(
  bytes: u32,
  valueBytes: u32,
  keys: usize,
  values: usize,
  toKeys: usize,
  toValues: usize,
  start: u32,
  end: u32,
  shift: u32,
  places: usize,
): void {
  if (bytes === 4) {
    if (valueBytes === 0) radix.scatter<u32, u8>(keys, values, toKeys, toValues, start, end, shift, places);
    if (valueBytes === 4) radix.scatter<u32, u32>(keys, values, toKeys, toValues, start, end, shift, places);
    if (valueBytes === 8) radix.scatter<u32, u64>(keys, values, toKeys, toValues, start, end, shift, places);
  } else {
    if (valueBytes === 0) radix.scatter<u64, u8>(keys, values, toKeys, toValues, start, end, shift, places);
    if (valueBytes === 4) radix.scatter<u64, u32>(keys, values, toKeys, toValues, start, end, shift, places);
    if (valueBytes === 8) radix.scatter<u64, u64>(keys, values, toKeys, toValues, start, end, shift, places);
  }
}

export function sortRange(
  bytes: u32,
  valueBytes: u32,
  a: usize,
  u: usize,
  b: usize,
  v: usize,
  start: u32,
  end: u32,
  bits: u32,
  table: usize,
  home: usize,
): void {
  if (bytes === 4) {
    if (valueBytes === 0) radix.sortRange<u32, u8>(a, u, b, v, start, end, bits, table, home);
    if (valueBytes === 4) radix.sortRange<u32, u32>(a, u, b, v, start, end, bits, table, home);
    if (valueBytes === 8) radix.sortRange<u32, u64>(a, u, b, v, start, end, bits, table, home);
  } else {
    if (valueBytes === 0) radix.sortRange<u64, u8>(a, u, b, v, start, end, bits, table, home);
    if (valueBytes === 4) radix.sortRange<u64, u32>(a, u, b, v, start, end, bits, table, home);
    if (valueBytes === 8) radix.sortRange<u64, u64>(a, u, b, v, start, end, bits, table, home);
  }
}

export function countWithPrefix(
  bytes: u32,
  keys: usize,
  start: u32,
  end: u32,
  low: u32,
  high: u32,
  shift: u32,
  counts: usize,
): void {
  if (bytes === 8) search.countWithPrefix<u64>(keys, start, end, join(low, high), shift, counts);
  else search.countWithPrefix<u32>(keys, start, end, low, shift, counts);
}

export function collect(
  bytes: u32,
  keys: usize,
  start: u32,
  end: u32,
  low: u32,
  high: u32,
  best: usize,
  indices: usize,
  state: usize,
): void {
  if (bytes === 8) search.collect<u64>(keys, start, end, join(low, high), best, indices, state);
  else search.collect<u32>(keys, start, end, low, best, indices, state);
}

export function findRuns(bytes: u32, keys: usize, start: u32, end: u32, offsets: usize, length: u32): u32 {
  return bytes === 8
    ? search.findRuns<u64>(keys, start, end, offsets, length)
    : search.findRuns<u32>(keys, start, end, offsets, length);
}

export function gather(
  bytes: u32,
  values: usize,
  valueCount: u32,
  indices: usize,
  result: usize,
  start: u32,
  end: u32,
): u32 {
  return bytes === 8
    ? search.gather<u64>(values, valueCount, indices, result, start, end)
    : search.gather<u32>(values, valueCount, indices, result, start, end);
}
