import type { NumericArray } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';

/** By xorshift, which repeats no word, so one order alone is right. */
export function distinctKeys(count: number): Uint32Array {
  const keys = new Uint32Array(count);
  for (let i = 0, state = 1; i < count; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    keys[i] = state ^= state << 5;
  }
  return keys;
}

export function judgeEqual(wanted: NumericArray): (got: ArrayLike<number>) => Failure[] {
  return (got) =>
    got.length === wanted.length && wanted.every((own, i) => own === got[i])
      ? []
      : [{ message: 'the result is wrong' }];
}
