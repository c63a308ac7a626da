import type { SortedCsrMatrix } from '@trefoil/core';

/** y = A x. */
export function multiply(
  { rowCount, rowOffsets, columns, values }: SortedCsrMatrix,
  x: Float64Array,
  y: Float64Array<ArrayBuffer> = new Float64Array(rowCount),
): Float64Array<ArrayBuffer> {
  for (let row = 0; row < rowCount; row++) {
    let sum = 0;
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) sum += values[k] * x[columns[k]];
    y[row] = sum;
  }
  return y;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function largest(vector: Float64Array): number {
  let most = 0;
  for (let i = 0; i < vector.length; i++) most = Math.max(most, Math.abs(vector[i]));
  return most;
}

/** Divides by the largest element first, so that no square overflows or vanishes. */
export function norm(vector: Float64Array): number {
  const unit = largest(vector) || 1;
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += (vector[i] / unit) * (vector[i] / unit);
  return unit * Math.sqrt(sum);
}
