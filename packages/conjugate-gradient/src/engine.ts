// What a backend provides: conjugate gradients on the scaled system, from zero.
import type { Pausable } from '@trefoil/core/internal';

export interface Round {
  /** Its largest element is near 1. */
  rhs: Float64Array;
  /** The share of the weighted residual norm that may remain. */
  share: number;
  /** At least 1. */
  maxIterations: number;
  /** Takes the share that remains after each iteration. */
  report(share: number): void;
  signal: AbortSignal | undefined;
  workers: number | undefined;
}

export interface Outcome {
  /** `indefinite` is proved in f64; `stalled` means that the engine's arithmetic can get no further. */
  end: 'reached' | 'limit' | 'indefinite' | 'stalled';
  /** These arrays may be the engine's own, so use them before anything else. */
  last: Float64Array;
  /** Unless the share was reached: iterates that may have a smaller residual. */
  earlier: Float64Array[];
}

export interface Engine {
  run(round: Round): Pausable<Outcome>;
  /** Takes the matrix and the weights of a system that was updated. */
  reload(): Pausable<void>;
  destroy(): void;
}
