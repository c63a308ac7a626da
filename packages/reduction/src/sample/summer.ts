import type { Roundings, SampleArray } from './input.js';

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
