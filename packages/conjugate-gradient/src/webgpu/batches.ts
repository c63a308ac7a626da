// Gives the device its iterations in batches, and reads how it stands after each. It makes every decision itself, and
// what comes after a stop changes nothing, so no result depends on the batches.
import type { Session } from '@trefoil/runtime-webgpu';
import type { Round } from '../engine.js';
import { decodeHead, HEAD_BYTES, type Head, HISTORY_LENGTH } from './scalars.js';

/** Each leg is a correction, if one is due, and then so many iterations. */
export interface Batch {
  legs: number;
  legLength: number;
  /** False if it is known that none is due at the start. */
  mayCorrect: boolean;
}

/** A batch is short enough for progress and cancellation, but long beside the wait for its answer. */
const BATCH_MS = { least: 2, most: 100 };
const BATCH_ROUND_TRIPS = 4;
/** Between those, its share of the time so far. Iterations past a stop still cost their dispatches. */
const BATCH_SHARE = 1 / 16;
const LEAST_LEG = 3;
/** Over all iterations so far, since a coarse clock can make them look free. */
const MAX_GROWTH = { prompt: 1, late: 8 };
/** A residual may linger just above its goal. */
const LEAST_LEFT_SHARE = 1 / 32;
/** Where an answer comes late, the first batch is enough for an easy system. */
const FIRST_LEGS = { prompt: 1, late: 16 };

interface Pace {
  roundTripMs: number;
  /** The device's time so far, and the iterations that it was given in it. */
  ms: number;
  given: number;
  iterationMs: number;
  /** The most that are worth giving. */
  wanted: number;
}

function nextBatch({ roundTripMs, ms, given, iterationMs, wanted }: Pace, mayCorrect: boolean): Batch {
  const budgetMs =
    roundTripMs > 0
      ? Math.max(BATCH_MS.most, BATCH_ROUND_TRIPS * roundTripMs)
      : Math.min(Math.max(BATCH_SHARE * ms, BATCH_MS.least), BATCH_MS.most);
  const most = Math.min(MAX_GROWTH[roundTripMs > 0 ? 'late' : 'prompt'] * given, HISTORY_LENGTH / 2);
  const within = (ownMs: number): number => Math.min(ownMs / iterationMs, most);
  // A correction that is not due costs about an iteration, and one that is due leaves half a leg idle.
  const usual = Math.max(Math.min(Math.sqrt(given), wanted), LEAST_LEG);
  const legLength = Math.ceil(Math.min(usual, within(Math.max(budgetMs, BATCH_MS.most))));
  const legs = Math.max(1, Math.round(Math.min(within(budgetMs), wanted) / legLength));
  return { legs, legLength, mayCorrect };
}

/** If the residual goes on falling as it has. */
function iterationsLeft({ iterations, share }: Head, round: Round): number {
  const likely =
    share < 1 ? iterations * (Math.log(round.share) / Math.log(share) - 1) : Number.POSITIVE_INFINITY;
  return Math.min(Math.max(likely, LEAST_LEFT_SHARE * iterations), round.maxIterations - iterations);
}

/** Until the device stops for good. */
export async function runBatches(
  session: Session,
  scalars: GPUBuffer,
  round: Round,
  roundTripMs: number,
  submit: (batch: Batch) => void,
): Promise<Head> {
  const isLate = roundTripMs > 0;
  let batch = { legs: FIRST_LEGS[isLate ? 'late' : 'prompt'], legLength: LEAST_LEG, mayCorrect: true };
  let pace: Pace = { roundTripMs, ms: 0, given: 0, iterationMs: Number.POSITIVE_INFINITY, wanted: 0 };
  let [reported, lastIterationMs, startMs] = [0, pace.iterationMs, performance.now()];
  for (let isSubmitted = false; ; ) {
    if (!isSubmitted) submit(batch);
    const length = batch.legs * batch.legLength;
    const reading = session.read(scalars, HEAD_BYTES);
    // Beside short legs, the wait for an answer counts. So while the end is far, the next batch goes first.
    isSubmitted = !isLate && pace.wanted > 2 * length && batch.legLength * pace.iterationMs < BATCH_MS.least;
    if (isSubmitted) {
      // An abort may end the session before this is awaited.
      reading.catch(() => {});
      batch = nextBatch({ ...pace, wanted: pace.wanted - length }, true);
      submit(batch);
    }
    const head = decodeHead(await reading);
    // A timer makes the device's own time look longer by half a round trip, on average.
    const ms = Math.max(performance.now() - startMs - roundTripMs / 2, roundTripMs / 2);
    // A correction replaces the last iteration's residual.
    const corrects = head.status === 'needs-correction';
    while (reported < head.iterations - Number(corrects)) round.report(head.shareAfter(++reported));
    if (head.status !== 'running' && !corrects) return head;

    pace = {
      roundTripMs,
      ms: pace.ms + ms,
      given: pace.given + length,
      // The host may have paused in one of them.
      iterationMs: Math.min(ms / length, lastIterationMs),
      // A late answer costs more than idle iterations do.
      wanted: isLate ? 2 * (round.maxIterations - reported) + 1 : iterationsLeft(head, round),
    };
    [lastIterationMs, startMs] = [ms / length, performance.now()];
    if (!isSubmitted) batch = nextBatch(pace, corrects);
  }
}
