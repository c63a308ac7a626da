import {
  type CsrMatrix,
  csrFromTriplets,
  elementTypeOf,
  findEntry,
  type SortedCsrMatrix,
  TrefoilError,
} from '@trefoil/core';
import { checkInteger, invalidArgument, MAX_ROWS, tagOf } from '@trefoil/core/internal';
import { arraysOf, type Host, PLAIN_HOST } from './host.js';

/**
 * How far an entry may be from its mirror image, as a share of √(a_ii a_jj), which bounds the terms that assembly
 * adds into it. For f32 that is 128 roundings. For f64 it is half the digits, since such matrices often pass through text.
 */
const ASYMMETRY = { Float32Array: 2 ** -17, Float64Array: 2 ** -26 } as const;

function checkArrays({ rowCount, rowOffsets, columns, values }: CsrMatrix): void {
  for (const [name, array] of Object.entries({ rowOffsets, columns })) {
    if (!/^(Uint|Int)32Array$/.test(tagOf(array)))
      throw invalidArgument(name, array, 'a Uint32Array or an Int32Array');
  }
  if (!(tagOf(values) in ASYMMETRY))
    throw invalidArgument('values', values, 'a Float32Array or a Float64Array');
  // This names one that is detached.
  for (const [name, array] of Object.entries({ rowOffsets, columns, values })) elementTypeOf(array, name);
  if (rowOffsets.length !== rowCount + 1) {
    throw invalidArgument('the length of rowOffsets', rowOffsets.length, `rowCount + 1, ${rowCount + 1}`);
  }
  if (values.length !== columns.length) {
    throw invalidArgument('the length of values', values.length, `that of columns, ${columns.length}`);
  }
  checkInteger('the number of entries', columns.length, 0, MAX_ROWS);
  if (rowOffsets[0] !== 0) throw invalidArgument('rowOffsets[0]', rowOffsets[0], '0');
  for (let row = 1; row <= rowCount; row++) {
    if (rowOffsets[row] < rowOffsets[row - 1] || rowOffsets[row] > columns.length) {
      const rule = `from the one before, ${rowOffsets[row - 1]}, to the number of entries, ${columns.length}`;
      throw invalidArgument(`rowOffsets[${row}]`, rowOffsets[row], rule);
    }
  }
  if (rowOffsets[rowCount] !== columns.length) {
    throw invalidArgument(
      `rowOffsets[${rowCount}]`,
      rowOffsets[rowCount],
      `the number of entries, ${columns.length}`,
    );
  }
}

function entryError(
  { rowOffsets, columns }: CsrMatrix,
  index: number,
  fault: string,
  more = '',
): TrefoilError {
  const [row, column] = [rowOf(rowOffsets, index), columns[index]];
  const message = `the entry at row ${row}, column ${column} (counted from 0) ${fault}${more}`;
  return new TrefoilError('invalid-argument', message, { subject: { matrix: { row, column, fault } } });
}

function rowOf(rowOffsets: CsrMatrix['rowOffsets'], index: number): number {
  return rowOffsets.findIndex((offset) => offset > index) - 1;
}

/** Gives whether every row's columns ascend. `given` has the columns with their signs. */
function checkEntries(host: Host, matrix: SortedCsrMatrix, given: CsrMatrix): boolean {
  const { columnCount, rowOffsets, columns, values } = matrix;
  const index = host.loops.findBadEntry(...arraysOf(matrix), columnCount);
  if (index < 0) return index === -1;
  if (columns[index] < columnCount)
    throw entryError(matrix, index, `is ${values[index]}, but must be finite`, `: see values[${index}]`);
  throw invalidArgument(
    `columns[${index}], in row ${rowOf(rowOffsets, index)},`,
    given.columns[index],
    `from 0 to ${columnCount - 1}`,
  );
}

function copyTo(host: Host, given: CsrMatrix): SortedCsrMatrix {
  const { rowCount, columnCount } = given;
  const [rowOffsets, columns] = [host.words(rowCount + 1), host.words(given.columns.length)];
  const values = host.doubles(columns.length);
  rowOffsets.set(given.rowOffsets);
  columns.set(given.columns);
  values.set(given.values);
  return { rowCount, columnCount, rowOffsets, columns, values };
}

/** A copy of the matrix with f64 values, each row sorted and its duplicates added. */
export function checkMatrix(given: CsrMatrix, host: Host = PLAIN_HOST): SortedCsrMatrix {
  if (typeof given !== 'object' || given === null) {
    throw invalidArgument('matrix', given, '{ rowCount, columnCount, rowOffsets, columns, values }');
  }
  const rowCount = checkInteger('rowCount', given.rowCount, 0, MAX_ROWS);
  const columnCount = checkInteger('columnCount', given.columnCount, 0, MAX_ROWS);
  checkArrays(given);
  const matrix = copyTo(host, given);
  if (checkEntries(host, matrix, given)) return matrix;

  const { rowOffsets, columns, values } = matrix;
  const rows = new Uint32Array(columns.length);
  for (let row = 0; row < rowCount; row++) rows.fill(row, rowOffsets[row], rowOffsets[row + 1]);
  const sorted = copyTo(host, csrFromTriplets({ rowCount, columnCount, rows, columns, values }));
  // A sum of duplicates may have overflowed.
  checkEntries(host, sorted, sorted);
  return sorted;
}

/** What is no matrix at all is left to `checkMatrix`. */
export function checkSquare(matrix: CsrMatrix): void {
  const { rowCount, columnCount } = matrix ?? {};
  if (rowCount === columnCount || !Number.isInteger(rowCount) || !Number.isInteger(columnCount)) return;
  throw new TrefoilError(
    'invalid-argument',
    `the matrix is ${rowCount} × ${columnCount}, but must be square`,
    { subject: { matrix: true } },
  );
}

export function trustedShareOf({ values }: CsrMatrix): number {
  return ASYMMETRY[tagOf(values) as keyof typeof ASYMMETRY];
}

/** `given` is what `matrix` was made from. */
export function checkSymmetric(
  host: Host,
  matrix: SortedCsrMatrix,
  diagonal: Float64Array,
  given: CsrMatrix,
): void {
  const share = trustedShareOf(given);
  const index = host.loops.findAsymmetry(...arraysOf(matrix), diagonal, share, host.words(matrix.rowCount));
  if (index < 0) return;
  const { rowOffsets, columns, values } = matrix;
  const mirror = values[findEntry(matrix, columns[index], rowOf(rowOffsets, index))] ?? 0;
  throw entryError(
    matrix,
    index,
    `is ${values[index]} and its mirror image is ${mirror}, but the matrix must be symmetric`,
  );
}
