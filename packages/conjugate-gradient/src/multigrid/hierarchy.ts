// Smoothed aggregation. Every level is scaled to a unit diagonal, so a Jacobi sweep is x += ω (r − A x).
import { diagonalOf } from '../check-matrix.js';
import { aggregate } from './aggregate.js';
import { inverseOf } from './inverse.js';
import { prolongatorOf, tentative } from './prolongator.js';
import { type Sparse, scaled, transposed, tripleProduct } from './sparse.js';
import { largestEigenvalue } from './spectrum.js';

export interface Level {
  matrix: Sparse;
  /** Of its sweeps. Below 2 over the largest eigenvalue, which makes the cycle positive definite. */
  omega: number;
  /** From the next level to this one, and its transpose. */
  prolongator: Sparse;
  restrictor: Sparse;
}

export interface Hierarchy {
  levels: Level[];
  /** Solves the level below the last: its inverse, or the identity where it is large and will not coarsen. */
  bottom: Sparse;
}

const MAX_INVERTED_SIZE = 100;
/** A level must have at most this share of the unknowns above it. */
const MAX_COARSE_SHARE = 0.8;
/** Over the largest eigenvalue. */
const SWEEP_DAMPING = 1.6;
const PROLONGATOR_DAMPING = 4 / 3;
/** A mesh takes 5 to 12. Around a graph's hubs, smoothing would link everything to everything. */
const MAX_PRODUCTS_PER_ENTRY = 24;
/** An aggregate whose diagonal is below this is a whole singular component, and gets no correction. */
const LEAST_DIAGONAL = 1e-13;

function identity(size: number): Sparse {
  const rowOffsets = new Uint32Array(size + 1).map((_, row) => row);
  return {
    rowCount: size,
    columnCount: size,
    rowOffsets,
    columns: rowOffsets.subarray(0, size),
    values: new Float64Array(size).fill(1),
  };
}

function coarsen(matrix: Sparse, smoothVector: Float64Array): [Level, Sparse, Float64Array] | undefined {
  const aggregates = aggregate(matrix);
  if (aggregates.count === 0 || aggregates.count > MAX_COARSE_SHARE * matrix.rowCount) return undefined;
  const eigenvalue = largestEigenvalue(matrix, smoothVector);
  const pieces = tentative(aggregates, smoothVector);

  // Without smoothing, the product is always small enough.
  for (const omega of [PROLONGATOR_DAMPING / eigenvalue, 0]) {
    const prolongator = prolongatorOf(matrix, aggregates, pieces, omega);
    const restrictor = transposed(prolongator);
    const coarse = tripleProduct(
      restrictor,
      matrix,
      prolongator,
      MAX_PRODUCTS_PER_ENTRY * matrix.values.length,
    );
    if (!coarse) continue;

    const scales = diagonalOf(coarse).map((entry) => (entry > LEAST_DIAGONAL ? 1 / Math.sqrt(entry) : 0));
    scaleTransfers(prolongator, restrictor, scales);
    return [
      { matrix, omega: SWEEP_DAMPING / eigenvalue, prolongator, restrictor },
      scaled(coarse, scales, 1, coarse.values),
      pieces.lengths.map((length, i) => length / (scales[i] || 1)),
    ];
  }
  return undefined;
}

function scaleTransfers({ columns, values }: Sparse, restrictor: Sparse, scales: Float64Array): void {
  for (let k = 0; k < values.length; k++) values[k] *= scales[columns[k]];
  const { rowOffsets, values: mirrored } = restrictor;
  for (let row = 0; row < scales.length; row++) {
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) mirrored[k] *= scales[row];
  }
}

/** `finest` has a unit diagonal. `smoothVector` is what a constant was before that scaling. */
export function buildHierarchy(finest: Sparse, smoothVector: Float64Array): Hierarchy {
  const levels: Level[] = [];
  let [matrix, vector] = [finest, smoothVector];
  while (matrix.rowCount > MAX_INVERTED_SIZE) {
    const next = coarsen(matrix, vector);
    if (!next) return { levels, bottom: identity(matrix.rowCount) };
    levels.push(next[0]);
    [, matrix, vector] = next;
  }
  return { levels, bottom: inverseOf(matrix) };
}
