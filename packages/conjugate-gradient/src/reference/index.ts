// The functions of the package's main entry, synchronous and in plain loops.
import type { CsrMatrix } from '@trefoil/core';
import { checkMatrix } from '../check-matrix.js';
import { solveOnce, synchronousSolver, withSizeOf } from '../solvers.js';
import { createSystem, type System } from '../system.js';
import type { Operator, SetupOptions, Solution, SolveOptions, Solver, Vector } from '../types.js';
import { checkVector, multiply } from '../vectors.js';
import { createReferenceEngine } from './engine.js';

export { csrFromTriplets } from '@trefoil/core';

function solverOf(system: System, options: SolveOptions): Solver<Solution> {
  return synchronousSolver(system, createReferenceEngine(system), { ...options });
}

export function createSolver(
  matrix: CsrMatrix | Operator,
  options: SetupOptions & SolveOptions = {},
): Solver<Solution> {
  return solverOf(createSystem(matrix, options), options);
}

export function solve(
  matrix: CsrMatrix | Operator,
  b: Vector,
  options: SetupOptions & SolveOptions = {},
): Solution {
  return solveOnce(solverOf(createSystem(matrix, withSizeOf(b, options)), options), b);
}

export function spmv(matrix: CsrMatrix, x: Vector): Float64Array<ArrayBuffer> {
  const checked = checkMatrix(matrix);
  return multiply(checked, checkVector('x', x, checked.columnCount));
}
