import { checkFlag, checkInteger } from './arguments.js';
import { MAX_COUNT } from './elements.js';
import { invalidArgument, refusal, TrefoilError } from './errors.js';
import { checkOptionNames, type ForeignNames } from './names.js';
import { sortRow } from './sort-row.js';

/** Compressed sparse rows: row i's entries lie from `rowOffsets[i]` up to `rowOffsets[i + 1]`. */
export interface CsrMatrix {
  rowCount: number;
  columnCount: number;
  rowOffsets: Uint32Array | Int32Array;
  columns: Uint32Array | Int32Array;
  values: Float32Array | Float64Array;
}

/** A matrix whose columns ascend within each row, none of them twice. */
export interface SortedCsrMatrix extends CsrMatrix {
  rowOffsets: Uint32Array;
  columns: Uint32Array;
  values: Float64Array;
}

/** Entries in any order, with indices from 0. */
export interface Triplets {
  rowCount: number;
  /** By default `rowCount`. */
  columnCount?: number;
  rows: ArrayLike<number>;
  columns: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface TripletOptions {
  /** Each entry off the diagonal also stands for its mirror image. */
  symmetric?: boolean | undefined;
}

/** As many as a solver takes: a row's number plus a column's must fit an i32. */
export const MAX_ROWS: number = 2 ** 30;

const FOREIGN_OPTIONS: ForeignNames = {
  hermitian: 'symmetric',
  symmetry: (symmetry) => symmetry !== 'general' && 'symmetric',
  ...Object.fromEntries(
    ['base', 'indexbase', 'onebased'].map((word) => [
      word,
      (base: unknown) => (base === 1 || base === true) && 'left out: indices count from 0',
    ]),
  ),
};

function checkLengths({ rows, columns, values }: Triplets): void {
  for (const [name, array] of Object.entries({ rows, columns, values })) {
    if (typeof array !== 'object' || !Number.isInteger(array?.length)) {
      throw invalidArgument(name, array, 'an array or a typed array');
    }
  }
  if (rows.length === columns.length && rows.length === values.length) return;
  const first = Math.min(rows.length, columns.length, values.length);
  throw refusal(
    `entry ${first} is incomplete: rows, columns and values have lengths ${rows.length}, ${columns.length} and ${values.length}, but must have the same`,
  );
}

function isIndex(value: number, count: number): boolean {
  return typeof value === 'number' && value >>> 0 === value && value < count;
}

function badIndex(name: string, value: unknown, count: number): TrefoilError {
  return invalidArgument(name, value, `a whole number, at least 0 and below ${count}`);
}

/** Checks every entry, and gives the offset at which each row ends. */
function findRowEnds(triplets: Triplets, columnCount: number, symmetric: boolean): Uint32Array {
  const { rowCount, rows, columns, values } = triplets;
  const ends = new Uint32Array(rowCount + 1);
  let count = rows.length;
  for (let k = 0; k < rows.length; k++) {
    const row = rows[k];
    const column = columns[k];
    if (!isIndex(row, rowCount)) throw badIndex(`rows[${k}]`, row, rowCount);
    if (!isIndex(column, columnCount)) throw badIndex(`columns[${k}]`, column, columnCount);
    if (typeof values[k] !== 'number') throw invalidArgument(`values[${k}]`, values[k], 'a number');
    ends[row]++;
    if (symmetric && row !== column) {
      ends[column]++;
      count++;
    }
  }
  if (count > MAX_COUNT) {
    throw new TrefoilError(
      'limit-exceeded',
      `the matrix has ${count} entries, but may have at most ${MAX_COUNT}`,
    );
  }
  for (let row = 1; row <= rowCount; row++) ends[row] += ends[row - 1];
  return ends;
}

/** Fills each row from its end, last entry first: the order given is kept, and the ends become the starts. */
function scatter({ rows, columns, values }: Triplets, symmetric: boolean, matrix: SortedCsrMatrix): void {
  for (let k = rows.length - 1; k >= 0; k--) {
    const row = rows[k];
    const column = columns[k];
    const at = --matrix.rowOffsets[row];
    matrix.columns[at] = column;
    matrix.values[at] = values[k];
    if (symmetric && row !== column) {
      const mirror = --matrix.rowOffsets[column];
      matrix.columns[mirror] = row;
      matrix.values[mirror] = values[k];
    }
  }
}

/** Sorts each row and adds its duplicates, in place. Gives the number of entries left. */
function compactRows({ rowCount, rowOffsets, columns, values }: SortedCsrMatrix): number {
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    const start = rowOffsets[row];
    const end = rowOffsets[row + 1];
    sortRow(columns, values, start, end);
    rowOffsets[row] = count;
    for (let k = start; k < end; k++) {
      if (k > start && columns[k] === columns[count - 1]) {
        values[count - 1] += values[k];
      } else {
        columns[count] = columns[k];
        values[count++] = values[k];
      }
    }
  }
  rowOffsets[rowCount] = count;
  return count;
}

/**
 * Duplicates are added in the order given, and explicit zeros are kept.
 * Time and memory are linear in the entries and the rows; columns cost nothing.
 */
export function csrFromTriplets(triplets: Triplets, options: TripletOptions = {}): SortedCsrMatrix {
  if (typeof triplets !== 'object' || triplets === null)
    throw invalidArgument('triplets', triplets, 'an object');
  checkOptionNames(options, ['symmetric'], FOREIGN_OPTIONS);
  const symmetric = checkFlag('symmetric', options.symmetric);
  const rowCount = checkInteger('rowCount', triplets.rowCount, 0, MAX_ROWS);
  checkOptionNames(triplets, ['columnCount'], {
    colcount: 'columnCount',
    shape: (shape) => (shape as number[])[1] > rowCount && 'columnCount',
  });
  const columnCount = checkInteger('columnCount', triplets.columnCount ?? rowCount, 0, MAX_COUNT);
  if (symmetric && columnCount !== rowCount) {
    throw invalidArgument('columnCount', columnCount, `${rowCount}, as a symmetric matrix is square`);
  }
  checkLengths(triplets);

  const rowOffsets = findRowEnds(triplets, columnCount, symmetric);
  const columns = new Uint32Array(rowOffsets[rowCount]);
  const values = new Float64Array(columns.length);
  const matrix = { rowCount, columnCount, rowOffsets, columns, values };
  scatter(triplets, symmetric, matrix);
  const count = compactRows(matrix);
  if (count === values.length) return matrix;
  return { ...matrix, columns: columns.slice(0, count), values: values.slice(0, count) };
}

/** Where an entry is in `columns` and `values`, or -1 if it is not stored. The row's columns must ascend. */
export function findEntry({ rowOffsets, columns }: CsrMatrix, row: number, column: number): number {
  let low = rowOffsets[row];
  let high = rowOffsets[row + 1];
  while (low < high) {
    const middle = low + ((high - low) >>> 1);
    if (columns[middle] === column) return middle;
    if (columns[middle] < column) low = middle + 1;
    else high = middle;
  }
  return -1;
}
