// A solve that one method begins, and a surer one finishes if need be, from the best x so far.
import type { Pausable } from '@trefoil/core/internal';
import type { Host } from './host.js';
import type { Method, Settings } from './settings.js';
import type { Progress, Solution } from './types.js';

export type Solve = Method['solve'];

/** `first` gets at most `most` iterations. */
export function* handOver(
  host: Host,
  settings: Settings,
  most: number,
  first: Solve,
  second: Solve,
): Pausable<Solution> {
  const { maxIterations, onProgress } = settings;
  const scope = host.scope();
  try {
    const b = scope.room.doubles(settings.b.length);
    host.copy(b, settings.b);
    const limit = Math.min(maxIterations, most);
    const keepsLast = settings.keepsLast && limit === maxIterations;
    const begun = yield* first({ ...settings, b, maxIterations: limit, keepsLast, givesUpEarly: true });
    const done = begun.iterations;
    if (begun.converged || begun.reason === 'not-positive-definite' || done >= maxIterations) return begun;

    const rest = yield* second({
      ...settings,
      b,
      x0: begun.x,
      maxIterations: maxIterations - done,
      onProgress: (progress: Progress) => onProgress?.({ ...progress, iteration: done + progress.iteration }),
    });
    return {
      ...rest,
      iterations: done + rest.iterations,
      history: begun.history.concat(rest.history.slice(1)),
    };
  } finally {
    scope.free();
  }
}
