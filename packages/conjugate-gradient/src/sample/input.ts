import { type CsrMatrix, createRand, F32_ROUNDOFF, gamma } from '@trefoil/core';

export const DEFAULT_SIZE: number = 2 ** 20;
/** Of the updated residual's norm, not relative to b's. */
export const TOLERANCE = 1e-5;
/** CUDA allows 10,000. At a condition number of 13/8, each gains a factor of 8, so needing this many is a fault. */
export const MAX_ITERATIONS = 16;

/** Tridiagonal, with a diagonal from 10 to 11 and the rest from 0 to 1. b is all ones. */
export function createMatrix(size: number): CsrMatrix {
  const rand = createRand();
  const draw = (): number => Math.fround(rand()) / 2 ** 31;
  const [rowOffsets, columns] = [new Uint32Array(size + 1), new Uint32Array(3 * size - 2)];
  const values = new Float32Array(columns.length);
  for (let row = 0, k = 0; row < size; rowOffsets[++row] = k) {
    if (row > 0) {
      columns[k] = row - 1;
      values[k] = values[k - 1];
      k++;
    }
    columns[k] = row;
    values[k++] = draw() + 10;
    if (row + 1 === size) continue;
    columns[k] = row + 1;
    values[k++] = draw();
  }
  return { rowCount: size, columnCount: size, rowOffsets, columns, values };
}

/**
 * The largest |Ax − b|, and the most that it may be: the tolerance, plus what f32 lets the updated residual drift in a row.
 * A step rounds x once and its own row of the product five times, on terms of at most 13 × 1/8, as no iterate exceeds 1/8.
 */
export function errorOf(
  { rowOffsets, columns, values }: CsrMatrix,
  x: ArrayLike<number>,
  iterations: number,
): { error: number; allowed: number } {
  let error = 0;
  for (let row = 0; row < x.length; row++) {
    let sum = -1;
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) sum += values[k] * x[columns[k]];
    error = Math.max(error, Math.abs(sum));
  }
  return { error, allowed: TOLERANCE + gamma(6 * iterations, F32_ROUNDOFF) * (13 / 8) };
}
