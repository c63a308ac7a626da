// Work that can pause, so that one piece of code serves synchronous callers and those that may abort.
import { checkStillThere } from './elements.js';
import { messageOf, TrefoilError } from './errors.js';

/** It pauses for a promise, or else only so that an asynchronous caller can let other tasks run. */
export type Pausable<Result> = Generator<Promise<unknown> | undefined, Result>;

/** A timer or a key can abort work on the CPU only if it lets go of the thread now and then. */
const MAX_BLOCKING_MS = 40;

/** The slowest plain loop gets through this many elements in less than that. */
const STRETCH_LENGTH = 2 ** 16;

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) {
    throw new TrefoilError('aborted', `the call was aborted: ${messageOf(signal.reason)}`, {
      cause: signal.reason,
    });
  }
}

/** The ranges, from 0 to `count`, between which a loop pauses. */
export function stretches(count: number, length = STRETCH_LENGTH): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  for (let start = 0; start < count; start += length) ranges.push([start, Math.min(start + length, count)]);
  return ranges;
}

export function runNow<Result>(steps: Pausable<Result>, signal?: AbortSignal): Result {
  try {
    for (;;) {
      throwIfAborted(signal);
      const { done, value } = steps.next();
      if (done) return value;
    }
  } finally {
    // Aborted steps free what they hold.
    steps.return(undefined as Result);
  }
}

/** Since when no timer has had its turn. All calls share it: awaiting one short call after another lets no timer run. */
let heldSince: number | undefined;

function nextTask(): Promise<void> {
  return new Promise<void>((resolve) => setTimeout(resolve)).then(() => {
    heldSince = undefined;
  });
}

function hasBlockedTooLong(): boolean {
  if (heldSince === undefined) {
    heldSince = performance.now();
    nextTask();
  }
  return performance.now() - heldSince > MAX_BLOCKING_MS;
}

export async function runLater<Result>(steps: Pausable<Result>, signal?: AbortSignal): Promise<Result> {
  try {
    for (;;) {
      if (hasBlockedTooLong()) await nextTask();
      throwIfAborted(signal);
      const { done, value } = steps.next();
      if (done) return value;
      if (value) await value;
    }
  } finally {
    steps.return(undefined as Result);
  }
}

/** Without a signal there is nothing to pause for. */
export function finish<Result>(steps: Pausable<Result>, signal?: AbortSignal): Result | Promise<Result> {
  return signal ? runLater(steps, signal) : runNow(steps);
}

/** As `await`: a rejection is thrown where the steps stand. */
export function* awaited<Result>(promise: Promise<Result>): Pausable<Result> {
  let settled: PromiseSettledResult<Result> | undefined;
  yield Promise.allSettled([promise]).then((outcomes) => {
    [settled] = outcomes;
  });
  if (settled?.status !== 'fulfilled') throw settled?.reason;
  return settled.value;
}

/** Runs steps that read `inputs` in place. One that was detached in a pause must not read as empty, or as NaN. */
export function* guardAgainstDetaching<Result>(
  inputs: readonly { length: number }[],
  length: number,
  steps: Pausable<Result>,
): Pausable<Result> {
  for (;;) {
    for (const input of inputs) checkStillThere(input, length);
    const { done, value } = steps.next();
    if (done) return value;
    yield value;
  }
}

/** For work that has nowhere to pause. No pause follows it, in which an abort would lose what it made. */
export function withoutPauses<Job, Result>(work: (job: Job) => Result): (job: Job) => Pausable<Result> {
  return function* (job) {
    yield;
    return work(job);
  };
}
