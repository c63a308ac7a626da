import type { Sparse } from './sparse.js';

/** A pivot below this, on a unit diagonal, is rounding error. */
const LEAST_PIVOT = 1e-12;

/**
 * The inverse of a small matrix, as L⁻ᵀ L⁻¹ of its Cholesky factor. An unknown with no positive pivot gets a 1 and no
 * links, so the result is positive definite even for a singular matrix, such as a graph's Laplacian.
 */
export function inverseOf({ rowCount: size, rowOffsets, columns, values }: Sparse): Sparse {
  const factor = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) factor[row * size + columns[k]] = values[k];
  }
  const rowProduct = (matrix: Float64Array, i: number, j: number, start: number, end: number): number => {
    let sum = 0;
    for (let k = start; k < end; k++) sum += matrix[i * size + k] * matrix[j * size + k];
    return sum;
  };
  for (let j = 0; j < size; j++) {
    const pivot = factor[j * size + j] - rowProduct(factor, j, j, 0, j);
    const isSound = pivot > LEAST_PIVOT;
    if (!isSound) factor.fill(0, j * size, j * size + j);
    factor[j * size + j] = isSound ? Math.sqrt(pivot) : 1;
    for (let i = j + 1; i < size; i++) {
      factor[i * size + j] = isSound
        ? (factor[i * size + j] - rowProduct(factor, i, j, 0, j)) / factor[j * size + j]
        : 0;
    }
  }

  // Row j of this is column j of L⁻¹.
  const solved = new Float64Array(size * size);
  for (let j = 0; j < size; j++) {
    for (let i = j; i < size; i++) {
      let sum = Number(i === j);
      for (let k = j; k < i; k++) sum -= factor[i * size + k] * solved[j * size + k];
      solved[j * size + i] = sum / factor[i * size + i];
    }
  }
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++)
      inverse[i * size + j] = inverse[j * size + i] = rowProduct(solved, i, j, i, size);
  }
  return {
    rowCount: size,
    columnCount: size,
    rowOffsets: new Uint32Array(size + 1).map((_, row) => row * size),
    columns: new Uint32Array(size * size).map((_, k) => k % size),
    values: inverse,
  };
}
