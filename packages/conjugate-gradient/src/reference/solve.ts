// Preconditioned conjugate gradients as in the textbooks, on the matrix as it is given. The residual that CG updates
// drifts from the true one, so only a recomputed residual ends a solve; if that falls short, CG restarts from it.
import type { Pausable } from '@trefoil/core/internal';
import { breakdownOf } from '../breakdown.js';
import type { Multiply, Problem } from '../problem.js';
import type { Method, Settings } from '../settings.js';
import type { Reason, Solution } from '../types.js';
import { type Gauge, gaugeOf, type Point } from './gauge.js';
import { multigrid } from './multigrid.js';
import { dot, largest, multiply } from './vectors.js';

/** Restarts in a row that do not halve the least residual. */
const MAX_STALLS = 3;
/** A residual this many times another's belongs to the larger error, at any condition number that f64 can take. */
const SURELY_WORSE = 2 ** 26;

interface Operators {
  /** q = A p. */
  A: Multiply;
  /** z = M r, where M is near the inverse of A. */
  M: Multiply;
}

/** Improves `x` in place, whose residual is `r`, and yields after each iteration. Returns a direction that gave no step. */
function* conjugateGradients(
  { A, M }: Operators,
  x: Float64Array,
  r: Float64Array,
): Generator<undefined, Float64Array> {
  const [z, p, q, step] = [0, 1, 2, 3].map(() => new Float64Array(x.length));
  const start = x.slice();
  for (let previousRho = Number.POSITIVE_INFINITY; ; ) {
    M(r, z);
    const rho = dot(r, z);
    const beta = rho / previousRho;
    for (let i = 0; i < x.length; i++) p[i] = z[i] + beta * p[i];
    A(p, q);
    const alpha = rho / dot(p, q);
    if (!(rho > 0 && alpha > 0 && Number.isFinite(alpha))) return p;
    for (let i = 0; i < x.length; i++) {
      // The steps are summed apart from the start, which would round small ones away.
      step[i] += alpha * p[i];
      x[i] = start[i] + step[i];
      r[i] -= alpha * q[i];
    }
    previousRho = rho;
    yield;
  }
}

function* solve(
  operators: Operators,
  gauge: Gauge,
  settings: Settings,
  isIndefinite: (direction?: Float64Array) => boolean,
): Pausable<Solution> {
  const { x0, tolerance, maxIterations, onProgress } = settings;
  const zero = gauge.zero();
  const given = x0 && zero.relativeResidual > 0 ? gauge.measure(gauge.toUnits(x0)) : zero;
  let last = given.relativeResidual < SURELY_WORSE ? given : zero;
  let best = last.distance <= zero.distance ? last : zero;
  const history = [last.relativeResidual];
  const end = (reason: Reason): Solution => {
    const converged = reason === 'converged';
    const kept: Point = settings.keepsLast && !converged && Number.isFinite(last.distance) ? last : best;
    const { relativeResidual } = kept;
    return {
      x: gauge.fromUnits(kept.x),
      relativeResidual,
      converged,
      reason,
      iterations: history.length - 1,
      history,
    };
  };
  yield;

  let stuck: Float64Array | undefined;
  for (let runs = 0, stalls = 0; !(best.distance <= tolerance); runs++) {
    if (isIndefinite(stuck)) return end('not-positive-definite');
    if (history.length > maxIterations) return end('max-iterations');
    const hasDiverged = !(last.distance < SURELY_WORSE * best.distance);
    if (stalls >= (hasDiverged ? 1 : MAX_STALLS)) return end('stagnated');

    const from = hasDiverged ? best : last;
    const hidesRows = from.distance > from.relativeResidual;
    // No run can gain more than f64's precision, and a restart that works on rounding errors need not go far.
    const reach = runs > 0 && !hidesRows ? 1e-4 : 2 ** -53;
    const goal = Math.max(tolerance / 2 ** runs, reach * from.distance);
    const r = hidesRows ? gauge.withoutRounding(from.x, from.r) : from.r.slice();
    const [x, closest] = [from.x.slice(), from.x.slice()];
    const iterations = conjugateGradients(operators, x, r);
    for (let least = from.distance; ; ) {
      stuck = iterations.next().value;
      if (stuck) break;
      const { relativeResidual, distance } = gauge.estimate(x, r);
      history.push(relativeResidual);
      onProgress?.({ iteration: history.length - 1, relativeResidual });
      if (distance < least) closest.set(x);
      least = Math.min(least, distance);
      if (distance <= goal || distance > SURELY_WORSE * least || history.length > maxIterations) break;
      yield;
    }

    const before = best.distance;
    last = gauge.measure(x);
    for (const point of [gauge.measure(closest), last]) if (point.distance < best.distance) best = point;
    if (history.length > 1) history[history.length - 1] = last.relativeResidual;
    stalls = best.distance <= before / 2 ? 0 : stalls + 1;
  }
  return end('converged');
}

export function* referenceMethod(problem: Problem): Pausable<Method> {
  const { size, matrix, preconditioner, unevenness } = problem;
  const A: Multiply = matrix
    ? (x, y) => multiply(matrix, x, y as Float64Array<ArrayBuffer>)
    : problem.multiply;
  // A constant divisor changes no iterate. It keeps r·z in range.
  const divisors = problem.divisors ?? new Float64Array(size).fill((matrix && largest(matrix.values)) || 1);
  const isPositive = divisors.every((divisor) => divisor > 0);
  const jacobi: Multiply = (r, z) => {
    for (let i = 0; i < size; i++) z[i] = r[i] / divisors[i];
  };
  const M = matrix && preconditioner === 'amg' && isPositive ? yield* multigrid(matrix, divisors) : jacobi;

  // The test of a breakdown takes the matrix scaled to entries near 1.
  const roots = divisors.map((divisor) => (isPositive ? Math.sqrt(divisor) : 1));
  const multiplyScaled: Multiply = (x, y) => {
    A(
      x.map((element, i) => element / roots[i]),
      y,
    );
    for (let i = 0; i < size; i++) y[i] /= roots[i];
  };
  const isIndefinite = (direction?: Float64Array): boolean =>
    !isPositive ||
    (direction !== undefined &&
      breakdownOf(
        { size, matrix, multiplyScaled },
        direction.map((element, i) => element * roots[i]),
      ) === 'indefinite');

  return {
    solve: (settings) => solve({ A, M }, gaugeOf(A, settings.b, roots, unevenness), settings, isIndefinite),
    destroy() {},
  };
}
