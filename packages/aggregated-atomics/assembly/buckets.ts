// Kernels on keys. They scatter, which SIMD cannot, so only the check of the keys is vectorised.

function wordAt(words: usize, index: u32): usize {
  return words + ((<usize>index) << 2);
}

/** The index of the first key that is not below `bucketCount`, or else `count`. The others trust their keys. */
export function findBadKey(keys: usize, count: u32, bucketCount: u32): u32 {
  const highest = i32x4.splat(bucketCount - 1);
  let i: u32 = 0;
  for (; i + 16 <= count; i += 16) {
    const address = wordAt(keys, i);
    const first = i32x4.max_u(v128.load(address), v128.load(address, 16));
    const second = i32x4.max_u(v128.load(address, 32), v128.load(address, 48));
    if (v128.any_true(i32x4.gt_u(i32x4.max_u(first, second), highest))) break;
  }
  while (i < count && load<u32>(wordAt(keys, i)) < bucketCount) i++;
  return i;
}

function increment(counts: usize, slot: u32): void {
  store<u32>(wordAt(counts, slot), load<u32>(wordAt(counts, slot)) + 1);
}

/** Four neighbours use four tables, `stride` words apart, so that equal keys do not wait for each other's stores. */
export function countKeys(keys: usize, count: u32, counts: usize, stride: u32): void {
  const second = wordAt(counts, stride);
  const third = wordAt(second, stride);
  const fourth = wordAt(third, stride);
  let i: u32 = 0;
  for (; i + 4 <= count; i += 4) {
    const address = wordAt(keys, i);
    inline.always(increment(counts, load<u32>(address)));
    inline.always(increment(second, load<u32>(address, 4)));
    inline.always(increment(third, load<u32>(address, 8)));
    inline.always(increment(fourth, load<u32>(address, 12)));
  }
  for (; i < count; i++) increment(counts, load<u32>(wordAt(keys, i)));
}

/** `places` holds where each bucket's next index goes. */
export function scatterIndices(
  keys: usize,
  count: u32,
  firstIndex: u32,
  places: usize,
  indices: usize,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const cursor = wordAt(places, load<u32>(wordAt(keys, i)));
    const place = load<u32>(cursor);
    store<u32>(cursor, place + 1);
    store<u32>(wordAt(indices, place), firstIndex + i);
  }
}

/** WASM's `max` and `min` treat NaN and the zeros as JavaScript's do. Few values win, so most store nothing. */
export function takeExtrema<T>(
  keys: usize,
  values: usize,
  count: u32,
  extrema: usize,
  wantsLargest: bool,
  skipNaN: bool,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const slot = extrema + <usize>load<u32>(wordAt(keys, i)) * sizeof<T>();
    const value = load<T>(values + <usize>i * sizeof<T>());
    const best = load<T>(slot);
    if (wantsLargest ? value < best : value > best) continue;
    if (skipNaN && Number.isNaN(<f64>value)) continue;
    store<T>(slot, wantsLargest ? max<T>(best, value) : min<T>(best, value));
  }
}

/**
 * Adds to 8-byte `sums`, in f64 or wrapping. The high words of 64-bit integers go to `highs` too, from which the wraps
 * follow. `counts` is 0 if they are not wanted.
 */
export function addValues<T>(
  keys: usize,
  values: usize,
  count: u32,
  sums: usize,
  highs: usize,
  counts: usize,
  skipNaN: bool,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const key = load<u32>(wordAt(keys, i));
    const value = load<T>(values + <usize>i * sizeof<T>());
    const place = (<usize>key) << 3;
    if (isFloat<T>()) {
      if (skipNaN && F64.isNaN(<f64>value)) continue;
      store<f64>(sums + place, load<f64>(sums + place) + <f64>value);
    } else {
      store<i64>(sums + place, load<i64>(sums + place) + <i64>value);
      if (sizeof<T>() === 8) store<i64>(highs + place, load<i64>(highs + place) + <i64>(value >> 32));
    }
    if (counts !== 0) inline.always(increment(counts, key));
  }
}
