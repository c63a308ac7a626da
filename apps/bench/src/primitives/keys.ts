import type { NumericArray } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';

type Judge = (got: ArrayLike<number>) => Failure[];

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

function judgeEach(length: number, isRight: (got: ArrayLike<number>, i: number) => boolean): Judge {
  return (got) => {
    if (got.length !== length) return [{ message: `it has ${got.length} elements, not ${length}` }];
    for (let i = 0; i < length; i++) if (!isRight(got, i)) return [{ message: `element ${i} is wrong` }];
    return [];
  };
}

export function judgeEqual(wanted: NumericArray): Judge {
  return judgeEach(wanted.length, (got, i) => got[i] === wanted[i]);
}

/** They must ascend, and each be one of the keys. That is far quicker to check than to sort them. */
export function judgeSorted(keys: Uint32Array): Judge {
  const isKey = new Uint8Array(2 ** 29);
  for (let i = 0; i < keys.length; i++) isKey[keys[i] >>> 3] |= 1 << (keys[i] & 7);
  return judgeEach(
    keys.length,
    (got, i) => (i === 0 || got[i] > got[i - 1]) && (isKey[got[i] >>> 3] & (1 << (got[i] & 7))) > 0,
  );
}

/** Of the indices that sort the keys. */
export function judgeOrder(keys: Uint32Array): Judge {
  return judgeEach(keys.length, (got, i) => keys[got[i]] > (i === 0 ? -1 : keys[got[i - 1]]));
}
