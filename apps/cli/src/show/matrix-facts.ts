// What `info` says about a matrix.
import { findEntry, type SortedCsrMatrix } from '@trefoil/core';
import type { MatrixMarketMatrix } from '@trefoil/formats';
import { sum } from '@trefoil/reduction';

function valueAt(matrix: SortedCsrMatrix, row: number, column: number): number {
  const at = findEntry(matrix, row, column);
  return at < 0 ? 0 : matrix.values[at];
}

/** By value and exactly, whatever the banner says. A NaN matches a NaN. */
function isSymmetric(matrix: SortedCsrMatrix): boolean {
  const { rowCount, columnCount, rowOffsets, columns, values } = matrix;
  if (rowCount !== columnCount) return false;
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) {
      const mirror = valueAt(matrix, columns[k], row);
      if (mirror !== values[k] && !Object.is(mirror, values[k])) return false;
    }
  }
  return true;
}

function diagonalRange(matrix: SortedCsrMatrix): [number, number] | undefined {
  const length = Math.min(matrix.rowCount, matrix.columnCount);
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < length; i++) {
    const value = valueAt(matrix, i, i);
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return length > 0 ? [least, most] : undefined;
}

export async function fieldsOfMatrix(
  matrix: SortedCsrMatrix & Partial<Omit<MatrixMarketMatrix, 'layout'>> & { layout: string },
): Promise<Record<string, unknown>> {
  const { rowCount, columnCount, rowOffsets, values, layout, field, symmetry, entryCount } = matrix;
  let nonzeros = 0;
  for (let k = 0; k < values.length; k++) if (values[k] !== 0) nonzeros++;
  let longestRow = 0;
  for (let row = 0; row < rowCount; row++)
    longestRow = Math.max(longestRow, rowOffsets[row + 1] - rowOffsets[row]);
  return {
    format: 'matrix-market',
    shape: [rowCount, columnCount],
    dtype: 'float64',
    nonzeros,
    sum: await sum(values, { exact: true }),
    symmetric: symmetry === 'symmetric' || isSymmetric(matrix),
    diagonalRange: diagonalRange(matrix),
    longestRow,
    storedEntries: values.length,
    entriesInFile: entryCount,
    layout,
    field,
    symmetry,
  };
}
