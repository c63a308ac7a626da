// The kernels. They take addresses and counts, allocate nothing, and keep no state.
import { findBins } from './bins';
import { addValues, takeExtrema } from './buckets';
import { filter, narrowMask } from './filter';

export { countKeys, findBadKey, scatterIndices } from './buckets';
export { prepareSwizzles } from './filter';

/** As ANY_TYPES numbers them. */
const TYPE_I32 = 0;
const TYPE_U32 = 1;
const TYPE_F32 = 2;
const TYPE_F64 = 3;
const TYPE_I64 = 4;

export function filterPiece(
  type: i32,
  setup: usize,
  values: usize,
  mask: usize,
  count: u32,
  firstIndex: f64,
  output: usize,
): usize {
  const first = <i64>firstIndex;
  if (type === TYPE_I32) return filter<i32>(setup, values, mask, count, first, output);
  if (type === TYPE_U32) return filter<u32>(setup, values, mask, count, first, output);
  if (type === TYPE_F32) return filter<f32>(setup, values, mask, count, first, output);
  if (type === TYPE_F64) return filter<f64>(setup, values, mask, count, first, output);
  if (type === TYPE_I64) return filter<i64>(setup, values, mask, count, first, output);
  return filter<u64>(setup, values, mask, count, first, output);
}

export function maskPiece(type: i32, orders: usize, values: usize, count: u32, mask: usize): void {
  if (type === TYPE_I32) narrowMask<i32>(orders, values, count, mask);
  else if (type === TYPE_U32) narrowMask<u32>(orders, values, count, mask);
  else if (type === TYPE_F32) narrowMask<f32>(orders, values, count, mask);
  else if (type === TYPE_F64) narrowMask<f64>(orders, values, count, mask);
  else if (type === TYPE_I64) narrowMask<i64>(orders, values, count, mask);
  else narrowMask<u64>(orders, values, count, mask);
}

export function sumsOfPiece(
  type: i32,
  keys: usize,
  values: usize,
  count: u32,
  sums: usize,
  highs: usize,
  counts: usize,
  skipNaN: bool,
): void {
  if (type === TYPE_I32) addValues<i32>(keys, values, count, sums, highs, counts, skipNaN);
  else if (type === TYPE_U32) addValues<u32>(keys, values, count, sums, highs, counts, skipNaN);
  else if (type === TYPE_F32) addValues<f32>(keys, values, count, sums, highs, counts, skipNaN);
  else if (type === TYPE_F64) addValues<f64>(keys, values, count, sums, highs, counts, skipNaN);
  else if (type === TYPE_I64) addValues<i64>(keys, values, count, sums, highs, counts, skipNaN);
  else addValues<u64>(keys, values, count, sums, highs, counts, skipNaN);
}

export function extremaOfPiece(
  type: i32,
  keys: usize,
  values: usize,
  count: u32,
  extrema: usize,
  wantsLargest: bool,
  skipNaN: bool,
): void {
  if (type === TYPE_I32) takeExtrema<i32>(keys, values, count, extrema, wantsLargest, skipNaN);
  else if (type === TYPE_U32) takeExtrema<u32>(keys, values, count, extrema, wantsLargest, skipNaN);
  else if (type === TYPE_F32) takeExtrema<f32>(keys, values, count, extrema, wantsLargest, skipNaN);
  else takeExtrema<f64>(keys, values, count, extrema, wantsLargest, skipNaN);
}

export function binsOfPiece(
  type: i32,
  values: usize,
  count: u32,
  edges: usize,
  bins: u32,
  keys: usize,
): void {
  if (type === TYPE_I32) findBins<i32>(values, count, edges, bins, keys);
  else if (type === TYPE_U32) findBins<u32>(values, count, edges, bins, keys);
  else if (type === TYPE_F32) findBins<f32>(values, count, edges, bins, keys);
  else findBins<f64>(values, count, edges, bins, keys);
}

export function copyBytes(target: usize, source: usize, length: usize): void {
  memory.copy(target, source, length);
}
