// Bins for 64-bit integers, which the library's histogram does not take.
import { type BigIntArray, isBigIntArray, type NumericArray } from '@trefoil/core';
import type { FileArray } from '../files/data-file.js';

export interface IntegerBins {
  /** The least integer of each bin, and the greatest of the last. */
  edges: bigint[];
  /** Each value's bin: the number of bins for the upper edge itself, and −1 outside. */
  keysOf(values: BigIntArray): Int32Array;
}

/** Nothing if the range lies within ±2^53. There f64 serves, since rounding leaves a larger value outside it. */
export function integerBinsOf(
  [low, high]: ArrayLike<number | bigint> & Iterable<number | bigint>,
  count: number,
): IntegerBins | undefined {
  if (!(low <= -(2 ** 53) || high >= 2 ** 53)) return undefined;
  const bins = BigInt(count);
  const first = BigInt(typeof low === 'number' ? Math.ceil(low) : low);
  const last = BigInt(typeof high === 'number' ? Math.floor(high) : high);
  // As in NumPy, one value falls in the middle bin.
  const [start, span] = first === last ? [first - bins / 2n, bins] : [first, last - first];
  return {
    edges: Array.from({ length: count + 1 }, (_, bin) => start + (BigInt(bin) * span + bins - 1n) / bins),
    keysOf: (values) =>
      new Int32Array(values.length).map((_, i) => {
        const value = values[i];
        return value < first || value > last ? -1 : Number(((value - start) * bins) / span);
      }),
  };
}

/** 64-bit integers are rounded to f64, from their two words, which is many times quicker than from bigints. */
export function asNumbers(data: FileArray): NumericArray {
  if (!isBigIntArray(data)) return data;
  const words = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  const isSigned = data instanceof BigInt64Array;
  const values = new Float64Array(data.length);
  for (let i = 0; i < values.length; i++)
    values[i] = (isSigned ? words[2 * i + 1] : words[2 * i + 1] >>> 0) * 2 ** 32 + (words[2 * i] >>> 0);
  return values;
}
