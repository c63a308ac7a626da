// Tells a slow port from one that hangs, by how long its earlier calls took.

/** Less work than this is lost in the cost of a call. */
export const CALL_WORK: number = 2 ** 16;
/** Calls with less than this share of the work say little about a larger one. */
const NEAR = 1 / 16;
/** A call may take this many times its estimate, on top of the time limit. */
const SLACK = 20;
/** The most that a timer takes. */
const LONGEST_MS = 2 ** 31 - 1;

export class Pace {
  readonly timeoutMs: number;
  readonly #calls: { work: number; ms: number }[] = [];
  #mostWork = 0;
  /** The quickest call: about the time to start the port. */
  #overheadMs = Number.POSITIVE_INFINITY;

  constructor(timeoutMs: number) {
    this.timeoutMs = timeoutMs;
  }

  /** The most work of any call so far. */
  get mostWork(): number {
    return this.#mostWork;
  }

  record(work: number, ms: number): void {
    // The first call may include loading and compiling, which do not grow with the work.
    if (this.#mostWork > 0) this.#calls.push({ work, ms });
    this.#mostWork = Math.max(this.#mostWork, work);
    this.#overheadMs = Math.min(this.#overheadMs, ms);
  }

  /** By the slowest of the calls with about as much work, or else with the most. */
  estimateMs(work: number): number {
    const from = Math.min(work * NEAR, this.#mostWork / 2);
    return this.#calls.reduce(
      (most, call) =>
        call.work < from ? most : Math.max(most, ((call.ms - this.#overheadMs) * work) / call.work),
      0,
    );
  }

  limitMs(work: number): number {
    return Math.min(LONGEST_MS, this.timeoutMs + SLACK * this.estimateMs(work));
  }
}
