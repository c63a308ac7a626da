// Every backend iterates on S A S, where S is diagonal. With S = diag(A)^−½ that is Jacobi preconditioning, at no
// cost per iteration; otherwise S is one power of two, but for huge rows. Either way the entries are near 1.
import type { CsrMatrix, SortedCsrMatrix } from '@trefoil/core';
import {
  checkChoice,
  checkInteger,
  checkStillThere,
  invalidArgument,
  MAX_ROWS,
  type Pausable,
  runNow,
} from '@trefoil/core/internal';
import { checkMatrix, checkSquare, checkSymmetric } from './check-matrix.js';
import { arraysOf, diagonalOf, type Host, PLAIN_HOST } from './host.js';
import { buildHierarchy, type Hierarchy } from './multigrid/hierarchy.js';
import { checkSolverNames } from './names.js';
import { type Operator, PRECONDITIONERS, type Preconditioner, type SetupOptions } from './types.js';
import { hugeRowSizes, probeUnevenness, type Unevenness, unevennessOf } from './uneven.js';
import { checkVector, powerOfTwoBelow } from './vectors.js';

export type Multiply = (x: Float64Array, y: Float64Array) => void;

export interface System {
  host: Host;
  size: number;
  preconditioner: Preconditioner;
  /** r = b − A x, by A itself. Gives r·r. */
  residual(x: Float64Array, b: Float64Array, r: Float64Array): number;
  /** S is `scaleUnit × scales`, and the largest of those is near 1. */
  scales: Float64Array;
  scaleUnit: number;
  /** In proportion to 1 / S, which turns a scaled residual back into a true one. Undefined if all are equal. */
  weights: Float64Array | undefined;
  /** S A S; undefined for a function. */
  matrix: SortedCsrMatrix | undefined;
  multiplyScaled: Multiply;
  hierarchy: Hierarchy | undefined;
  /** It may call a function, so it is not asked before a solve. */
  unevenness(): Unevenness | undefined;
  /** The preconditioner needs a positive diagonal, as every positive definite matrix has, and this one has none. */
  hasBadDiagonal: boolean;
}

type Scaling = Pick<System, 'scales' | 'scaleUnit' | 'weights' | 'hasBadDiagonal'>;

function uniformScaling(host: Host, size: number, largestEntry = 1): Scaling {
  const scaleUnit = 1 / powerOfTwoBelow(Math.sqrt(largestEntry));
  return { scales: host.doubles(size).fill(1), scaleUnit, weights: undefined, hasBadDiagonal: false };
}

/** The diagonal's array becomes the scales. */
function diagonalScaling(host: Host, scales: Float64Array): Scaling {
  const size = scales.length;
  const least = host.loops.invertRoots(size, scales, 0);
  if (least === 0) return { ...uniformScaling(host, size), hasBadDiagonal: size > 0 };
  const largest = host.loops.largestMagnitude(size, scales);
  const weights = least === largest ? undefined : host.doubles(size);
  if (weights) for (let i = 0; i < size; i++) weights[i] = least / scales[i];
  const scaleUnit = powerOfTwoBelow(largest);
  host.loops.mix(size, 0, scales, 1 / scaleUnit, scales);
  return { scales, scaleUnit, weights, hasBadDiagonal: false };
}

/** A row of zeros, as a graph's isolated vertex has, takes any scale. */
function fillEmptyRows({ rowOffsets, values }: SortedCsrMatrix, diagonal: Float64Array): Float64Array {
  const usual = diagonal.find((entry) => entry > 0) ?? 0;
  for (let row = diagonal.indexOf(0); row >= 0; row = diagonal.indexOf(0, row + 1)) {
    if (values.subarray(rowOffsets[row], rowOffsets[row + 1]).every((value) => value === 0))
      diagonal[row] = usual;
  }
  return diagonal;
}

