// Kernels that look at a vector of orders at a time, and at its elements only if one of them matters.
import { areAbove, splat } from './orders';

function lanes<U>(): u32 {
  return 16 / sizeof<U>();
}

function areEqual<U>(a: v128, b: v128): v128 {
  return sizeof<U>() === 8 ? i64x2.eq(a, b) : i32x4.eq(a, b);
}

/** Counts the byte at `shift` of the keys whose higher bytes are those of `prefix`. */
export function countWithPrefix<U>(
  keys: usize,
  start: u32,
  end: u32,
  prefix: U,
  shift: u32,
  counts: usize,
): void {
  memory.fill(counts, 0, 1024);
  const known = <U>(~(<u64>255) << shift);
  for (let first = start; first < end; first += lanes<U>()) {
    const prefixes = v128.and(v128.load(keys + first * sizeof<U>()), splat<U>(known));
    if (!v128.any_true(areEqual<U>(prefixes, splat<U>(prefix)))) continue;
    for (let i = first; i < min(first + lanes<U>(), end); i++) {
      const key = load<U>(keys + i * sizeof<U>());
      const cell = counts + 4 * <usize>((key >> <U>shift) & 255);
      store<u32>(cell, load<u32>(cell) + <u32>((key & known) === prefix));
    }
  }
}

/** Appends the keys below `last`, and the first of those equal to it. `state` has how many are kept, and how many ties may be. */
export function collect<U>(
  keys: usize,
  start: u32,
  end: u32,
  last: U,
  best: usize,
  indices: usize,
  state: usize,
): void {
  let length = load<u32>(state);
  let ties = load<u32>(state, 4);
  for (let first = start; first < end; first += lanes<U>()) {
    if (i32x4.all_true(areAbove<U>(v128.load(keys + first * sizeof<U>()), splat<U>(last)))) continue;
    for (let i = first; i < min(first + lanes<U>(), end); i++) {
      const key = load<U>(keys + i * sizeof<U>());
      if (key > last || (key === last && ties === 0)) continue;
      ties -= <u32>(key === last);
      store<U>(best + length * sizeof<U>(), key);
      store<u32>(indices + 4 * length++, i);
    }
  }
  store<u32>(state, length);
  store<u32>(state, ties, 4);
}

/** Appends the index of each key from `start`, which is at least 1, that differs from the one before. Gives the new length. */
export function findRuns<U>(keys: usize, start: u32, end: u32, offsets: usize, length: u32): u32 {
  for (let first = start; first < end; first += lanes<U>()) {
    const at = keys + first * sizeof<U>();
    const equal = areEqual<U>(v128.load(at), v128.load(at - sizeof<U>()));
    const bits = sizeof<U>() === 8 ? i64x2.bitmask(equal) : i32x4.bitmask(equal);
    for (let starts = ~bits & ((1 << min(lanes<U>(), end - first)) - 1); starts !== 0; starts &= starts - 1) {
      store<u32>(offsets + 4 * length++, first + ctz(starts));
    }
  }
  return length;
}

/** Gives the place of the first index that is out of range, or `end`. */
export function gather<U>(
  values: usize,
  valueCount: u32,
  indices: usize,
  result: usize,
  start: u32,
  end: u32,
): u32 {
  let good = start;
  while (
    good + 4 <= end &&
    i32x4.all_true(i32x4.lt_u(v128.load(indices + 4 * good), i32x4.splat(valueCount)))
  )
    good += 4;
  while (good < end && load<u32>(indices + 4 * good) < valueCount) good++;
  for (let i = start; i < good; i++) {
    store<U>(result + i * sizeof<U>(), load<U>(values + load<u32>(indices + 4 * i) * sizeof<U>()));
  }
  return good;
}
