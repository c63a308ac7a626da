// From the entries that a file lists to the whole matrix.
import { csrFromTriplets, findEntry, type SortedCsrMatrix, type Triplets } from '@trefoil/core';
import { ambiguousLine, invalidLine } from '../table/messages.js';
import type { Entries } from './entries.js';

/** Mirroring both of (i, j) and (j, i) would add them, which doubles a matrix that was written out in full. */
function refuseMirroredPair(entries: Entries, triplets: Triplets): void {
  const { rows, columns, header } = entries;
  const listed = csrFromTriplets(triplets);
  const first = rows.findIndex((row, k) => row !== columns[k] && findEntry(listed, columns[k], row) >= 0);
  if (first < 0) return;
  const second = rows.findIndex((row, k) => row === columns[first] && columns[k] === rows[first]);
  const [i, j] = [rows[first] + 1, columns[first] + 1];
  throw ambiguousLine(
    entries.lineOf(second),
    `entry (${j}, ${i}) mirrors (${i}, ${j}) on line ${entries.lineOf(first)}, but a ${header.symmetry} file lists only one of them; if it lists the whole matrix, make the banner say general`,
  );
}

/** Gives the number of entries off the diagonal. */
function checkTriangles(entries: Entries, triplets: Triplets, notes: string[]): number {
  const { rows, columns, values } = triplets;
  const isSkew = entries.header.symmetry === 'skew-symmetric';
  let below = 0;
  let above = 0;
  for (let k = 0; k < rows.length; k++) {
    if (rows[k] > columns[k]) below++;
    else if (rows[k] < columns[k]) above++;
    else if (isSkew && values[k] !== 0) {
      const message = `entry (${rows[k] + 1}, ${rows[k] + 1}) is ${values[k]}, but a skew-symmetric matrix has a zero diagonal`;
      throw invalidLine(entries.lineOf(k), message);
    }
  }
  if (above > 0 && below > 0) {
    refuseMirroredPair(entries, triplets);
    notes.push(
      `entries lie on both sides of the diagonal (${below} below, ${above} above); each was mirrored`,
    );
  }
  return below + above;
}

/** Mirrors the lower triangle's values, then changes the sign of the upper's. */
function skewFromTriplets(triplets: Triplets): SortedCsrMatrix {
  const { rows, columns } = triplets;
  const lower = Float64Array.from(triplets.values).map((value, k) => (rows[k] < columns[k] ? -value : value));
  const matrix = csrFromTriplets({ ...triplets, values: lower }, { symmetric: true });
  for (let row = 0; row < matrix.rowCount; row++) {
    for (let k = matrix.rowOffsets[row]; k < matrix.rowOffsets[row + 1]; k++) {
      if (matrix.columns[k] > row) matrix.values[k] = -matrix.values[k];
    }
  }
  return matrix;
}

export function assemble(entries: Entries, notes: string[]): SortedCsrMatrix {
  const { symmetry } = entries.header;
  const triplets = entries.toTriplets();
  const mirrored = symmetry === 'general' ? 0 : checkTriangles(entries, triplets, notes);
  const matrix =
    symmetry === 'skew-symmetric'
      ? skewFromTriplets(triplets)
      : csrFromTriplets(triplets, { symmetric: symmetry === 'symmetric' });
  if (matrix.values.length < triplets.values.length + mirrored) {
    notes.push('some coordinates are listed more than once; their values were added');
  }
  return matrix;
}