function* systemOfMatrix(host: Host, given: CsrMatrix, preconditioner: Preconditioner): Pausable<System> {
  const { loops } = host;
  checkSquare(given);
  const original = checkMatrix(given, host);
  const { rowCount: size, values } = original;
  yield;
  const diagonal = diagonalOf(host, original);
  checkSymmetric(host, original, diagonal, given);
  yield;

  const uneven = unevennessOf(host, fillEmptyRows(original, diagonal), original);
  let scaling: Scaling;
  if (preconditioner !== 'none') scaling = diagonalScaling(host, diagonal);
  else if (uneven && Number.isFinite(uneven.ceiling))
    scaling = diagonalScaling(host, hugeRowSizes(host, original, uneven));
  else scaling = uniformScaling(host, size, loops.largestMagnitude(values.length, values));
  const matrix = { ...original, values: host.doubles(values.length) };
  loops.scaleBothSides(...arraysOf(original), scaling.scales, scaling.scaleUnit, matrix.values);
  const usesMultigrid = preconditioner === 'amg' && !scaling.hasBadDiagonal;
  return {
    host,
    size,
    preconditioner,
    ...scaling,
    residual: (x, b, r) => loops.subtractProduct(...arraysOf(original), x, b, r),
    matrix,
    multiplyScaled: (x, y) => loops.multiply(...arraysOf(matrix), x, y),
    unevenness: () => uneven,
    hierarchy: usesMultigrid
      ? yield* buildHierarchy(host, matrix, scaling.weights ?? scaling.scales)
      : undefined,
  };
}

function systemOfOperator(operator: Operator, preconditioner: Preconditioner, options: SetupOptions): System {
  const size = checkInteger('size', options.size ?? options.diagonal?.length, 0, MAX_ROWS);
  if (preconditioner === 'amg' || (preconditioner === 'jacobi' && !options.diagonal)) {
    throw invalidArgument('preconditioner', preconditioner, 'none for a function, or jacobi with diagonal');
  }
  const diagonal = options.diagonal && checkVector('diagonal', options.diagonal, size);
  const scaling =
    diagonal && preconditioner === 'jacobi'
      ? diagonalScaling(PLAIN_HOST, diagonal.slice())
      : uniformScaling(PLAIN_HOST, size);
  const { scales, scaleUnit } = scaling;

  // The function gets a copy, so that it cannot change an iterate.
  const argument = new Float64Array(size);
  const call = (y: Float64Array): void => {
    const returned = operator(argument, y.fill(0));
    for (const array of [argument, y]) checkStillThere(array, size);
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
  const multiply: Multiply = (x, y) => {
    argument.set(x);
    call(y);
  };
  let found = diagonal && [unevennessOf(PLAIN_HOST, diagonal)];
  return {
    host: PLAIN_HOST,
    size,
    preconditioner,
    ...scaling,
    residual(x, b, r) {
      multiply(x, r);
      return PLAIN_HOST.loops.mix(size, 1, b, -1, r);
    },
    matrix: undefined,
    multiplyScaled(x, y) {
      for (let i = 0; i < size; i++) argument[i] = x[i] * scales[i] * scaleUnit;
      call(y);
      for (let i = 0; i < size; i++) y[i] *= scales[i] * scaleUnit;
    },
    hierarchy: undefined,
    unevenness() {
      found ??= [probeUnevenness(size, multiply)];
      return found[0];
    },
  };
}

/** It has copies of the matrix's arrays, which the caller may change afterwards. */
export function* buildSystem(
  matrix: CsrMatrix | Operator,
  options: SetupOptions,
  host: Host,
): Pausable<System> {
  checkSolverNames(options);
  const isFunction = typeof matrix === 'function';
  if (!isFunction && options.diagonal !== undefined)
    throw invalidArgument('diagonal', options.diagonal, 'left out for a CSR matrix, which has its own');
  const usual = isFunction && !options.diagonal ? 'none' : 'jacobi';
  const preconditioner = checkChoice('preconditioner', options.preconditioner ?? usual, PRECONDITIONERS);
  return isFunction
    ? systemOfOperator(matrix, preconditioner, options)
    : yield* systemOfMatrix(host, matrix, preconditioner);
}

export function createSystem(
  matrix: CsrMatrix | Operator,
  options: SetupOptions,
  host: Host = PLAIN_HOST,
): System {
  return runNow(buildSystem(matrix, options, host));
}
