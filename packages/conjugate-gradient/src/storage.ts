// How WASM and WebGPU keep a matrix. `diagonals` and `slices` cut the rows into slices, and store each slice's
// first entries side by side, then its second ones, and so on, so that neighbouring lanes load neighbouring values.
import type { SortedCsrMatrix } from '@trefoil/core';
import type { Host } from './host.js';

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
  /** The same with other values of the matrix. It may overwrite this one's arrays. */
  repack(values: Float64Array): Stored;
}

export interface Layout {
  /** A power of two. */
  sliceHeight: number;
  /** Longer rows are better shared among several lanes. */
  maxSliceWidth: number;
  sharesSlices?: boolean;
  /** The most entries with their padding that the backend can hold. */
  maxEntries?: number;
}

/** Stored entries over real ones, beyond which padding costs more than it saves. */
const MAX_FILL = 1.6;
const MAX_DIAGONALS = 32;

function mostEntries({ columns }: SortedCsrMatrix, { maxEntries = 2 ** 31 - 1 }: Layout): number {
  return Math.min(Math.floor(MAX_FILL * columns.length), maxEntries);
}

function asDiagonals(host: Host, matrix: SortedCsrMatrix, layout: Layout): Stored | undefined {
  const { rowCount, columnCount, rowOffsets, columns } = matrix;
  if (rowCount !== columnCount || columns.length === 0) return undefined;
  const { sliceHeight, sharesSlices, maxEntries = 2 ** 31 - 1 } = layout;
  const most = Math.min(MAX_DIAGONALS, Math.floor(mostEntries(matrix, layout) / rowCount));
  const [numbers, diagonals] = [host.words(2 * rowCount), host.words(most)];
  host.loops.markDiagonals(rowCount, rowOffsets, columns, rowCount, most, numbers);
  const width = host.loops.listDiagonals(rowCount, most, numbers, diagonals);
  const sliceCount = Math.ceil(rowCount / sliceHeight);
  if (width < 0 || sliceCount * sliceHeight * width > maxEntries) return undefined;
  const packed = host.room.doubles(sliceCount * sliceHeight * width);
  const offsets = diagonals.subarray(0, width).map((diagonal) => diagonal - rowCount);
  const starts = host.words(sharesSlices ? sliceCount : 0);
  const repack = (given: Float64Array): Stored => {
    host.loops.packDiagonals(
      rowCount,
      rowOffsets,
      columns,
      given,
      rowCount,
      sliceHeight,
      width,
      numbers,
      packed,
    );
    const length = sharesSlices
      ? host.loops.shareSlices(sliceCount, sliceHeight * width, packed, starts)
      : packed.length;
    return {
      kind: 'diagonals',
      rowCount,
      columnCount,
      starts,
      columns: offsets,
      values: packed.subarray(0, length),
      repack,
    };
  };
  return repack(matrix.values);
}

function asSlices(host: Host, matrix: SortedCsrMatrix, layout: Layout): Stored | undefined {
  const { rowCount, columnCount, rowOffsets } = matrix;
  const { sliceHeight, maxSliceWidth } = layout;
  const starts = host.words(Math.ceil(rowCount / sliceHeight) + 1);
  const most = mostEntries(matrix, layout);
  const length = host.loops.measureSlices(rowCount, rowOffsets, sliceHeight, maxSliceWidth, most, starts);
  if (length < 0) return undefined;
  const [columns, values] = [host.words(length), host.doubles(length)];
  const repack = (given: Float64Array): Stored => {
    host.loops.packSlices(
      rowCount,
      rowOffsets,
      matrix.columns,
      given,
      Math.log2(sliceHeight),
      starts,
      columns,
      values,
    );
    return { kind: 'slices', rowCount, columnCount, starts, columns, values, repack };
  };
  return repack(matrix.values);
}

export function asRows(matrix: SortedCsrMatrix): Stored {
  const { rowOffsets: starts, ...rest } = matrix;
  return { ...rest, kind: 'rows', starts, repack: (values) => asRows({ ...matrix, values }) };
}

export function store(host: Host, matrix: SortedCsrMatrix, layout: Layout): Stored {
  return asDiagonals(host, matrix, layout) ?? asSlices(host, matrix, layout) ?? asRows(matrix);
}
