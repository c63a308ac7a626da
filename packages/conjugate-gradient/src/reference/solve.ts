// Preconditioned conjugate gradients as in the textbooks, on the matrix as it is given. The residual that CG updates
// drifts from the true one, so only a recomputed residual ends a solve; if that falls short, CG restarts from it.
import type { Pausable } from '@trefoil/core/internal';
import type { Multiply } from '../problem.js';
import { MAX_STALLS, type Settings, SURELY_WORSE } from '../settings.js';
import type { Reason, Solution } from '../types.js';
import type { Iterate, Residuals } from './residuals.js';
import { dot, largest } from './vectors.js';

interface Operators {
  /** q = A p. */
  A: Multiply;
  /** z = M r, where M is near the inverse of A. */
  M: Multiply;
  hasPositiveDiagonal: boolean;
  /** Of a direction that allowed no step. Rounding alone may have done that. */
  provesIndefinite(direction: Float64Array): boolean;
}

/** The least share of its residual that a run aims for: f64's precision, or less ambition for a restart on rounding errors. */
const REACH = { most: 2 ** -53, restart: 1e-4 };

/** Improves `x` and its residual `r` in place, until `isDone`. Gives the direction, if there was one, that allowed no step. */
function* conjugateGradients(
  { A, M }: Operators,
  x: Float64Array,
  r: Float64Array,
  isDone: () => boolean,
): Pausable<Float64Array | undefined> {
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
    if (isDone()) return undefined;
    previousRho = rho;
    yield;
  }
}

/** One run of CG, until its residual is down to `goal` or `report` says to stop. Gives its least iterate and its last. */
function* run(
  operators: Operators,
  residuals: Residuals,
  from: Iterate,
  goal: number,
  report: (relativeResidual: number) => 'stop' | undefined,
): Pausable<{ least: Iterate; last: Iterate; isIndefinite: boolean }> {
  const [x, leastX] = [from.x.slice(), from.x.slice()];
  // A huge row's rounding error would hide the other rows from CG too.
  const r = from.distance > from.relativeResidual ? residuals.withoutRounding(x, from.r) : from.r.slice();
  const drift = (): number =>
    residuals.rate(
      x,
      residuals.measure(x).r.map((own, i) => own - r[i]),
    ).distance;
  let least = from.distance;
  const stuck = yield* conjugateGradients(operators, x, r, () => {
    const { relativeResidual, distance } = residuals.rate(x, r);
    if (distance < least) leastX.set(x);
    least = Math.min(least, distance);
    // The residual may rise far and fall again, but not below the rounding errors of its peak.
    const isLost = distance > SURELY_WORSE * least && drift() > least;
    return report(relativeResidual) === 'stop' || distance <= goal || isLost;
  });
  const isIndefinite = stuck !== undefined && operators.provesIndefinite(stuck);
  return { least: residuals.measure(leastX), last: residuals.measure(x), isIndefinite };
}

/** `x0`, unless it is far worse than zeros. */
function startOf(residuals: Residuals, x0: Float64Array | undefined): Iterate {
  const { zero, unit } = residuals;
  const x = x0?.map((element) => element / unit);
  // Beyond this, A x may overflow.
  if (!x || zero.relativeResidual === 0 || largest(x) > 2 ** 900) return zero;
  const given = residuals.measure(x);
  return given.relativeResidual < SURELY_WORSE ? given : zero;
}

export function* solve(operators: Operators, residuals: Residuals, settings: Settings): Pausable<Solution> {
  const { tolerance, maxIterations, onProgress } = settings;
  let last = startOf(residuals, settings.x0);
  let best = last.distance <= residuals.zero.distance ? last : residuals.zero;
  const history = [last.relativeResidual];
  const report = (relativeResidual: number): 'stop' | undefined => {
    history.push(relativeResidual);
    onProgress?.({ iteration: history.length - 1, relativeResidual });
    return history.length > maxIterations ? 'stop' : undefined;
  };
  const end = (reason: Reason): Solution => {
    const converged = reason === 'converged';
    const kept = settings.keepsLast && !converged && Number.isFinite(last.distance) ? last : best;
    const [x, { relativeResidual }] = [kept.x.map((element) => element * residuals.unit), kept];
    return { x, relativeResidual, converged, reason, iterations: history.length - 1, history };
  };
  yield;

  let isIndefinite = !operators.hasPositiveDiagonal;
  for (let runs = 0, stalls = 0; !(best.distance <= tolerance); runs++) {
    const hasDiverged = !(last.distance < SURELY_WORSE * best.distance);
    if (isIndefinite) return end('not-positive-definite');
    if (history.length > maxIterations) return end('max-iterations');
    if (stalls >= (hasDiverged ? 1 : MAX_STALLS)) return end('stagnated');

    const from = hasDiverged ? best : last;
    const reach = runs > 0 && from.distance === from.relativeResidual ? REACH.restart : REACH.most;
    // Each restart aims lower.
    const goal = Math.max(tolerance / 2 ** runs, reach * from.distance);
    const outcome = yield* run(operators, residuals, from, goal, report);
    ({ last, isIndefinite } = outcome);
    if (history.length > 1) history[history.length - 1] = last.relativeResidual;

    const before = best.distance;
    for (const iterate of [outcome.least, last]) if (iterate.distance < best.distance) best = iterate;
    stalls = best.distance <= before / 2 ? 0 : stalls + 1;
  }
  return end('converged');
}
