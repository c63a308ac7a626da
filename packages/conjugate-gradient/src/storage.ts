// How WASM and WebGPU keep a matrix. `diagonals` and `slices` cut the rows into slices, and store each slice's
// first entries side by side, then its second ones, and so on, so that neighbouring lanes load neighbouring values.
import type { SortedCsrMatrix } from '@trefoil/core';
import { arraysOf, type Host } from './host.js';

/**
 * - `diagonals`: every slice has one entry a row for each offset (column − row) in `columns`, and stores no indices.
 *   If equal slices are shared, slice s begins at `starts[s]`.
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
  values: Float64Array;
}

export interface Layout {
  /** A power of two. */
  sliceHeight: number;
  /** Longer rows are better shared among several lanes. */
  maxSliceWidth: number;
  sharesSlices?: boolean;
}

/** Stored entries over real ones, beyond which padding costs more than it saves. */
const MAX_FILL = 1.6;
const MAX_DIAGONALS = 32;

function asDiagonals(
  host: Host,
  matrix: SortedCsrMatrix,
  { sliceHeight, sharesSlices }: Layout,
): Stored | undefined {
  const { rowCount, columnCount, rowOffsets, columns } = matrix;
  if (rowCount !== columnCount || columns.length === 0) return undefined;
  const most = Math.min(MAX_DIAGONALS, Math.floor((MAX_FILL * columns.length) / rowCount));
  const [numbers, diagonals] = [host.words(2 * rowCount), host.words(most)];
  const width = host.loops.listDiagonals(rowCount, rowOffsets, columns, most, numbers, diagonals);
  if (width < 0) return undefined;
  const sliceCount = Math.ceil(rowCount / sliceHeight);
  const values = host.doubles(sliceCount * sliceHeight * width);
  host.loops.packDiagonals(...arraysOf(matrix), sliceHeight, width, numbers, values);
  const offsets = diagonals.subarray(0, width).map((diagonal) => diagonal - rowCount);
  const starts = host.words(sharesSlices ? sliceCount : 0);
  const length = sharesSlices
    ? host.loops.shareSlices(sliceCount, sliceHeight * width, values, starts)
    : values.length;
  return {
    kind: 'diagonals',
    rowCount,
    columnCount,
    starts,
    columns: offsets,
    values: values.subarray(0, length),
  };
}

function asSlices(
  host: Host,
  matrix: SortedCsrMatrix,
  { sliceHeight, maxSliceWidth }: Layout,
): Stored | undefined {
  const { rowCount, columnCount, rowOffsets } = matrix;
  const starts = host.words(Math.ceil(rowCount / sliceHeight) + 1);
  const most = Math.min(Math.floor(MAX_FILL * matrix.columns.length), 2 ** 31 - 1);
  const length = host.loops.measureSlices(rowCount, rowOffsets, sliceHeight, maxSliceWidth, most, starts);
  if (length < 0) return undefined;
  const [columns, values] = [host.words(length), host.doubles(length)];
  host.loops.packSlices(...arraysOf(matrix), sliceHeight, starts, columns, values);
  return { kind: 'slices', rowCount, columnCount, starts, columns, values };
}

export function asRows({ rowCount, columnCount, rowOffsets, columns, values }: SortedCsrMatrix): Stored {
  return { kind: 'rows', rowCount, columnCount, starts: rowOffsets, columns, values };
}

export function store(host: Host, matrix: SortedCsrMatrix, layout: Layout): Stored {
  return asDiagonals(host, matrix, layout) ?? asSlices(host, matrix, layout) ?? asRows(matrix);
}
