// The functions of the package's main entry, synchronous and in plain loops.
import type { CsrMatrix } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { checkMatrix } from '../check-matrix.js';
import { PLAIN_HOST } from '../host.js';
import { checkProblem } from '../problem.js';
import { solveOnce, synchronousSolver, withSizeOf } from '../solvers.js';
import type { Operator, SetupOptions, Solution, SolveOptions, Solver, Vector } from '../types.js';
import { Updatable } from '../update.js';
import { checkVector } from '../vectors.js';
import { referenceMethod } from './method.js';
import { multiply } from './vectors.js';

export { csrFromTriplets } from '@trefoil/core';
export { createAssembler } from '../assembler.js';

export function createSolver(
  matrix: CsrMatrix | Operator,
  options: SetupOptions & SolveOptions = {},
): Solver<Solution> {
  const held = runNow(Updatable.create(PLAIN_HOST, checkProblem(matrix, options), referenceMethod));
  return synchronousSolver(held, { ...options });
}

export function solve(
  matrix: CsrMatrix | Operator,
  b: Vector,
  options: SetupOptions & SolveOptions = {},
): Solution {
  return solveOnce(createSolver(matrix, withSizeOf(b, options)), b);
}

export function spmv(matrix: CsrMatrix, x: Vector): Float64Array<ArrayBuffer> {
  const checked = checkMatrix(matrix);
  return multiply(checked, checkVector('x', x, checked.columnCount));
}
