// Sorting and selecting millions of edges, where one sort by a comparison function would take a second a megapixel.
import { createRand } from '@trefoil/core';

const MAX_BUCKET_BITS = 21;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** A word that never falls as the number rises. Adding 0 turns −0 into 0. */
function roughRank(value: number): number {
  float[0] = value + 0;
  return floatBits[0] ^ ((floatBits[0] >> 31) | 0x80000000);
}

/** The indices of `keys` in ascending order, and stably. Keys go into buckets, and most of an image's then hold one value. */
export function orderBy(keys: Float64Array): Uint32Array {
  const shift = Math.max(Math.clz32(keys.length | 1), 32 - MAX_BUCKET_BITS);
  const places = new Uint32Array(2 ** (32 - shift) + 1);
  for (let i = 0; i < keys.length; i++) places[(roughRank(keys[i]) >>> shift) + 1]++;
  for (let bucket = 1; bucket < places.length; bucket++) places[bucket] += places[bucket - 1];
  const order = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) order[places[roughRank(keys[i]) >>> shift]++] = i;

  for (let bucket = 0, start = 0; start < keys.length; start = places[bucket++]) {
    let at = start + 1;
    while (at < places[bucket] && keys[order[at - 1]] <= keys[order[at]]) at++;
    if (at < places[bucket]) order.subarray(start, places[bucket]).sort((a, b) => keys[a] - keys[b] || a - b);
  }
  return order;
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
