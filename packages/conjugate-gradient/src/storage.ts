// How WASM and WebGPU keep a matrix. `diagonals` and `slices` cut the rows into slices, and store each slice's
// first entries side by side, then its second ones, and so on, so that neighbouring lanes load neighbouring values.
import type { FloatArray, SortedCsrMatrix } from '@trefoil/core';

/**
 * - `diagonals`: every slice has one entry a row for each offset (column − row) in `columns`, and stores no indices.
 * - `slices`: sliced ELL. Slice s takes from `starts[s]` to `starts[s + 1]`, as wide as its longest row.
 * - `rows`: CSR, for rows too uneven to pad.
 */
export type StorageKind = 'diagonals' | 'slices' | 'rows';

export interface Stored {
  kind: StorageKind;
  rowCount: number;
  columnCount: number;
  starts: Uint32Array;
  columns: Uint32Array;
  values: FloatArray;
}

export interface Layout {
  sliceHeight: number;
  /** Longer rows are better shared among several lanes. */
  maxSliceWidth: number;
  Values: Float32ArrayConstructor | Float64ArrayConstructor;
}

/** Stored entries over real ones, beyond which padding costs more than it saves. */
const MAX_FILL = 1.6;
const MAX_DIAGONALS = 32;

/** Gives the offsets, ascending, unless there are more than `most`. */
function findDiagonals(
  { rowCount, rowOffsets, columns }: SortedCsrMatrix,
  most: number,
): number[] | undefined {
  const isSeen = new Uint8Array(2 * rowCount);
  const offsets: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      const place = columns[k] - row + rowCount;
      if (isSeen[place]) continue;
      isSeen[place] = 1;
      if (offsets.push(place - rowCount) > most) return undefined;
    }
  }
  return offsets.sort((a, b) => a - b);
}

function asDiagonals(matrix: SortedCsrMatrix, { sliceHeight, Values }: Layout): Stored | undefined {
  const { rowCount, columnCount, rowOffsets, columns } = matrix;
  if (rowCount !== columnCount || columns.length === 0) return undefined;
  const offsets = findDiagonals(matrix, Math.min(MAX_DIAGONALS, (MAX_FILL * columns.length) / rowCount));
  if (!offsets) return undefined;
  const numbers = new Uint8Array(2 * rowCount);
  for (const [number, offset] of offsets.entries()) numbers[offset + rowCount] = number;

  const values = new Values(Math.ceil(rowCount / sliceHeight) * sliceHeight * offsets.length);
  const source = matrix.values;
  for (let row = 0; row < rowCount; row++) {
    const lane = row & (sliceHeight - 1);
    const first = (row - lane) * offsets.length + lane;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      values[first + numbers[columns[k] - row + rowCount] * sliceHeight] = source[k];
    }
  }
  return {
    kind: 'diagonals',
    rowCount,
    columnCount,
    starts: new Uint32Array(),
    columns: Uint32Array.from(offsets),
    values,
  };
}

function asSlices(
  matrix: SortedCsrMatrix,
  { sliceHeight, maxSliceWidth, Values }: Layout,
): Stored | undefined {
  const { rowCount, columnCount, rowOffsets } = matrix;
  const starts = new Uint32Array(Math.ceil(rowCount / sliceHeight) + 1);
  const most = Math.min(MAX_FILL * matrix.columns.length, 2 ** 32 - 1);
  for (let slice = 0; slice + 1 < starts.length; slice++) {
    let width = 0;
    for (let row = slice * sliceHeight, end = Math.min(row + sliceHeight, rowCount); row < end; row++) {
      width = Math.max(width, rowOffsets[row + 1] - rowOffsets[row]);
    }
    if (width > maxSliceWidth || starts[slice] + width * sliceHeight > most) return undefined;
    starts[slice + 1] = starts[slice] + width * sliceHeight;
  }

  // Padding is a zero in column 0.
  const columns = new Uint32Array(starts[starts.length - 1]);
  const values = new Values(columns.length);
  const { columns: sourceColumns, values: sourceValues } = matrix;
  for (let row = 0; row < rowCount; row++) {
    const lane = row & (sliceHeight - 1);
    let at = starts[(row - lane) / sliceHeight] + lane;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++, at += sliceHeight) {
      columns[at] = sourceColumns[k];
      values[at] = sourceValues[k];
    }
  }
  return { kind: 'slices', rowCount, columnCount, starts, columns, values };
}

export function asRows({ rowCount, columnCount, rowOffsets, columns, values }: SortedCsrMatrix): Stored {
  return { kind: 'rows', rowCount, columnCount, starts: rowOffsets, columns, values };
}

/** `sliceHeight` is a power of two. The values of `rows` stay f64. */
export function store(matrix: SortedCsrMatrix, layout: Layout): Stored {
  return asDiagonals(matrix, layout) ?? asSlices(matrix, layout) ?? asRows(matrix);
}
