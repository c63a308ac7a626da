// A matrix or a function, checked: what every backend starts from.
import type { CsrMatrix, SortedCsrMatrix } from '@trefoil/core';
import {
  checkChoice,
  checkInteger,
  checkStillThere,
  invalidArgument,
  MAX_ROWS,
  type Pausable,
  refusal,
  runNow,
} from '@trefoil/core/internal';
import {
  checkPattern,
  checkSquare,
  checkSymmetric,
  checkValues,
  type Pattern,
  trustedShareOf,
} from './check-matrix.js';
import { predictIterations } from './costs.js';
import { arraysOf, type Host, PLAIN_HOST } from './host.js';
import { checkSolverNames } from './names.js';
import { checkNullSpace, type Projection } from './null-space.js';
import { checkTolerance } from './settings.js';
import {
  type Operator,
  PRECONDITIONERS,
  type Preconditioner,
  type SetupOptions,
  type SolveOptions,
} from './types.js';
import { hugeRowSizes, probeUnevenness, type Unevenness, unevennessOf } from './uneven.js';
import { checkVector, snapshot } from './vectors.js';

/** y = A x. */
export type Multiply = (x: Float64Array, y: Float64Array) => void;

export interface Problem {
  /** Holds the values and what comes of them. It is a scope of the host that holds the pattern. */
  host: Host;
  size: number;
  preconditioner: Preconditioner;
  /** Only under `auto`, for which `preconditioner` is `jacobi` until a backend chooses: about how many that takes. */
  jacobiIterations?: number | undefined;
  /** A copy, since the caller may change its own. Undefined for a function. */
  matrix: SortedCsrMatrix | undefined;
  pattern?: Pattern;
  /** If not, it is symmetric but for roundings, or a function. */
  isExactlySymmetric: boolean;
  multiply: Multiply;
  /** What the preconditioner divides each row by: the diagonal, or for `none` nothing, unless some rows are huge. */
  divisors: Float64Array | undefined;
  /** It may call a function, so it is not asked before a solve. */
  unevenness(): Unevenness | undefined;
  /** Undefined unless a null space is declared. */
  project: Projection | undefined;
  /** The same pattern and options with other values, checked, and in a scope of their own. */
  withValues(values: CsrMatrix['values']): Problem;
}

/** A row of zeros, as a graph's isolated vertex has, takes any scale. */
function fillEmptyRows(
  host: Host,
  { rowOffsets, values }: SortedCsrMatrix,
  diagonal: Float64Array,
): Float64Array {
  if (host.loops.leastElement(diagonal.length, diagonal) > 0) return diagonal;
  const usual = diagonal.find((entry) => entry > 0) ?? 0;
  for (let row = diagonal.indexOf(0); row >= 0; row = diagonal.indexOf(0, row + 1)) {
    if (values.subarray(rowOffsets[row], rowOffsets[row + 1]).every((value) => value === 0))
      diagonal[row] = usual;
  }
  return diagonal;
}

function* ofMatrix(
  root: Host,
  given: CsrMatrix,
  asked: Preconditioner | 'auto',
  { nullSpace: declared, tolerance, workers }: SetupOptions & SolveOptions,
): Pausable<Problem> {
  const nullSpace = Array.isArray(declared) ? declared.map(snapshot) : declared;
  checkSquare(given);
  const firstHost = root.scope();
  const [pattern, firstValues] = checkPattern(given, root, firstHost);
  const preconditioner = asked === 'auto' ? 'jacobi' : asked;
  let jacobiIterations: number | undefined;

  function* problemOf(host: Host, values: Float64Array, share: number): Pausable<Problem> {
    const matrix = { ...pattern.sorted, values };
    yield;
    const diagonal = host.room.doubles(matrix.rowCount);
    const isExactlySymmetric = host.loops.countUnmirrored(...arraysOf(matrix), diagonal) === 0;
    if (!isExactlySymmetric) checkSymmetric(host, matrix, diagonal, share);
    yield;
    const uneven = unevennessOf(host, fillEmptyRows(host, matrix, diagonal), matrix);
    if (asked === 'auto')
      jacobiIterations ??= predictIterations(host, matrix, diagonal, checkTolerance(tolerance));
    return {
      host,
      size: matrix.rowCount,
      preconditioner,
      jacobiIterations,
      matrix,
      pattern,
      isExactlySymmetric,
      multiply: (x, y) => host.loops.multiply(...arraysOf(matrix), x, y),
      divisors: preconditioner === 'none' ? uneven && hugeRowSizes(host, matrix, uneven) : diagonal,
      unevenness: () => uneven,
      project: checkNullSpace(nullSpace, matrix.rowCount, matrix, share),
      withValues,
    };
  }

  function withValues(values: CsrMatrix['values']): Problem {
    const host = root.scope();
    host.limitThreads(workers);
    try {
      return runNow(problemOf(host, checkValues(host, pattern, values), trustedShareOf(values)));
    } catch (error) {
      host.free();
      throw error;
    }
  }
  return yield* problemOf(firstHost, firstValues, trustedShareOf(given.values));
}

function ofOperator(operator: Operator, preconditioner: Preconditioner, options: SetupOptions): Problem {
  const size = checkInteger('size', options.size ?? options.diagonal?.length, 0, MAX_ROWS);
  if (preconditioner === 'amg' || (preconditioner === 'jacobi' && !options.diagonal)) {
    throw invalidArgument('preconditioner', preconditioner, 'none for a function, or jacobi with diagonal');
  }
  const diagonal = options.diagonal && checkVector('diagonal', options.diagonal, size).slice();

  // The function gets a copy, so that it cannot change an iterate.
  const argument = new Float64Array(size);
  const multiply: Multiply = (x, y) => {
    argument.set(x);
    const returned = operator(argument, y.fill(0));
    for (const array of [argument, y]) checkStillThere(array, size);
    const name = "the function's result";
    if (returned instanceof Promise) throw invalidArgument(name, returned, 'ready when it returns');
    y.set(checkVector(name, typeof returned === 'object' ? (returned as Float64Array) : y, size));
  };
  let found = diagonal && [unevennessOf(PLAIN_HOST, diagonal)];
  return {
    host: PLAIN_HOST,
    size,
    preconditioner,
    matrix: undefined,
    isExactlySymmetric: false,
    multiply,
    divisors: preconditioner === 'jacobi' ? diagonal : undefined,
    project: checkNullSpace(options.nullSpace, size),
    unevenness() {
      found ??= [probeUnevenness(size, multiply)];
      return found[0];
    },
    withValues() {
      throw refusal('update is for a CSR matrix, but this solver was made with a function');
    },
  };
}

export function* checkProblem(
  matrix: CsrMatrix | Operator,
  options: SetupOptions & SolveOptions,
  host: Host = PLAIN_HOST,
): Pausable<Problem> {
  checkSolverNames(options);
  const isFunction = typeof matrix === 'function';
  if (!isFunction && options.diagonal !== undefined)
    throw invalidArgument('diagonal', options.diagonal, 'left out for a CSR matrix, which has its own');
  const usual = isFunction && !options.diagonal ? 'none' : 'jacobi';
  const asked = checkChoice('preconditioner', options.preconditioner ?? usual, [...PRECONDITIONERS, 'auto']);
  if (isFunction) return ofOperator(matrix, asked === 'auto' ? usual : asked, options);
  return yield* ofMatrix(host, matrix, asked, options);
}
