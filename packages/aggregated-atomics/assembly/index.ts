// The kernels. They take addresses and counts, allocate nothing, and keep no state.
import { findBins } from './bins';
import { takeExtrema } from './buckets';
import { filter } from './filter';

export { countKeys, findBadKey, scatterIndices } from './buckets';
export { prepareSwizzles } from './filter';

/** As ELEMENT_TYPES numbers them. */
const I32 = 0;
const U32 = 1;
const F32 = 2;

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
  if (type === I32) return filter<i32>(setup, values, mask, count, first, output);
  if (type === U32) return filter<u32>(setup, values, mask, count, first, output);
  if (type === F32) return filter<f32>(setup, values, mask, count, first, output);
  return filter<f64>(setup, values, mask, count, first, output);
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
  if (type === I32) takeExtrema<i32>(keys, values, count, extrema, wantsLargest, skipNaN);
  else if (type === U32) takeExtrema<u32>(keys, values, count, extrema, wantsLargest, skipNaN);
  else if (type === F32) takeExtrema<f32>(keys, values, count, extrema, wantsLargest, skipNaN);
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
  if (type === I32) findBins<i32>(values, count, edges, bins, keys);
  else if (type === U32) findBins<u32>(values, count, edges, bins, keys);
  else if (type === F32) findBins<f32>(values, count, edges, bins, keys);
  else findBins<f64>(values, count, edges, bins, keys);
}

export function copyBytes(target: usize, source: usize, length: usize): void {
  memory.copy(target, source, length);
}
