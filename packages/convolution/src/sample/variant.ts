import type { Timed } from '@trefoil/core/internal';

/** For each timed part. */
export const BUDGET_MS = 300;

/** One way to filter the sample's image, timed with the image already in place. */
export interface Variant {
  name: string;
  /** Its passes, or the whole. */
  parts: (Timed & { name: string })[];
  result: Float32Array;
}
