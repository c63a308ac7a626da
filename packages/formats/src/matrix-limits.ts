// What a matrix file may claim, before memory is taken for it.
import { MAX_COUNT, TrefoilError } from '@trefoil/core';
import { checkInteger, checkOptionNames } from '@trefoil/core/internal';
import { advice } from './advice.js';
import type { ReadMatrixMarketOptions } from './matrix-market/types.js';

/** 64 MiB of row offsets. */
export const DEFAULT_MAX_EMPTY_ROWS: number = 2 ** 24;

/** 4 GiB of entries, which two megabytes of gzip can hold. */
export const DEFAULT_MAX_ENTRIES: number = 2 ** 28;

export type Limits = Record<keyof ReadMatrixMarketOptions, number>;

export function limitsOf(options: ReadMatrixMarketOptions): Limits {
  checkOptionNames(options, ['maxEmptyRows', 'maxEntries', 'onNote']);
  return {
    maxEmptyRows: checkInteger(
      'maxEmptyRows',
      options.maxEmptyRows ?? DEFAULT_MAX_EMPTY_ROWS,
      0,
      Number.MAX_SAFE_INTEGER,
    ),
    maxEntries: checkInteger('maxEntries', options.maxEntries ?? DEFAULT_MAX_ENTRIES, 0, MAX_COUNT),
  };
}

/** `claim` is the subject of the message, up to the count. */
export function checkEntryCount(claim: string, count: number, { maxEntries }: Limits): void {
  if (count <= maxEntries) return;
  throw new TrefoilError(
    'limit-exceeded',
    `${claim} ${count} entries, over the limit of ${maxEntries}; if that is right, ${advice.maxEntries}`,
  );
}

/** Rows cost memory even when empty. The entry count can vouch for them, as it is proved before they are allocated. */
export function checkEmptyRows(size: string, empty: number, { maxEmptyRows }: Limits): void {
  if (empty <= maxEmptyRows) return;
  throw new TrefoilError(
    'limit-exceeded',
    `${size} leaves at least ${empty} rows empty, over the limit of ${maxEmptyRows}; if that is right, ${advice.maxEmptyRows}`,
  );
}
