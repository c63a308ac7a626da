// Matrices from Matrix Market, .npy and .npz files, and vectors from those or from text.

import { type SortedCsrMatrix, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import {
  convertElements,
  identifyFile,
  isGzip,
  isMatrixMarket,
  isSparseNpz,
  type MatrixMarketMatrix,
  type NpyArray,
  openNpz,
  readMatrixMarket,
  readMatrixMarketVector,
  readNpy,
  readNpyHeader,
  readSparseNpz,
  readTable,
  refuseOtherFormat,
} from '@trefoil/formats';
import type { Command } from 'commander';
import { parseInteger } from '../compute/options.js';
import { isNpyFile, type TextFlags, tableOptionsOf } from './data-file.js';
import { checkMatrixShape, csrFromNpy } from './dense-matrix.js';
import { denseArrayOf, isNpzFile, type NpzFlags } from './npz-file.js';
import { noteAbout, type OpenFile, streamFile } from './read.js';

export interface MatrixFlags extends NpzFlags {
  maxEmptyRows?: number;
  maxEntries?: number;
}

export interface VectorFlags extends TextFlags, MatrixFlags {
  column?: string;
}

export function withMatrixLimits(command: Command): Command {
  return command
    .option(
      '--max-empty-rows <n>',
      'refuse a matrix that claims more rows than this beyond its entries (default: 2^24)',
      parseInteger,
    )
    .option(
      '--max-entries <n>',
      'refuse a matrix that claims more entries than this (default: 2^28)',
      parseInteger,
    );
}

/** Gzip of any other format has been inflated. A .mtx with a damaged banner must be reported as one, not tried as a table. */
export function isMatrixFile({ path, head }: OpenFile): boolean {
  return isMatrixMarket(head) || isGzip(head) || (/\.mtx(\.gz)?$/i.test(path) && !identifyFile(head));
}

/** Says on stderr what the reader assumed. */
export async function parseMatrix(
  file: OpenFile,
  { maxEmptyRows, maxEntries }: MatrixFlags,
): Promise<MatrixMarketMatrix> {
  const matrix = await readMatrixMarket(file.chunks, { maxEmptyRows, maxEntries });
  noteAbout(file.path, matrix.notes);
  return matrix;
}

/** A .mtx or .mtx.gz, which is streamed; SciPy's sparse .npz; or a dense array in a .npy or .npz. */
export function readMatrixFile(path: string, flags: MatrixFlags = {}): Promise<SortedCsrMatrix> {
  const { array, maxBytes, maxEmptyRows, maxEntries } = flags;
  return streamFile(path, async (file) => {
    if (isNpzFile(file.head, flags)) {
      const npz = await openNpz(await file.bytes(), { maxBytes });
      if (array === undefined && isSparseNpz(npz)) return readSparseNpz(npz, { maxEmptyRows, maxEntries });
      const dense = npz.array(array);
      checkMatrixShape(readNpyHeader(await dense.head()).shape);
      return csrFromNpy(await dense.read());
    }
    if (isMatrixFile(file)) return parseMatrix(file, flags);
    if (isNpyFile(path, file.head)) return csrFromNpy(readNpy(await file.bytes()));
    refuseOtherFormat(file.head, 'a matrix in Matrix Market, .npy or .npz');
    return parseMatrix(file, flags);
  });
}

function vectorOfNpy({ shape, data }: NpyArray): Float64Array {
  if (shape.length < 2 || (shape.length === 2 && shape.includes(1))) return convertElements(data, 'float64');
  throw new TrefoilError(
    'invalid-file',
    `the shape is (${shape.join(', ')}), but a vector's is (n), (n, 1) or (1, n)`,
  );
}

/** A vector from a .mtx, .mtx.gz, .npy or .npz, or one column of text. Notes go to stderr. */
export function readVectorFile(path: string, flags: VectorFlags = {}): Promise<Float64Array> {
  const { column, maxEmptyRows, maxEntries } = flags;
  return streamFile(path, async (file) => {
    if (isNpzFile(file.head)) {
      const npz = await openNpz(await file.bytes(), { maxBytes: flags.maxBytes });
      return vectorOfNpy(await denseArrayOf(npz, column).read());
    }
    if (!isMatrixFile(file) && !isNpyFile(path, file.head)) {
      refuseOtherFormat(file.head, 'a vector in Matrix Market, .npy, .npz or text');
      const table = readTable(await file.bytes(), tableOptionsOf(flags));
      const vector = table.column(column);
      noteAbout(path, table.notes);
      return vector;
    }
    if (column !== undefined) {
      throw refusal('--column is for tables; a .npy or .mtx is read whole');
    }
    if (!isMatrixFile(file)) return vectorOfNpy(readNpy(await file.bytes()));
    const onNote = (line: string): void => noteAbout(path, [line]);
    return readMatrixMarketVector(file.chunks, { maxEmptyRows, maxEntries, onNote });
  });
}
