import type { Finding } from '@trefoil/sanitizer/reports';
import type { Accuracy } from '../contract/comparison.js';
import type { Sizes } from '../contract/dimensions.js';
import type { Failure } from '../contract/failure.js';
import type { ErrorMap } from '../explain/error-map.js';

/** By dimension. */
export type SizeRanges = Record<string, { least: number; most: number; distinct: number }>;

export interface Coverage {
  sizes: SizeRanges;
  /** The names of the cases and probes that were tried. */
  kinds: string[];
  /** Calls with an input that had passed before. */
  repeats: number;
  leftOut: { reason: string; cases: number; sizes: SizeRanges }[];
}

/** What ran on the sanitizer at one subgroup size. */
export interface SanitizerRun {
  subgroupSize: number | 'none';
  /** In place of Trefoil's sanitizer. */
  tool?: string;
  cases: number;
  sizes: SizeRanges;
  /** Why some could not run there. */
  leftOut: string[];
}

export interface Counterexample<Input> {
  /** The named case or probe that first failed, or undefined for a random input. */
  name: string | undefined;
  /** Shrunk. */
  input: Input;
  failures: Failure[];
  sizes: Sizes;
  /** Those of the input that first failed. */
  firstSizes: Sizes;
  /** What the port gave, and one right output. */
  output?: object;
  expected?: Record<string, ArrayLike<number>>;
  /** It fails only after a call with this. */
  previous?: Input;
  /** What the failing inputs and the wrong elements have in common, a line each. */
  patterns: string[];
  errorMaps: ErrorMap[];
  /** The end of what the port printed. */
  printed?: string;
  /** What the sanitizer found in this call. */
  findings?: Finding[] | undefined;
}

export interface Report<Input> {
  contract: string;
  verdict: 'pass' | 'fail';
  /** How many inputs were tried, repeats and shrinking aside. */
  cases: number;
  seed: number;
  /** The adapter, for a shader. */
  runsOn?: string;
  /** The contract's. */
  notes?: readonly string[];
  sanitized?: SanitizerRun[];
  /** The sanitizer's findings that fail no case by themselves, such as reads out of bounds. */
  warnings?: Finding[];
  coverage: Coverage;
  /** Over the cases that passed. */
  accuracy?: Accuracy;
  counterexample?: Counterexample<Input>;
}
