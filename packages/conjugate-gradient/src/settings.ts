import {
  awaited,
  checkChoice,
  checkInteger,
  checkWorkers,
  invalidArgument,
  type Pausable,
} from '@trefoil/core/internal';
import { checkSolverNames } from './names.js';
import type { Problem } from './problem.js';
import type { Solution, SolveOptions, Vector } from './types.js';
import { checkVector } from './vectors.js';

/** A solve has stagnated after so many restarts in a row that do not halve its least residual. */
export const MAX_STALLS = 3;
/** A residual this many times another's belongs to the larger error, at any condition number that f64 can take. */
export const SURELY_WORSE = 2 ** 26;

/** One solve's arguments, checked. */
export interface Settings extends Pick<SolveOptions, 'onProgress' | 'signal' | 'workers'> {
  b: Float64Array;
  x0: Float64Array | undefined;
  tolerance: number;
  maxIterations: number;
  keepsLast: boolean;
  /** Ends at the first stall with its best x, since a better method is at hand. */
  givesUpEarly?: boolean;
}

/** A backend's way to solve for one matrix. A solve copies its vectors in its first step. */
export interface Method {
  solve(settings: Settings): Pausable<Solution>;
  /** An update leaves multigrid's levels as they were. New ones cost as much as this many iterations; 0 if it keeps none. */
  readonly levelsCost: number;
  /** Takes other values. After false or an error, it is only fit to be destroyed. */
  update(problem: Problem): Pausable<boolean>;
  destroy(): void;
}

export type Open = (problem: Problem) => Pausable<Method>;

/** As `awaited`, but what comes to steps that were aborted meanwhile is destroyed. */
export function* adopted<Made extends { destroy(): void }>(promise: Promise<Made>): Pausable<Made> {
  let made: Made | undefined;
  try {
    made = yield* awaited(promise);
    return made;
  } finally {
    if (!made)
      promise.then(
        (orphan) => orphan.destroy(),
        () => {},
      );
  }
}

function usualLimit(size: number): number {
  return Math.max(10 * size, 1000);
}

export function checkTolerance(tolerance = 1e-8): number {
  if (!(Number.isFinite(tolerance) && tolerance >= 0))
    throw invalidArgument('tolerance', tolerance, 'a finite number, at least 0');
  return tolerance;
}

/** `defaults` are the options that the solver was made with. */
export function checkSettings(size: number, b: Vector, own: SolveOptions, defaults: SolveOptions): Settings {
  checkSolverNames(own);
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  const {
    tolerance,
    maxIterations,
    x0,
    keep = 'best',
    onProgress,
    signal,
    workers,
  }: SolveOptions = { ...defaults, ...Object.fromEntries(given) };
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw invalidArgument('onProgress', onProgress, 'a function');
  checkWorkers(workers);
  return {
    b: checkVector('b', b, size),
    x0: x0 === undefined ? undefined : checkVector('x0', x0, size),
    tolerance: checkTolerance(tolerance),
    maxIterations: checkInteger(
      'maxIterations',
      maxIterations ?? usualLimit(size),
      0,
      Number.MAX_SAFE_INTEGER,
    ),
    keepsLast: checkChoice('keep', keep, ['best', 'last']) === 'last',
    onProgress,
    signal,
    workers,
  };
}
