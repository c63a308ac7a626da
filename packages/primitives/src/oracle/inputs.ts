// Arrays that sorts and scans get wrong: ties, bytes that never vary, the ends of each type, and sizes at a tile's edge.
import { ANY_ARRAYS } from '@trefoil/core';
import { boundarySizes, createRandom, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import type { AnyArray, KeyType } from '../types.js';

export const PATTERNS = [
  'any bits',
  'moderate',
  'few values',
  'landmarks',
  'one byte varies',
  'ascending',
  'descending',
  'equal',
] as const;
export type Pattern = (typeof PATTERNS)[number];

/** High words: zeros, the infinities and NaN of both signs and both widths, and the ends of the integers. */
const LANDMARKS = [0, 0x7f800000, 0x7ff00000, 0x7fc00000, 0x7ff80001, 0x7f7fffff, 0x7fefffff, 0x7fffffff, 1];

export function generateArray(type: KeyType, pattern: Pattern, count: number, seed: number): AnyArray {
  const [random, array] = [createRandom(seed), new ANY_ARRAYS[type](count) as AnyArray];
  const [words, size] = [new Uint32Array(array.buffer), array.BYTES_PER_ELEMENT / 4];
  const fill = (valueAt: (i: number) => number): AnyArray => {
    for (let i = 0; i < count; i++)
      array[i] = /[iu]64/.test(type) ? BigInt(Math.round(valueAt(i))) : valueAt(i);
    return array;
  };
  if (pattern === 'moderate') return fill(() => 1000 * random.normal() + 300);
  if (pattern === 'few values') return fill(() => random.below(5) - 2);
  if (pattern === 'ascending') return fill((i) => (i - count / 2) / 3);
  if (pattern === 'descending') return fill((i) => (count - i) / 3);
  if (pattern === 'equal') return fill(() => 7);

  const [byte, base] = [random.below(4 * size), [random.word(), random.word()]];
  for (let i = 0; i < words.length; i++) {
    const isHigh = i % size === size - 1;
    if (pattern === 'any bits') words[i] = random.word();
    else if (pattern === 'landmarks')
      words[i] = isHigh
        ? LANDMARKS[random.below(LANDMARKS.length)] ^ (random.below(2) << 31)
        : [0, 0, 1, -1][random.below(4)];
    else words[i] = base[i % size] ^ (i % size === byte >> 2 ? random.below(256) << (8 * (byte % 4)) : 0);
  }
  return array;
}

export function arrays(type: KeyType, least: number, most: number): fc.Arbitrary<AnyArray> {
  return fc
    .tuple(boundarySizes(least, most), fc.noBias(fc.constantFrom(...PATTERNS)), seeds())
    .map(([count, pattern, seed]) => generateArray(type, pattern, count, seed));
}
