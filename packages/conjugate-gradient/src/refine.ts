// No backend's word is taken for convergence. Each round solves A d = b − A x on an engine, and then the residual of
// x + d is recomputed on the host. Most solves need one round.
import type { Pausable } from '@trefoil/core/internal';
import { levelsCostOf, MULTIGRID, settled } from './costs.js';
import type { Engine, Outcome, Round } from './engine.js';
import type { Host } from './host.js';
import type { Problem } from './problem.js';
import { type Point, Residuals } from './residuals.js';
import { MAX_STALLS, type Method, type Settings, SURELY_WORSE } from './settings.js';
import { buildSystem, type System } from './system.js';
import type { Reason, Solution, SolveOptions } from './types.js';
import { SLACK } from './uneven.js';

/** No round can gain more than f64's precision. */
const LEAST_SHARE = 2 ** -53;
/** A round that follows one which fell short works on rounding errors, and need not go far. */
const LEAST_RETRY_SHARE = 1e-4;
/** Well above f64's rounding of the largest rows, which a round cannot see past. */
const LEAST_HIDDEN_SHARE = 1e-12;

/** How one solve stands. */
interface SolveState {
  settings: Settings;
  history: number[];
  best: Point;
  last: Point;
}

/** How far the next round must bring its residual down. `end` is how the one before ended. */
function shareFor(from: Point, tolerance: number, end: Outcome['end'] | undefined, stalls: number): number {
  const wanted = tolerance / from.distance;
  // Hidden rows get the tolerance without its slack. The engine sees the largest rows first, so a stall asks for more.
  if (from.distance > from.relativeResidual && (end || from.relativeResidual <= tolerance))
    return Math.max((wanted / SLACK) ** (1 + stalls), LEAST_HIDDEN_SHARE);
  if (end === 'reached') return Math.max(wanted / 2, LEAST_RETRY_SHARE);
  return Math.max(tolerance / from.relativeResidual, LEAST_SHARE);
}

class Refinement implements Method {
  readonly levelsCost: number;
  readonly #system: System;
  readonly #engine: Engine;
  readonly #residuals: Residuals;

  constructor(system: System, engine: Engine, levelsCost: number) {
    this.levelsCost = system.hierarchy ? levelsCost : 0;
    this.#engine = engine;
    this.#system = system;
    this.#residuals = new Residuals(system);
  }

  destroy(): void {
    this.#engine.destroy();
    this.#system.host.free();
  }

  *update(problem: Problem): Pausable<boolean> {
    // The iterations grow with about the root of a change's unevenness.
    if (!this.#system.update(problem, (1 + this.levelsCost / MULTIGRID.iterations) ** 2)) return false;
    yield* this.#engine.reload();
    return true;
  }

  *solve(settings: Settings): Pausable<Solution> {
    const { b, x0, keepsLast } = settings;
    this.#system.host.limitThreads(settings.workers);
    const zero = this.#residuals.begin(b);
    const given = x0 && zero.relativeResidual > 0 ? this.#residuals.measure(x0.slice()) : zero;
    const start = given.relativeResidual < SURELY_WORSE ? given : zero;
    const first = start.distance <= zero.distance ? start : zero;
    const state = { settings, history: [start.relativeResidual], best: first, last: start };
    yield;

    const reason = yield* this.#rounds(state);
    this.#residuals.end();

    const { history, best, last } = state;
    const converged = reason === 'converged';
    const isHandedOver = settings.givesUpEarly && reason === 'stagnated';
    const { x, relativeResidual } =
      keepsLast && !converged && !isHandedOver && Number.isFinite(last.distance) ? last : best;
    return { x, relativeResidual, converged, reason, iterations: history.length - 1, history };
  }

  /** Each round starts from the last iterate, which has the least error even where it has not the least residual. */
  *#rounds(state: SolveState): Pausable<Reason> {
    const { settings, history } = state;
    const { maxIterations: limit, givesUpEarly } = settings;
    let end: Outcome['end'] | undefined;
    for (let stalls = 0; !(state.best.distance <= settings.tolerance); ) {
      if (this.#system.hasBadDiagonal || end === 'indefinite') return 'not-positive-definite';
      if (history.length > limit) return 'max-iterations';
      if ((givesUpEarly && end === 'stalled') || stalls >= MAX_STALLS) return 'stagnated';

      const before = state.best.distance;
      if (!(state.last.distance < SURELY_WORSE * before)) {
        // From a point that has not improved, the same round would diverge again.
        if (stalls > 0) return 'stagnated';
        state.last = state.best;
      }
      const share = shareFor(state.last, settings.tolerance, end, stalls);
      end = yield* this.#round(state, { share, maxIterations: limit + 1 - history.length });
      stalls = state.best.distance <= before / 2 ? 0 : stalls + 1;
    }
    return 'converged';
  }

  *#round(state: SolveState, goal: Pick<Round, 'share' | 'maxIterations'>): Pausable<Outcome['end']> {
    const { settings, history, last: from } = state;
    const report = (remaining: number): void => {
      const relativeResidual = remaining * from.relativeResidual;
      history.push(relativeResidual);
      settings.onProgress?.({ iteration: history.length - 1, relativeResidual });
    };
    const { ordering } = this.#system;
    const rhs = this.#residuals.rhsOf(from);
    const { end, last, earlier } = yield* this.#engine.run({
      ...goal,
      rhs: ordering?.move(rhs) ?? rhs,
      report,
      signal: settings.signal,
      workers: settings.workers,
    });

    // A function may allocate WASM memory, which would empty an engine's views.
    const steps = [...earlier, last].map((step) => (this.#system.matrix ? step : step.slice()));
    for (const step of steps) {
      state.last = this.#residuals.advance(from, ordering?.moveBack(step) ?? step);
      if (state.last.distance < state.best.distance) state.best = state.last;
    }
    if (history.length > 1) history[history.length - 1] = state.last.relativeResidual;
    return end;
  }
}

/** `root` is the host of the problem's pattern, and `time` says where the engine runs. */
export function* refinementOf(
  problem: Problem,
  root: Host,
  options: SolveOptions,
  time: 'cpuMs' | 'gpuMs',
  createEngine: (system: System) => Pausable<Engine>,
): Pausable<Method> {
  const host = root.scope();
  let method: Method | undefined;
  try {
    const system = yield* buildSystem(settled(problem, options, time), host);
    method = new Refinement(system, yield* createEngine(system), levelsCostOf(problem, time));
    return method;
  } finally {
    if (!method) host.free();
  }
}
