// Every backend iterates on S A S, where S is diagonal. With S = diag(A)^−½ that is Jacobi preconditioning, at no
// cost per iteration; otherwise S is one power of two. Either way the entries are near 1, whatever A's scale.
import { type CsrMatrix, MAX_COUNT, type SortedCsrMatrix } from '@trefoil/core';
import { checkChoice, checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { checkMatrix, checkSquare, checkSymmetric, diagonalOf } from './check-matrix.js';
import { buildHierarchy, type Hierarchy } from './multigrid/hierarchy.js';
import { scaled } from './multigrid/sparse.js';
import { type Operator, PRECONDITIONERS, type Preconditioner, type SetupOptions } from './types.js';
import { checkVector, multiply, unitOf } from './vectors.js';

export type Multiply = (x: Float64Array, y: Float64Array) => void;

export interface System {
  size: number;
  preconditioner: Preconditioner;
  /** By A itself, for the true residual. */
  multiply: Multiply;
  /** S is `scaleUnit × scales`, and the largest of those is near 1. */
  scales: Float64Array;
  scaleUnit: number;
  /** In proportion to 1 / S, which turns a scaled residual back into a true one. Undefined if all are equal. */
  weights: Float64Array | undefined;
  /** S A S; undefined for a function. */
  matrix: SortedCsrMatrix | undefined;
  multiplyScaled: Multiply;
  hierarchy: Hierarchy | undefined;
  /** The preconditioner needs a positive diagonal, as every positive definite matrix has, and this one has none. */
  hasBadDiagonal: boolean;
}

type Scaling = Pick<System, 'scales' | 'scaleUnit' | 'weights' | 'hasBadDiagonal'>;

function uniformScaling(size: number, largestEntry: number): Scaling {
  const scaleUnit = 2 ** -Math.floor(Math.log2(largestEntry) / 2);
  return { scales: new Float64Array(size).fill(1), scaleUnit, weights: undefined, hasBadDiagonal: false };
}

function diagonalScaling(diagonal: Float64Array): Scaling {
  const size = diagonal.length;
  const scales = new Float64Array(size);
  let isUniform = true;
  for (let i = 0; i < size; i++) {
    if (!(diagonal[i] > 0)) return { ...uniformScaling(size, 1), hasBadDiagonal: true };
    scales[i] = 1 / Math.sqrt(diagonal[i]);
    isUniform &&= diagonal[i] === diagonal[0];
  }
  const scaleUnit = unitOf(scales);
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < size; i++) {
    scales[i] /= scaleUnit;
    if (scales[i] < least) least = scales[i];
  }
  return {
    scales,
    scaleUnit,
    weights: isUniform ? undefined : scales.map((scale) => least / scale),
    hasBadDiagonal: false,
  };
}

function systemOfMatrix(given: CsrMatrix, preconditioner: Preconditioner, copies: boolean): System {
  const original = checkMatrix(given, copies);
  checkSquare(original);
  const size = original.rowCount;
  const diagonal = diagonalOf(original);
  checkSymmetric(original, diagonal, given);

  const scaling =
    preconditioner === 'none' ? uniformScaling(size, unitOf(original.values)) : diagonalScaling(diagonal);
  const matrix = scaled(
    original,
    scaling.scales,
    scaling.scaleUnit,
    new Float64Array(original.values.length),
  );
  const usesMultigrid = preconditioner === 'amg' && !scaling.hasBadDiagonal;
  return {
    size,
    preconditioner,
    ...scaling,
    multiply: (x, y) => multiply(original, x, y),
    matrix,
    multiplyScaled: (x, y) => multiply(matrix, x, y),
    hierarchy: usesMultigrid ? buildHierarchy(matrix, scaling.weights ?? scaling.scales) : undefined,
  };
}

function systemOfOperator(operator: Operator, preconditioner: Preconditioner, options: SetupOptions): System {
  const size = checkInteger('size', options.size ?? options.diagonal?.length, 0, MAX_COUNT);
  if (preconditioner === 'amg' || (preconditioner === 'jacobi' && !options.diagonal)) {
    throw invalidArgument('preconditioner', preconditioner, 'none for a function, or jacobi with diagonal');
  }
  const diagonal = options.diagonal && checkVector('diagonal', options.diagonal, size);
  const scaling =
    diagonal && preconditioner === 'jacobi' ? diagonalScaling(diagonal) : uniformScaling(size, 1);
  const { scales, scaleUnit } = scaling;

  // The function gets a copy, so that it cannot change an iterate.
  const argument = new Float64Array(size);
  const call = (y: Float64Array): void => {
    const returned = operator(argument, y.fill(0));
    if (returned instanceof Promise)
      throw invalidArgument("the function's result", returned, 'ready when it returns');
    y.set(
      checkVector(
        "the function's result",
        typeof returned === 'object' ? (returned as Float64Array) : y,
        size,
      ),
    );
  };
  return {
    size,
    preconditioner,
    ...scaling,
    multiply(x, y) {
      argument.set(x);
      call(y);
    },
    matrix: undefined,
    multiplyScaled(x, y) {
      for (let i = 0; i < size; i++) argument[i] = x[i] * scales[i] * scaleUnit;
      call(y);
      for (let i = 0; i < size; i++) y[i] *= scales[i] * scaleUnit;
    },
    hierarchy: undefined,
  };
}

/** With `copies`, the caller may change the matrix's arrays afterwards. */
export function createSystem(matrix: CsrMatrix | Operator, options: SetupOptions, copies: boolean): System {
  checkOptionNames(options, ['preconditioner', 'diagonal', 'size']);
  const isFunction = typeof matrix === 'function';
  const usual = isFunction && !options.diagonal ? 'none' : 'jacobi';
  const preconditioner = checkChoice('preconditioner', options.preconditioner ?? usual, PRECONDITIONERS);
  return isFunction
    ? systemOfOperator(matrix, preconditioner, options)
    : systemOfMatrix(matrix, preconditioner, copies);
}
