import { elementTypeOf, type SortedCsrMatrix } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import type { Vector } from './types.js';

/** As f64, which is the vector itself if it is that already. */
export function checkVector(name: string, vector: Vector, length: number): Float64Array {
  if (!Array.isArray(vector)) elementTypeOf(vector, name);
  if (vector.length !== length)
    throw invalidArgument(`the length of ${name}`, vector.length, `the matrix's, ${length}`);
  for (let i = 0; i < length; i++) {
    if (!Number.isFinite(vector[i])) throw invalidArgument(`${name}[${i}]`, vector[i], 'a finite number');
  }
  return vector instanceof Float64Array ? vector : new Float64Array(vector);
}

/** y = A x, by plain loops. */
export function multiply(
  { rowCount, rowOffsets, columns, values }: SortedCsrMatrix,
  x: Float64Array,
  y: Float64Array,
): Float64Array {
  for (let row = 0; row < rowCount; row++) {
    let sum = 0;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) sum += values[k] * x[columns[k]];
    y[row] = sum;
  }
  return y;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The power of two at or just below the largest magnitude; 1 for zeros. Dividing by it rounds nothing. NaN is passed over. */
export function unitOf(vector: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) {
    const magnitude = Math.abs(vector[i]);
    if (magnitude > largest) largest = magnitude;
  }
  return largest === 0 ? 1 : 2 ** Math.min(1023, Math.floor(Math.log2(largest)));
}

/** A norm is `unit × inUnits`, since the product, or the squares of the elements, may not fit an f64. */
export interface Norm {
  unit: number;
  inUnits: number;
}

export function normOf(vector: Float64Array): Norm {
  const unit = unitOf(vector);
  let sum = 0;
  for (let i = 0; i < vector.length; i++) {
    const scaled = vector[i] / unit;
    sum += scaled * scaled;
  }
  return { unit, inUnits: Math.sqrt(sum) };
}

/** The norm of `vector` times `weights`, element by element. */
export function weightedNorm(vector: Float64Array, weights: Float64Array | undefined): number {
  if (!weights) return Math.sqrt(dot(vector, vector));
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += (vector[i] * weights[i]) ** 2;
  return Math.sqrt(sum);
}
