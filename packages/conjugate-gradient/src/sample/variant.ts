import type { Timed } from '@trefoil/core/internal';

export const BUDGET_MS = 300;

/** One way to solve the sample's system, timed by the wall clock with the matrix already in place. */
export interface Variant extends Timed {
  name: string;
  x: ArrayLike<number>;
  iterations: number;
  /** The updated residual's norm after each iteration; only the last, where the others stay on the device. */
  residuals: number[];
}
