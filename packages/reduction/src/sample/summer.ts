import type { Roundings, SampleArray } from './input.js';

const MAX_RUNS = 100;

/** One way to sum an array that is already where it is needed. */
export interface Summer {
  roundings: Roundings;
  /** Runs this many times over, and gives the time of all and the last result. */
  run(times: number): Promise<{ ms: number; sum: number | bigint }>;
}

/** Puts `values` in place for as long as `use` takes. */
export type WithSummer = <Result>(
  values: SampleArray,
  use: (summer: Summer) => Promise<Result>,
) => Promise<Result>;

export interface Timing {
  /** The mean of one run. */
  ms: number;
  runs: number;
  sum: number | bigint;
}

/** A warm-up, then the CUDA sample's 100 runs or as many as fit the budget. A warm-up that spends it stands alone. */
export async function timeSummer(summer: Summer, budgetMs: number): Promise<Timing> {
  const warmUp = await summer.run(1);
  const runs = Math.min(MAX_RUNS, Math.floor(budgetMs / warmUp.ms));
  if (runs < 1) return { ...warmUp, runs: 1 };
  const { ms, sum } = await summer.run(runs);
  return { ms: ms / runs, runs, sum };
}
