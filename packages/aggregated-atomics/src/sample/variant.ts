import type { Timed } from '@trefoil/core/internal';
import type { Buckets } from '../types.js';

/** For each timed part. */
export const BUDGET_MS = 150;

export interface Outputs {
  filter: Int32Array;
  buckets: Buckets;
  maxima: Int32Array;
}

export const PARTS = ['filter', 'buckets', 'maxima'] as const;

/** One way to do the three parts, timed with the input already in place. */
export type Variant = { name: string } & { [Part in keyof Outputs]: Timed & { result: Outputs[Part] } };
