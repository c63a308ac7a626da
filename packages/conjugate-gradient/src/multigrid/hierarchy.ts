// Smoothed aggregation. Every level is scaled to a unit diagonal, so a Jacobi sweep is x += ω (r − A x).
import type { Pausable } from '@trefoil/core/internal';
import { arraysOf, diagonalOf, type Host } from '../host.js';
import { inverseOf } from './inverse.js';
import { buildRows, type Sparse, transposed, tripleProduct } from './sparse.js';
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

/** Gives this level, and the next one's matrix and smooth vector. */
function* coarsen(
  host: Host,
  matrix: Sparse,
  smoothVector: Float64Array,
  isFinest: boolean,
): Pausable<[Level, Sparse, Float64Array] | undefined> {
  const { loops } = host;
  const size = matrix.rowCount;
  const arrays = arraysOf(matrix);
  const [thresholds, founders, numbers] = [
    host.room.doubles(size),
    host.room.words(size),
    host.room.words(size),
  ];
  yield;
  loops.findThresholds(...arrays, thresholds, founders);
  yield;
  const count = loops.foundAggregates(...arrays, thresholds, founders);
  if (count === 0 || count > MAX_COARSE_SHARE * size) return undefined;
  yield;
  loops.joinFounders(...arrays, founders, numbers);
  const lengths = host.doubles(count);
  loops.measurePieces(size, numbers, smoothVector, count, lengths);
  yield;
  const eigenvalue = largestEigenvalue(host, matrix, smoothVector, isFinest);

  // Without smoothing, the product is always small enough.
  for (const omega of [PROLONGATOR_DAMPING / eigenvalue.likely, 0]) {
    const pieces = [...arrays.slice(1), thresholds, numbers, smoothVector, lengths, omega];
    // It cannot have more entries than this.
    const maxEntries = omega > 0 ? matrix.values.length + size : size;
    const prolongator = (yield* buildRows(host, {
      loop: 'smoothPieces',
      rowCount: size,
      columnCount: count,
      maxEntries,
      argumentsOf: ({ room }) => [...pieces, room.words(count)],
    })) as Sparse;
    yield;
    const restrictor = transposed(host, prolongator);
    const coarse = yield* tripleProduct(
      host,
      restrictor,
      matrix,
      prolongator,
      MAX_PRODUCTS_PER_ENTRY * matrix.values.length,
    );
    if (!coarse) continue;

    yield;
    const scales = diagonalOf(host, coarse);
    loops.invertRoots(count, scales, LEAST_DIAGONAL, scales);
    loops.scaleColumns(prolongator.values.length, prolongator.columns, prolongator.values, scales);
    loops.scaleRows(count, restrictor.rowOffsets, restrictor.values, scales);
    loops.scaleBothSides(...arraysOf(coarse), scales, 1, coarse.values);
    for (let i = 0; i < count; i++) lengths[i] /= scales[i] || 1;
    return [{ matrix, omega: SWEEP_DAMPING / eigenvalue.safe, prolongator, restrictor }, coarse, lengths];
  }
  return undefined;
}

/** `finest` has a unit diagonal. `smoothVector` is what a constant was before that scaling. */
export function* buildHierarchy(host: Host, finest: Sparse, smoothVector: Float64Array): Pausable<Hierarchy> {
  const levels: Level[] = [];
  let [matrix, vector] = [finest, smoothVector];
  while (matrix.rowCount > MAX_INVERTED_SIZE) {
    const next = yield* coarsen(host, matrix, vector, levels.length === 0);
    if (!next) return { levels, bottom: identity(matrix.rowCount) };
    levels.push(next[0]);
    [, matrix, vector] = next;
  }
  return { levels, bottom: inverseOf(matrix) };
}
