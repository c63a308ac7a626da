// How WASM and WebGPU keep a matrix. `diagonals` and `slices` cut the rows into slices, and store each slice's
// first entries side by side, then its second ones, and so on, so that neighbouring lanes load neighbouring values.
import type { SortedCsrMatrix } from '@trefoil/core';
import { arraysOf, blocksOf, type Host } from './host.js';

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
  /** Only for `diagonals`: `values` has just the middle one and those above it. */
  isMirrored?: boolean;
  /** The same with other values of the matrix. It may overwrite this one's arrays. */
  repack(values: Float64Array): Stored;
}

export interface Layout {
  /** A power of two. */
  sliceHeight: number;
  /** Longer rows are better shared among several lanes. */
  maxSliceWidth: number;
  sharesSlices?: boolean;
  /** For a matrix that is exactly symmetric, and a backend that can read an entry from its mirror image. */
  isMirrored?: boolean;
  /** The most entries with their padding that the backend can hold. */
  maxEntries?: number;
}

/** Stored entries over real ones, beyond which padding costs more than it saves. */
const MAX_FILL = 1.6;
const MAX_DIAGONALS = 32;

function mostEntries({ columns }: SortedCsrMatrix, { maxEntries = 2 ** 31 - 1 }: Layout): number {
  return Math.min(Math.floor(MAX_FILL * columns.length), maxEntries);
}

/** Each as column − row + rowCount, ascending; or undefined if there are more than `most`. */
function diagonalsOf(
  host: Host,
  matrix: SortedCsrMatrix,
  most: number,
  isMirrored: boolean,
): number[] | undefined {
  const { rowCount, rowOffsets, columns } = matrix;
  const [blocks, scope] = [blocksOf(rowCount), host.scope()];
  const room = scope.room.words(blocks.length * MAX_DIAGONALS);
  const lists = blocks.map((_, i) => room.subarray(i * MAX_DIAGONALS));
  const counts = host.run(
    'listDiagonals',
    blocks.map((block, i) => [...block, rowOffsets, columns, rowCount, most, lists[i]]),
  );
  const found = new Set(counts.flatMap((count, i) => [...lists[i].subarray(0, Math.max(count, 0))]));
  scope.free();
  // A stored zero needs no mirror image.
  if (isMirrored) for (const diagonal of [rowCount, ...found]) found.add(2 * rowCount - diagonal);
  return counts.includes(-1) || found.size > most ? undefined : [...found].sort((a, b) => a - b);
}

function asDiagonals(host: Host, matrix: SortedCsrMatrix, layout: Layout): Stored | undefined {
  const { rowCount, columnCount, columns } = matrix;
  if (rowCount !== columnCount || columns.length === 0) return undefined;
  const { sliceHeight, sharesSlices, isMirrored = false, maxEntries = 2 ** 31 - 1 } = layout;
  const most = Math.min(MAX_DIAGONALS, Math.floor(mostEntries(matrix, layout) / rowCount));
  const found = diagonalsOf(host, matrix, most, isMirrored);
  if (!found) return undefined;
  const skipped = isMirrored ? found.length >> 1 : 0;
  const [width, sliceCount] = [found.length - skipped, Math.ceil(rowCount / sliceHeight)];
  if (sliceCount * sliceHeight * width > maxEntries) return undefined;
  const [diagonals, packed] = [
    host.room.words(found.length),
    host.room.doubles(sliceCount * sliceHeight * width),
  ];
  diagonals.set(found);
  const offsets = diagonals.map((diagonal) => diagonal - rowCount);
  const starts = host.words(sharesSlices ? sliceCount : 0);
  const repack = (values: Float64Array): Stored => {
    const arrays = arraysOf({ ...matrix, values });
    host.loops.packDiagonals(...arrays, rowCount, sliceHeight, found.length, skipped, diagonals, packed);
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
      isMirrored,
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
