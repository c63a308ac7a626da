// The functions of the package's main entry, synchronous and in plain loops.
import type { CsrMatrix } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { checkMatrix } from '../check-matrix.js';
import { settled } from '../costs.js';
import { checkSolverNames } from '../names.js';
import { checkProblem } from '../problem.js';
import { type FixedSolver, solveOnce, synchronousSolver, withSizeOf } from '../solvers.js';
import type { Operator, SetupOptions, Solution, SolveOptions, Solver, Vector } from '../types.js';
import { updatable } from '../update.js';
import { checkVector } from '../vectors.js';
import { referenceMethod } from './method.js';
import { multiply } from './vectors.js';

export { csrFromTriplets } from '@trefoil/core';
export { createAssembler } from '../assembler.js';

function solverOf(matrix: CsrMatrix | Operator, options: SetupOptions & SolveOptions): FixedSolver<Solution> {
  const problem = runNow(checkProblem(matrix, options));
  return synchronousSolver(problem, runNow(referenceMethod(settled(problem, { workers: 1 }, 'cpuMs'))), {
    ...options,
  });
}

export function createSolver(
  matrix: CsrMatrix | Operator,
  options: SetupOptions & SolveOptions = {},
): Solver<Solution> {
  checkSolverNames(options);
  const own = { ...options };
  return updatable(matrix, (latest) => solverOf(latest, own));
}

export function solve(
  matrix: CsrMatrix | Operator,
  b: Vector,
  options: SetupOptions & SolveOptions = {},
): Solution {
  return solveOnce(solverOf(matrix, withSizeOf(b, options)), b);
}

export function spmv(matrix: CsrMatrix, x: Vector): Float64Array<ArrayBuffer> {
  const checked = checkMatrix(matrix);
  return multiply(checked, checkVector('x', x, checked.columnCount));
}
