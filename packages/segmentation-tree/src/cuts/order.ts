// Sorting up to millions of edges, where one sort by a comparison function would take a second a megapixel.

const MAX_BUCKET_BITS = 21;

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
