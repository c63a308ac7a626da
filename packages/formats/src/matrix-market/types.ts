import type { SortedCsrMatrix } from '@trefoil/core';
import type { ByteSource } from '../chunks.js';

export type MatrixMarketSource = ByteSource;

export interface MatrixMarketBanner {
  layout: 'coordinate' | 'array';
  field: 'real' | 'integer' | 'pattern';
  symmetry: 'general' | 'symmetric' | 'skew-symmetric';
}

export interface MatrixMarketMatrix extends SortedCsrMatrix, MatrixMarketBanner {
  /** How many entries the file lists, before mirroring and adding. */
  entryCount: number;
  /** What was assumed or is in doubt. */
  notes: string[];
}

export interface ReadMatrixMarketOptions {
  /** How many more rows a file may claim than its entries could fill. */
  maxEmptyRows?: number | undefined;
  /** How many entries a file may list. */
  maxEntries?: number | undefined;
}

export interface ReadMatrixMarketVectorOptions extends ReadMatrixMarketOptions {
  /** Is told what a matrix's `notes` would hold. */
  onNote?: ((note: string) => void) | undefined;
}

export interface Header extends MatrixMarketBanner {
  rowCount: number;
  columnCount: number;
  entryCount: number;
  /** The size line's number. */
  line: number;
}
