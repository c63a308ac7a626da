// How much the device is given to do between two read-backs. It stops by itself, so x does not depend on this.
import { HISTORY_LENGTH } from './scalars.js';

/** Each leg is a correction, if one is due, and then so many iterations. */
export interface Batch {
  legs: number;
  legLength: number;
}

/** A batch is short enough for progress and cancellation, but long beside the wait for its answer. */
const BATCH_MS = 100;
const BATCH_ROUND_TRIPS = 4;
const LEAST_LEG = 3;
/** With 8 corrections or so in a solve, legs this short leave at most half of the iterations idle. */
const LEGS_SO_FAR = 16;
/** A correction that is not due costs about an iteration. */
const PROMPT_LEG = 47;

export function firstBatch(roundTripMs: number): Batch {
  return roundTripMs > 0 ? { legs: LEGS_SO_FAR, legLength: LEAST_LEG } : { legs: 1, legLength: 2 };
}

export interface Pace {
  roundTripMs: number;
  /** What the last batch took. */
  ms: number;
  /** Iterations so far, and those that the limit leaves. */
  done: number;
  left: number;
  /** The iterations that a tenfold fall of the residual seems to take. */
  stretch: number;
}

export function nextBatch(last: Batch, { roundTripMs, ms, done, left, stretch }: Pace): Batch {
  const budgetMs = Math.max(BATCH_MS, BATCH_ROUND_TRIPS * roundTripMs);
  // A timer makes the device's own time look longer by half a round trip, on average.
  const ownMs = Math.max(ms - roundTripMs / 2, roundTripMs / 2);
  const most = Math.min((last.legs * last.legLength * budgetMs) / ownMs, HISTORY_LENGTH / 2);
  // Iterations past a stop still cost their dispatches. A prompt answer costs less, so it comes twice in a stretch.
  const [wanted, total] =
    roundTripMs > 0
      ? [done / LEGS_SO_FAR, 2 * left + 1]
      : [Math.min(stretch / 2, PROMPT_LEG), Math.min(stretch / 2, left + 1)];
  const legLength = Math.ceil(Math.min(Math.max(wanted, LEAST_LEG), most, left + 1));
  return { legs: Math.max(1, Math.ceil(Math.min(most, total) / legLength)), legLength };
}
