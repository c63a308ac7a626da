// Turns a problem into the two functions that CG needs: the matrix and the preconditioner.
import { type Pausable, withoutPauses } from '@trefoil/core/internal';
import { breakdownOf } from '../breakdown.js';
import { settled } from '../costs.js';
import type { Multiply, Problem } from '../problem.js';
import type { Method } from '../settings.js';
import { multigrid } from './multigrid.js';
import { Residuals } from './residuals.js';
import { solve } from './solve.js';
import { largest, multiply } from './vectors.js';

export function* referenceMethod(given: Problem): Pausable<Method> {
  const problem = settled(given, { workers: 1 }, 'cpuMs');
  const { size, matrix, preconditioner, unevenness } = problem;
  const A: Multiply = matrix
    ? (x, y) => multiply(matrix, x, y as Float64Array<ArrayBuffer>)
    : problem.multiply;
  // A constant divisor changes no iterate. It keeps r·z in range.
  const divisors = problem.divisors ?? new Float64Array(size).fill((matrix && largest(matrix.values)) || 1);
  const hasPositiveDiagonal = divisors.every((divisor) => divisor > 0);
  const jacobi: Multiply = (r, z) => {
    for (let i = 0; i < size; i++) z[i] = r[i] / divisors[i];
  };
  const usesMultigrid = matrix && preconditioner === 'amg' && hasPositiveDiagonal;
  const M = usesMultigrid ? yield* multigrid(matrix, divisors) : jacobi;

  // The test of a breakdown takes the matrix scaled to entries near 1.
  const roots = divisors.map((divisor) => (hasPositiveDiagonal ? Math.sqrt(divisor) : 1));
  const multiplyScaled: Multiply = (x, y) => {
    const unscaled = x.map((element, i) => element / roots[i]);
    A(unscaled, y);
    for (let i = 0; i < size; i++) y[i] /= roots[i];
  };
  const provesIndefinite = (direction: Float64Array): boolean => {
    const scaled = direction.map((element, i) => element * roots[i]);
    return breakdownOf({ size, matrix, multiplyScaled }, scaled) === 'indefinite';
  };
  const operators = { A, M, hasPositiveDiagonal, provesIndefinite };
  return {
    solve: (settings) => solve(operators, new Residuals(A, settings.b, roots, unevenness), settings),
    levelsCost: 0,
    update: withoutPauses(() => false),
    destroy() {},
  };
}
