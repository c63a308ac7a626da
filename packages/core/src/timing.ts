const MAX_RUNS = 100;

export interface Timed {
  /** The mean of one run. */
  ms: number;
  runs: number;
}

/**
 * How the samples time their work: a warm-up, then 100 runs or as many as fit the budget. A warm-up that spends
 * it stands alone. `run` repeats the work, and gives the time of all its runs and the outcome of the last.
 */
export async function timeRuns<Outcome extends { ms: number }>(
  run: (times: number) => Promise<Outcome>,
  budgetMs: number,
): Promise<Outcome & Timed> {
  const warmUp = await run(1);
  const runs = Math.min(MAX_RUNS, Math.floor(budgetMs / warmUp.ms));
  if (runs < 1) return { ...warmUp, runs: 1 };
  const outcome = await run(runs);
  return { ...outcome, ms: outcome.ms / runs, runs };
}

/** A `run` for work on the host. Only a promise is awaited, since that takes longer than a small job. */
export async function repeat<Result>(
  work: () => Result | Promise<Result>,
  times: number,
): Promise<{ result: Result; ms: number }> {
  const start = performance.now();
  for (let run = 1; ; run++) {
    const outcome = work();
    const result = outcome instanceof Promise ? await outcome : outcome;
    if (run >= times) return { result, ms: performance.now() - start };
  }
}

export function timeCalls<Result>(
  work: () => Result | Promise<Result>,
  budgetMs: number,
): Promise<Timed & { result: Result }> {
  return timeRuns((times) => repeat(work, times), budgetMs);
}
