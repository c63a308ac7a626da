// NumPy's .npz archives, and the flags that say what to take from one.
import { TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { identifyFile, isSparseNpz, type Npz, type NpzArray } from '@trefoil/formats';
import type { Command } from 'commander';
import { atLeast, parseInteger } from '../compute/options.js';

export interface NpzFlags {
  array?: string;
  maxBytes?: number;
}

export function withNpzFlags(command: Command): Command {
  return command
    .option('--array <name>', 'which array of a .npz, if it holds several')
    .option(
      '--max-bytes <n>',
      'refuse an array of a .npz that unpacks to more (default: 2^31)',
      atLeast(0, parseInteger),
    );
}

/** Any zip is tried, so that one without arrays is named for what it holds. */
export function isNpzFile(head: Uint8Array, { array }: NpzFlags = {}): boolean {
  const isZip = identifyFile(head)?.format === 'zip';
  if (isZip || array === undefined) return isZip;
  throw refusal('--array is for a .npz, which this file is not');
}

export function denseArrayOf(npz: Npz, name: string | undefined): NpzArray {
  if (name !== undefined || !isSparseNpz(npz)) return npz.array(name);
  throw new TrefoilError(
    'invalid-file',
    'the file is a SciPy sparse matrix, which only `info` and the matrix of `solve` may be; its stored values are the array "data"',
  );
}
