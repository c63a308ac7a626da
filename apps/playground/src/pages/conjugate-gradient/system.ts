import type { CsrMatrix } from '@trefoil/core';

export const TOLERANCE = 1e-8;

/** A x = b. */
export interface System {
  name: string;
  matrix: CsrMatrix;
  b: Float64Array;
  /** That of the square grid, if the unknowns lie on one. */
  side?: number;
  notes: string[];
}

export interface Plate {
  side: number;
  materials: 'mixed' | 'one';
}
