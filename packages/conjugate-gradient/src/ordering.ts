// A mesh in a scrambled numbering makes each entry of a product wait for another cache line. So it is numbered anew.
import type { SortedCsrMatrix } from '@trefoil/core';
import type { Host } from './host.js';
import type { Sparse } from './multigrid/sparse.js';

export interface Ordering {
  /** Each row's place. */
  ranks: Uint32Array;
  pattern: Omit<Sparse, 'values'>;
  moveValues(values: Float64Array, result: Float64Array): Float64Array;
  /** These give an array of the ordering's, which lasts until the next call of either. */
  move(vector: Float64Array): Float64Array;
  moveBack(vector: Float64Array): Float64Array;
}

/** A shorter vector stays in cache in any order. */
const LEAST_ROWS = 2 ** 16;
/** The widest level of a search that is worth its order, as a share of the rows. A solid mesh's is a fiftieth or so. */
const WIDEST_SHARE = 1 / 8;
const SAMPLES = 1000;

/** Whether most rows begin far from where the next one does. */
function isScrambled({ rowCount, rowOffsets, columns }: SortedCsrMatrix): boolean {
  let balance = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const row = Math.floor((sample * (rowCount - 1)) / SAMPLES);
    const [own, next] = [row, row + 1].map((each) => columns[rowOffsets[each]]);
    balance += Math.abs(next - own) > rowCount / SAMPLES ? 1 : -1;
  }
  return balance > 0;
}

/** Undefined where the given order is good, or none would be. */
export function orderingOf(host: Host, matrix: SortedCsrMatrix): Ordering | undefined {
  const { rowCount, columnCount, rowOffsets: offsets } = matrix;
  if (rowCount < LEAST_ROWS || !isScrambled(matrix)) return undefined;
  const { loops, room } = host;
  const [rows, ranks, rowOffsets] = [room.words(rowCount), room.words(rowCount), host.words(rowCount + 1)];
  const isFound = host.words(Math.ceil(rowCount / 32));
  if (
    !loops.searchOrder(
      rowCount,
      offsets,
      matrix.columns,
      Math.floor(WIDEST_SHARE * rowCount),
      isFound,
      rows,
      ranks,
      rowOffsets,
    )
  )
    return undefined;
  const columns = room.words(matrix.columns.length);
  loops.moveColumns(rowCount, offsets, matrix.columns, ranks, rowOffsets, columns);
  const [given, moved] = [room.doubles(rowCount), room.doubles(rowCount)];
  const gather = (indices: Uint32Array) => (vector: Float64Array) => {
    // The loops are quick only on the host's own arrays.
    host.copy(given, vector);
    loops.gather(rowCount, given, indices, moved);
    return moved;
  };
  return {
    ranks,
    pattern: { rowCount, columnCount, rowOffsets, columns },
    moveValues(values, result) {
      loops.moveValues(rowCount, offsets, values, ranks, rowOffsets, result);
      return result;
    },
    move: gather(rows),
    moveBack: gather(ranks),
  };
}
