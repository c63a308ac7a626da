import { elementTypeOf } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import * as loops from './loops/vectors.js';
import type { Vector } from './types.js';

/** As f64, which is the vector itself if it is that already. */
export function checkVector(name: string, vector: Vector, length: number): Float64Array {
  if (!Array.isArray(vector)) elementTypeOf(vector, name);
  if (vector.length !== length)
    throw invalidArgument(`the length of ${name}`, vector.length, `the matrix's, ${length}`);
  // A finite sum of squares clears all at once, in a loop that sees only one class of array.
  if (vector instanceof Float64Array && Number.isFinite(dot(vector, vector))) return vector;
  for (let i = 0; i < length; i++) {
    if (!Number.isFinite(vector[i])) throw invalidArgument(`${name}[${i}]`, vector[i], 'a finite number');
  }
  return vector instanceof Float64Array ? vector : new Float64Array(vector);
}

/** What is no array is left for `checkVector` to refuse. */
export function snapshot<Given extends Vector | undefined>(vector: Given): Given {
  if (Array.isArray(vector)) return [...vector] as Vector as Given;
  // A Buffer's own `slice` makes no copy, and a detached array's throws.
  const isFilled = ArrayBuffer.isView(vector) && vector.length > 0;
  return isFilled ? (Uint8Array.prototype.slice.call(vector) as Given) : vector;
}

export function dot(a: Float64Array, b: Float64Array): number {
  return loops.dot(0, a.length, a, b);
}

/** 1 for 0. Dividing by it rounds nothing. */
export function powerOfTwoBelow(magnitude: number): number {
  return magnitude === 0 ? 1 : 2 ** Math.min(1023, Math.floor(Math.log2(magnitude)));
}
