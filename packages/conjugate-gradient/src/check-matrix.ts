import {
  type CsrMatrix,
  csrFromTriplets,
  findEntry,
  MAX_COUNT,
  type SortedCsrMatrix,
  TrefoilError,
} from '@trefoil/core';
import { checkInteger, invalidArgument, tagOf } from '@trefoil/core/internal';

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
  if (rowOffsets.length !== rowCount + 1) {
    throw invalidArgument('the length of rowOffsets', rowOffsets.length, `rowCount + 1, ${rowCount + 1}`);
  }
  if (values.length !== columns.length) {
    throw invalidArgument('the length of values', values.length, `that of columns, ${columns.length}`);
  }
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

/** Gives whether every row's columns ascend. */
function checkEntries(
  { rowCount, columnCount, rowOffsets, columns, values }: SortedCsrMatrix,
  given: CsrMatrix,
): boolean {
  let isSorted = true;
  for (let row = 0; row < rowCount; row++) {
    let previous = -1;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      const column = columns[k];
      if (column >= columnCount) {
        throw invalidArgument(
          `columns[${k}], in row ${row},`,
          given.columns[k],
          `from 0 to ${columnCount - 1}`,
        );
      }
      if (!Number.isFinite(values[k]))
        throw entryError(row, column, `is ${values[k]}, but must be finite`, k);
      if (column <= previous) isSorted = false;
      previous = column;
    }
  }
  return isSorted;
}

function entryError(row: number, column: number, fault: string, index?: number): TrefoilError {
  const stored = index === undefined ? '' : `, values[${index}],`;
  return new TrefoilError(
    'invalid-argument',
    `the entry at row ${row}, column ${column} (counted from 0)${stored} ${fault}`,
  );
}

function asWords(array: Uint32Array | Int32Array): Uint32Array {
  return new Uint32Array(array.buffer, array.byteOffset, array.length);
}

/** The matrix with f64 values, each row sorted and its duplicates added. It shares what arrays it can, unless `copies`. */
export function checkMatrix(given: CsrMatrix, copies = false): SortedCsrMatrix {
  if (typeof given !== 'object' || given === null) {
    throw invalidArgument('matrix', given, '{ rowCount, columnCount, rowOffsets, columns, values }');
  }
  const rowCount = checkInteger('rowCount', given.rowCount, 0, MAX_COUNT - 1);
  const columnCount = checkInteger('columnCount', given.columnCount, 0, 2 ** 31);
  checkArrays(given);
  const [rowOffsets, columns] = [given.rowOffsets, given.columns].map((array) =>
    asWords(copies ? array.slice() : array),
  );
  const isShared = !copies && given.values.BYTES_PER_ELEMENT === 8;
  const values = isShared ? (given.values as Float64Array) : new Float64Array(given.values);
  const matrix = { rowCount, columnCount, rowOffsets, columns, values };
  if (checkEntries(matrix, given)) return matrix;

  const rows = new Uint32Array(columns.length);
  for (let row = 0; row < rowCount; row++) rows.fill(row, rowOffsets[row], rowOffsets[row + 1]);
  const sorted = csrFromTriplets({ rowCount, columnCount, rows, columns, values });
  // A sum of duplicates may have overflowed.
  checkEntries(sorted, sorted);
  return sorted;
}

/** Missing entries are 0. */
export function diagonalOf({ rowCount, rowOffsets, columns, values }: SortedCsrMatrix): Float64Array {
  const diagonal = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      if (columns[k] === row) diagonal[row] = values[k];
    }
  }
  return diagonal;
}

export function checkSquare({ rowCount, columnCount }: CsrMatrix): void {
  if (rowCount === columnCount) return;
  throw new TrefoilError(
    'invalid-argument',
    `the matrix is ${rowCount} × ${columnCount}, but must be square`,
  );
}

/** `given` is what `matrix` was made from. */
export function checkSymmetric(matrix: SortedCsrMatrix, diagonal: Float64Array, given: CsrMatrix): void {
  const { rowCount, rowOffsets, columns, values } = matrix;
  const share = ASYMMETRY[tagOf(given.values) as keyof typeof ASYMMETRY];
  // Rows are visited in order, so the mirror image is usually the next entry of its row.
  const next = rowOffsets.slice();
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      const column = columns[k];
      let at = next[column];
      if (at >= rowOffsets[column + 1] || columns[at] !== row) at = findEntry(matrix, column, row);
      if (at >= 0) next[column] = at + 1;
      const mirror = at >= 0 ? values[at] : 0;
      if (mirror === values[k]) continue;
      const scale = Math.sqrt(Math.abs(diagonal[row])) * Math.sqrt(Math.abs(diagonal[column]));
      if (Math.abs(values[k] - mirror) > share * Math.max(scale, Math.abs(mirror))) {
        throw entryError(
          row,
          column,
          `is ${values[k]} and its mirror image is ${mirror}, but the matrix must be symmetric`,
        );
      }
    }
  }
}
