// The largest eigenvalue of a symmetric matrix with a unit diagonal, which is at least 1.
import { createRand } from '@trefoil/core';
import { dot, multiply } from '../vectors.js';
import type { Sparse } from './sparse.js';

/** Enough to bring out an eigenvalue a fifth above the rest, from a start that holds 1e-4 of its vector. */
const LANCZOS_STEPS = 10;
/** Lanczos comes from below. */
const MARGIN = 1.05;
/** What a mesh's Laplacian has, and nearly reaches. */
const TIGHT_BOUND = 2.001;

/** Gershgorin's bound, after a similarity transform by a positive vector. */
function upperBound({ rowCount, rowOffsets, columns, values }: Sparse, positive: Float64Array): number {
  let bound = 1;
  for (let row = 0; row < rowCount; row++) {
    let sum = 0;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++)
      sum += Math.abs(values[k]) * positive[columns[k]];
    if (sum > bound * positive[row]) bound = sum / positive[row];
  }
  return bound;
}

/** By bisection: x is above every eigenvalue if x I − T has only positive pivots. */
function largestOfTridiagonal(diagonal: readonly number[], beside: readonly number[]): number {
  let [low, high] = [1, 1 + Math.max(...diagonal) + 2 * Math.max(...beside)];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    let pivot = 1;
    for (let i = 0; i < diagonal.length && pivot > 0; i++)
      pivot = middle - diagonal[i] - beside[i] ** 2 / pivot;
    if (pivot > 0) high = middle;
    else low = middle;
  }
  return high;
}

function lanczos(matrix: Sparse): number {
  const size = matrix.rowCount;
  const rand = createRand();
  let [previous, current] = [new Float64Array(size), new Float64Array(size)];
  const product = new Float64Array(size);
  for (let i = 0; i < size; i++) current[i] = rand() / 2 ** 30 - 1;
  const [diagonal, beside]: number[][] = [[], []];
  for (let length = Math.sqrt(dot(current, current)); diagonal.length < LANCZOS_STEPS && length > 1e-8; ) {
    for (let i = 0; i < size; i++) current[i] /= length;
    const alpha = dot(multiply(matrix, current, product), current);
    const beta = diagonal.length === 0 ? 0 : length;
    for (let i = 0; i < size; i++) previous[i] = product[i] - alpha * current[i] - beta * previous[i];
    diagonal.push(alpha);
    beside.push(beta);
    [previous, current] = [current, previous];
    length = Math.sqrt(dot(current, current));
  }
  return largestOfTridiagonal(diagonal, beside);
}

export function largestEigenvalue(matrix: Sparse, positive: Float64Array): number {
  const bound = upperBound(matrix, positive);
  return bound <= TIGHT_BOUND ? bound : Math.min(bound, MARGIN * lanczos(matrix));
}
