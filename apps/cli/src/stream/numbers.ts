// A chunk's elements for the jobs that take no 64-bit integers.
import { type NumericArray, TrefoilError } from '@trefoil/core';
import type { FileArray } from '../files/data-file.js';
import type { Place } from './array-file.js';

type Wide = BigInt64Array | BigUint64Array;

function isWide(data: FileArray): data is Wide {
  return data instanceof BigInt64Array || data instanceof BigUint64Array;
}

export function isFloat(values: FileArray): values is Float32Array | Float64Array {
  return values instanceof Float32Array || values instanceof Float64Array;
}

/** 64-bit integers become f64, or an error if that would change one. */
export function asNumbers(data: FileArray, { indexOf }: Place): NumericArray {
  if (!isWide(data)) return data;
  const words = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  const isSigned = data instanceof BigInt64Array;
  const values = new Float64Array(data.length);
  for (let i = 0; i < values.length; i++) {
    const low = words[2 * i] >>> 0;
    const high = (isSigned ? words[2 * i + 1] : words[2 * i + 1] >>> 0) * 2 ** 32;
    values[i] = high + low;
    if (values[i] - high === low) continue;
    throw new TrefoilError(
      'lossy-conversion',
      `the element at index ${indexOf(i)} is ${data[i]}, but float64 cannot hold it exactly; this command computes in f64, so in NumPy subtract an offset or save array.astype('float64')`,
    );
  }
  return values;
}

export function countNaN(values: FileArray): number {
  if (!isFloat(values)) return 0;
  let count = 0;
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) count++;
  return count;
}
