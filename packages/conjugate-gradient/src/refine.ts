// No backend's word is taken for convergence. Each round solves A d = b − A x on an engine, and then the residual of
// x + d is recomputed here, in f64 and from the caller's own matrix. Most solves need one round.
import type { Engine, Outcome, Steps } from './engine.js';
import type { Settings } from './settings.js';
import type { System } from './system.js';
import type { Reason, Solution } from './types.js';
import { type Norm, normOf, unitOf } from './vectors.js';

/** No round can gain more than f64's precision. */
const LEAST_SHARE = 2 ** -53;
/** A round that follows one which fell short works on rounding errors, and need not go far. */
const LEAST_RETRY_SHARE = 1e-4;
/** Rounds in a row that do not halve the least residual. */
const MAX_STALLS = 3;

interface Point {
  x: Float64Array;
  relativeResidual: number;
}

/** A system's work space on the host, for one solve at a time. */
export class Refinement {
  readonly #system: System;
  readonly #residual: Float64Array;
  /** What `#residual` belongs to, and its norm. */
  #measured: { point: Point; norm: Norm } | undefined;

  constructor(system: System) {
    this.#system = system;
    this.#residual = new Float64Array(system.size);
  }

  /** `takeOver` gives an f64 engine, for when `first` can get no further. */
  *solve(settings: Settings, first: Engine, takeOver?: () => Steps<Engine>): Steps<Solution> {
    const { b, x0, tolerance, maxIterations, keepsLast } = settings;
    const bNorm = normOf(b);
    if (bNorm.inUnits === 0) {
      const x = new Float64Array(b.length);
      return { x, converged: true, reason: 'converged', iterations: 0, relativeResidual: 0, history: [0] };
    }
    const zero = { x: new Float64Array(b.length), relativeResidual: 1 };
    let current = x0 ? this.#measure(x0.slice(), b, bNorm) : zero;
    // A start whose residual overflows is no start.
    if (current.relativeResidual === Number.POSITIVE_INFINITY) current = zero;
    if (current === zero) {
      this.#residual.set(b);
      this.#measured = { point: zero, norm: bNorm };
    }
    let [best, last] = [current, current];
    const history = [current.relativeResidual];
    const finish = (failure: Reason): Solution => {
      const converged = best.relativeResidual <= tolerance;
      const point = keepsLast && !converged ? last : best;
      return {
        ...point,
        converged,
        reason: converged ? 'converged' : failure,
        iterations: history.length - 1,
        history,
      };
    };
    if (this.#system.hasBadDiagonal) return finish('not-positive-definite');

    let [engine, stalls, isRetry] = [first, 0, false];
    while (best.relativeResidual > tolerance && history.length <= maxIterations) {
      const mayHandOver = takeOver && engine === first;
      // f32 can wander for ever without stalling, so it gets half of a limit that nobody chose.
      const limit = mayHandOver && !settings.hasOwnLimit ? Math.ceil(maxIterations / 2) : maxIterations;
      const wanted = tolerance / current.relativeResidual;
      const share = isRetry ? Math.max(wanted / 2, LEAST_RETRY_SHARE) : Math.max(wanted, LEAST_SHARE);
      if (this.#measured?.point !== current) current = this.#measure(current.x, b, bNorm);
      const { end, iterates } = yield* this.#round(engine, current, share, limit, history, settings);

      const points = iterates.map((x) => this.#measure(x, b, bNorm));
      const before = best.relativeResidual;
      for (const point of points) if (point.relativeResidual < best.relativeResidual) best = point;
      last = points[points.length - 1];
      if (history.length > 1) history[history.length - 1] = last.relativeResidual;
      // The last iterate has the least error even where it has not the least residual, so the next round starts there.
      const isUsable = Number.isFinite(last.relativeResidual);
      stalls = !isUsable ? MAX_STALLS : best.relativeResidual <= before / 2 ? 0 : stalls + 1;
      [current, isRetry] = [last, end === 'reached'];

      if (best.relativeResidual <= tolerance || end === 'indefinite') return finish('not-positive-definite');
      if (history.length > maxIterations) break;
      if (mayHandOver && (end !== 'reached' || stalls >= MAX_STALLS || history.length > limit)) {
        [engine, stalls, isRetry, current] = [yield* takeOver(), 0, false, best];
      } else if (stalls >= MAX_STALLS) {
        return finish('stagnated');
      }
    }
    return finish('max-iterations');
  }

  #measure(x: Float64Array, b: Float64Array, bNorm: Norm): Point {
    const residual = this.#residual;
    const point = { x, relativeResidual: Number.POSITIVE_INFINITY };
    this.#measured = undefined;
    for (let i = 0; i < x.length; i++) if (!Number.isFinite(x[i])) return point;
    this.#system.multiply(x, residual);
    for (let i = 0; i < residual.length; i++) residual[i] = b[i] - residual[i];
    const norm = normOf(residual);
    const ratio = norm.inUnits === 0 ? 0 : (norm.unit / bNorm.unit) * (norm.inUnits / bNorm.inUnits);
    if (!Number.isNaN(ratio)) point.relativeResidual = ratio;
    this.#measured = { point, norm };
    return point;
  }

  /** `from` must be the point last measured. The last of the iterates is the engine's last. */
  *#round(
    engine: Engine,
    from: Point,
    share: number,
    limit: number,
    history: number[],
    { onProgress, signal }: Settings,
  ): Steps<{ end: Outcome['end']; iterates: Float64Array[] }> {
    const { scales, scaleUnit, weights } = this.#system;
    const rhs = this.#residual;
    const residualUnit = this.#measured?.norm.unit as number;
    this.#measured = undefined;
    const rhsUnit = scaleRhs(rhs, residualUnit, scales, weights !== undefined);

    const report = (remaining: number): void => {
      const relativeResidual = remaining * from.relativeResidual;
      history.push(relativeResidual);
      onProgress?.({ iteration: history.length - 1, relativeResidual });
    };
    const maxIterations = limit + 1 - history.length;
    const { end, last, earlier } = yield* engine.run({ rhs, share, maxIterations, report, signal });
    const factor = residualUnit * scaleUnit * rhsUnit;
    return {
      end,
      iterates: [...earlier, last].map((step) => advanced(from.x, step, scales, scaleUnit, factor)),
    };
  }
}

/** Turns a residual into S r, over the power of two that it gives and the residual's unit. */
function scaleRhs(rhs: Float64Array, residualUnit: number, scales: Float64Array, areUneven: boolean): number {
  for (let i = 0; i < rhs.length; i++) rhs[i] = (rhs[i] / residualUnit) * scales[i];
  if (!areUneven) return 1;
  const unit = unitOf(rhs);
  for (let i = 0; i < rhs.length; i++) rhs[i] /= unit;
  return unit;
}

function advanced(
  from: Float64Array,
  step: Float64Array,
  scales: Float64Array,
  scaleUnit: number,
  factor: number,
): Float64Array {
  const x = new Float64Array(from.length);
  for (let i = 0; i < x.length; i++) x[i] = from[i] + step[i] * scales[i] * scaleUnit * factor;
  return x;
}
