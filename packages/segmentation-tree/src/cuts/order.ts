const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;

export function countUp(length: number): Uint32Array {
  const indices = new Uint32Array(length);
  for (let i = 0; i < length; i++) indices[i] = i;
  return indices;
}

/** Sorts `indices` by `words[2 × index + word]`, stably, with `spare` as room. Gives the two anew. */
function sortByWord(words: Uint32Array, word: number, [indices, spare]: Uint32Array[]): Uint32Array[] {
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Uint32Array(DIGITS + 1);
    for (let i = word; i < words.length; i += 2) starts[((words[i] >>> shift) % DIGITS) + 1]++;
    if (starts.includes(indices.length)) continue;
    for (let digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
    for (let i = 0; i < indices.length; i++)
      spare[starts[(words[2 * indices[i] + word] >>> shift) % DIGITS]++] = indices[i];
    [indices, spare] = [spare, indices];
  }
  return [indices, spare];
}

/**
 * The indices of `keys` in ascending order; equal ones stay as they are in `order`. It is a radix sort, since a
 * comparison function would take seconds for each megapixel.
 */
export function orderBy(keys: ArrayLike<number>, order: Uint32Array = countUp(keys.length)): Uint32Array {
  const floats = new Float64Array(keys.length);
  const words = new Uint32Array(floats.buffer);
  for (let i = 0; i < floats.length; i++) {
    // Turns −0 into 0, and the bits into an integer of the same order.
    floats[i] = keys[i] + 0;
    const sign = words[2 * i + 1] >> 31;
    words[2 * i] ^= sign;
    words[2 * i + 1] ^= sign | 0x80000000;
  }
  return sortByWord(words, 1, sortByWord(words, 0, [order.slice(), new Uint32Array(order.length)]))[0];
}
