import {
  type CsrMatrix,
  csrFromTriplets,
  elementTypeOf,
  findEntry,
  type SortedCsrMatrix,
  TrefoilError,
} from '@trefoil/core';
import { checkInteger, copyInto, invalidArgument, MAX_ROWS, tagOf } from '@trefoil/core/internal';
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
}

/** The caller's own offsets have their signs, for the message. */
function checkOffsets(host: Host, copy: Uint32Array, { rowCount, rowOffsets, columns }: CsrMatrix): void {
  if (rowOffsets[0] !== 0) throw invalidArgument('rowOffsets[0]', rowOffsets[0], '0');
  const row = host.loops.findBadRow(rowCount, copy, columns.length);
  if (row >= 0) {
    const rule = `from the one before, ${rowOffsets[row]}, to the number of entries, ${columns.length}`;
    throw invalidArgument(`rowOffsets[${row + 1}]`, rowOffsets[row + 1], rule);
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

/** Gives whether every row's columns ascend. */
function checkEntries(
  host: Host,
  matrix: SortedCsrMatrix,
  signedColumns: CsrMatrix['columns'] = matrix.columns,
): boolean {
  const { columnCount, rowOffsets, columns, values } = matrix;
  const index = host.loops.findBadEntry(...arraysOf(matrix), columnCount);
  if (index < 0) return index === -1;
  if (columns[index] < columnCount)
    throw entryError(matrix, index, `is ${values[index]}, but must be finite`, `: see values[${index}]`);
  throw invalidArgument(
    `columns[${index}], in row ${rowOf(rowOffsets, index)},`,
    signedColumns[index],
    `from 0 to ${columnCount - 1}`,
  );
}

function copyWords(host: Host, given: CsrMatrix['columns']): Uint32Array {
  const copy = host.room.words(given.length);
  copyInto(copy, new Uint32Array(given.buffer, given.byteOffset, given.length));
  return copy;
}

function copyValues(host: Host, given: CsrMatrix['values']): Float64Array {
  const copy = host.room.doubles(given.length);
  copyInto(copy, given);
  return copy;
}

/** A matrix's rows and columns, checked. */
export interface Pattern {
  /** As the caller gave them. */
  given: Omit<SortedCsrMatrix, 'values'>;
  /** With each row sorted, and no column twice. */
  sorted: Omit<SortedCsrMatrix, 'values'>;
  /** Where each given entry is among the sorted ones; undefined if that is where it was. */
  places(): Uint32Array | undefined;
}

/** Gives the pattern, in `host`, and the sorted matrix's values, in `valuesHost`. */
export function checkPattern(matrix: CsrMatrix, host: Host, valuesHost: Host): [Pattern, Float64Array] {
  if (typeof matrix !== 'object' || matrix === null) {
    throw invalidArgument('matrix', matrix, '{ rowCount, columnCount, rowOffsets, columns, values }');
  }
  const rowCount = checkInteger('rowCount', matrix.rowCount, 0, MAX_ROWS);
  const columnCount = checkInteger('columnCount', matrix.columnCount, 0, MAX_ROWS);
  checkArrays(matrix);
  const [rowOffsets, columns] = [matrix.rowOffsets, matrix.columns].map((own) => copyWords(host, own));
  checkOffsets(host, rowOffsets, matrix);
  const [given, values] = [
    { rowCount, columnCount, rowOffsets, columns },
    copyValues(valuesHost, matrix.values),
  ];
  if (checkEntries(host, { ...given, values }, matrix.columns))
    return [{ given, sorted: given, places: () => undefined }, values];

  const rowsOfEntries = (): Uint32Array => {
    const rows = new Uint32Array(columns.length);
    for (let row = 0; row < rowCount; row++) rows.fill(row, rowOffsets[row], rowOffsets[row + 1]);
    return rows;
  };
  const summed = csrFromTriplets({ rowCount, columnCount, rows: rowsOfEntries(), columns, values });
  const sorted = {
    ...given,
    rowOffsets: copyWords(host, summed.rowOffsets),
    columns: copyWords(host, summed.columns),
  };
  const sums = { ...sorted, values: copyValues(valuesHost, summed.values) };
  // A sum of duplicates may have overflowed.
  checkEntries(host, sums);
  let places: Uint32Array | undefined;
  const findPlaces = (): Uint32Array => {
    places ??= rowsOfEntries().map((row, k) => findEntry(sums, row, columns[k]));
    return places;
  };
  return [{ given, sorted, places: findPlaces }, sums.values];
}

/** The sorted matrix's values, from new ones in the given order. */
export function checkValues(host: Host, pattern: Pattern, values: CsrMatrix['values']): Float64Array {
  const { given, sorted } = pattern;
  checkArrays({ ...given, values });
  const copy = copyValues(host, values);
  // A finite sum of squares clears all at once.
  if (!Number.isFinite(host.loops.dot(copy.length, copy, copy)))
    checkEntries(host, { ...given, values: copy });
  const places = pattern.places();
  if (!places) return copy;
  const sums = host.doubles(sorted.columns.length);
  for (let k = 0; k < places.length; k++) sums[places[k]] += copy[k];
  checkEntries(host, { ...sorted, values: sums });
  return sums;
}

/** A copy of the matrix with f64 values, each row sorted and its duplicates added. */
export function checkMatrix(given: CsrMatrix): SortedCsrMatrix {
  const [{ sorted }, values] = checkPattern(given, PLAIN_HOST, PLAIN_HOST);
  return { ...sorted, values };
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

export function trustedShareOf(values: CsrMatrix['values']): number {
  return ASYMMETRY[tagOf(values) as keyof typeof ASYMMETRY];
}

export function checkSymmetric(
  host: Host,
  matrix: SortedCsrMatrix,
  diagonal: Float64Array,
  share: number,
): void {
  const index = host.loops.findAsymmetry(...arraysOf(matrix), diagonal, share);
  if (index < 0) return;
  const { rowOffsets, columns, values } = matrix;
  const mirror = values[findEntry(matrix, columns[index], rowOf(rowOffsets, index))] ?? 0;
  throw entryError(
    matrix,
    index,
    `is ${values[index]} and its mirror image is ${mirror}, but the matrix must be symmetric`,
  );
}
