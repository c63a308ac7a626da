// Sorting and selecting millions of edges, where one sort by a comparison function would take a second a megapixel.
import { createRand } from '@trefoil/core';

const MAX_BUCKET_BITS = 21;
/** Tells the distances of 8-bit pixels apart up to 16, which most are below. */
const MAX_STEP_BUCKET_BITS = 18;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** A word that never falls as the number rises. Adding 0 turns −0 into 0. */
function roughRank(value: number): number {
  float[0] = value + 0;
  return floatBits[0] ^ ((floatBits[0] >> 31) | 0x80000000);
}

function bucketStarts(keys: Float64Array, shift: number): Uint32Array {
  const starts = new Uint32Array(2 ** (32 - shift) + 1);
  for (let i = 0; i < keys.length; i++) starts[(roughRank(keys[i]) >>> shift) + 1]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  return starts;
}

/** The indices of `keys` in ascending order, and stably. Keys go into buckets, and most of an image's then hold one value. */
export function orderBy(keys: Float64Array): Uint32Array {
  const shift = Math.max(Math.clz32(keys.length | 1), 32 - MAX_BUCKET_BITS);
  const places = bucketStarts(keys, shift);
  const order = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) order[places[roughRank(keys[i]) >>> shift]++] = i;

  for (let bucket = 0, start = 0; start < keys.length; start = places[bucket++]) {
    let at = start + 1;
    while (at < places[bucket] && keys[order[at - 1]] <= keys[order[at]]) at++;
    if (at < places[bucket]) order.subarray(start, places[bucket]).sort((a, b) => keys[a] - keys[b] || a - b);
  }
  return order;
}

/** The distinct keys, ascending, given their order; and then `last`, if that is above them. */
export function distinctOf(keys: Float64Array, order: Uint32Array, last: number): Float64Array {
  const distinct = new Float64Array(keys.length + 1);
  let count = 0;
  for (let i = 0; i <= order.length; i++) {
    const key = i < order.length ? keys[order[i]] : last;
    if (count === 0 || key > distinct[count - 1]) distinct[count++] = key;
  }
  return distinct.subarray(0, count);
}

/** For each key, how many of the ascending `steps` are below it. A table of buckets leaves little to bisect. */
export function placesAmong(steps: Float64Array, keys: Float64Array): Uint32Array {
  const shift = Math.max(Math.clz32(keys.length | 1), 32 - MAX_STEP_BUCKET_BITS);
  const starts = bucketStarts(steps, shift);
  const places = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const bucket = roughRank(keys[i]) >>> shift;
    let low = starts[bucket];
    for (let high = starts[bucket + 1]; low < high; ) {
      const middle = (low + high) >> 1;
      if (steps[middle] < keys[i]) low = middle + 1;
      else high = middle;
    }
    places[i] = low;
  }
  return places;
}

/** The `count` last of `items` in a strict order, by quickselect. It rearranges them. */
export function lastOf(
  items: Uint32Array,
  count: number,
  compare: (a: number, b: number) => number,
): Uint32Array {
  const rand = createRand();
  const border = items.length - count;
  for (let [low, high] = [0, items.length - 1]; low < border && border <= high; ) {
    const pivot = items[low + (rand() % (high - low + 1))];
    let [left, right] = [low, high];
    while (left <= right) {
      while (compare(items[left], pivot) < 0) left++;
      while (compare(items[right], pivot) > 0) right--;
      if (left > right) break;
      const item = items[left];
      items[left++] = items[right];
      items[right--] = item;
    }
    if (border <= right) high = right;
    else low = left;
  }
  return items.subarray(border);
}
