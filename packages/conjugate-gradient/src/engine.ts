// What a backend provides: conjugate gradients on the scaled system, from zero.
import { throwIfAborted } from '@trefoil/core/internal';

/** Work that pauses: for a promise, or else only so that an asynchronous caller can let other tasks run. */
export type Steps<Result> = Generator<Promise<unknown> | undefined, Result>;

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
  run(round: Round): Steps<Outcome>;
  destroy(): void;
}

/** How a step ends the round, if its r·z or p·Ap is not a positive number. */
export function breakdownOf(rho: number, curvature: number): Outcome['end'] | undefined {
  if (!(rho > 0) || !Number.isFinite(curvature)) return 'stalled';
  return curvature > 0 ? undefined : 'indefinite';
}

/** A timer or a key can abort a solve on the CPU only if it lets go of the thread now and then. */
const BREATH_MS = 50;

export function runNow<Result>(steps: Steps<Result>, signal: AbortSignal | undefined): Result {
  for (;;) {
    throwIfAborted(signal);
    const { done, value } = steps.next();
    if (done) return value;
  }
}

export async function runLater<Result>(
  steps: Steps<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  for (let breathed = performance.now(); ; ) {
    throwIfAborted(signal);
    const { done, value } = steps.next();
    if (done) return value;
    if (value || performance.now() - breathed > BREATH_MS) {
      await (value ?? new Promise((resolve) => setTimeout(resolve)));
      breathed = performance.now();
    }
  }
}

export function* awaited<Result>(promise: Promise<Result>): Steps<Result> {
  let result: Result | undefined;
  yield promise.then((value) => {
    result = value;
  });
  return result as Result;
}
