// Sparse algebra for the set-up. Its matrices hold no column twice in a row, but in any order.
import type { SortedCsrMatrix } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';
import { arraysOf, type Call, type Host } from '../host.js';

export type Sparse = SortedCsrMatrix;

interface RowWork {
  loop: 'smoothPieces' | 'tripleProduct';
  rowCount: number;
  columnCount: number;
  /** With more entries than this, the result is given up. */
  maxEntries: number;
  /** The loop's further arguments for one thread, with work space from `scope`. */
  argumentsOf(scope: Host): Call;
  /** Hears of the rows as they are done. False gives the result up. */
  allows?(first: number, last: number): boolean;
}

/** Between pauses, a thread writes about this many entries. */
const ENTRIES_PER_TURN = 2 ** 18;

function allocateSparse(
  { room, words }: Host,
  rowCount: number,
  columnCount: number,
  length: number,
): Sparse {
  return {
    rowCount,
    columnCount,
    rowOffsets: words(rowCount + 1),
    columns: room.words(length),
    values: room.doubles(length),
  };
}

/**
 * A matrix whose rows are of lengths that only a loop can tell. Each thread writes a range of rows into arrays of its own,
 * and where each row ends in them into `toEnds`. It gives the row that it came to, which is short of its last once it has
 * written over `room` entries. The threads' pieces are then joined, so the result does not depend on their number.
 */
export function* buildRows(host: Host, work: RowWork): Pausable<Sparse | undefined> {
  const { loop, rowCount, columnCount, maxEntries } = work;
  const result = allocateSparse(host, rowCount, columnCount, maxEntries);
  const [ends, scope] = [result.rowOffsets.subarray(1), host.scope()];
  const room = Math.min(ENTRIES_PER_TURN, maxEntries);
  const threads = Array.from({ length: host.threadsFor(maxEntries) }, () => ({
    ...allocateSparse(scope, 0, 0, room + columnCount + 1),
    rest: work.argumentsOf(scope),
  }));
  try {
    let [row, count] = [0, 0];
    while (row < rowCount) {
      yield;
      // Half of the room, at the rate so far.
      const most = Math.ceil(room / 2 / (count > 0 ? count / row : maxEntries / rowCount));
      const [start, length] = [row, Math.min(most, Math.ceil((rowCount - row) / threads.length))];
      const firstOf = (thread: number): number => Math.min(start + thread * length, rowCount);
      const calls = threads.map(({ columns, values, rest }, i) => [
        firstOf(i),
        firstOf(i + 1),
        room,
        ends,
        columns,
        values,
        ...rest,
      ]);
      for (const [i, last] of host.run(loop, calls).entries()) {
        // What follows a thread that fell short is done again.
        if (row !== firstOf(i) || last === row) break;
        const own = ends[last - 1];
        if (count + own > maxEntries || work.allows?.(row, last) === false) return undefined;
        host.copy(result.columns, threads[i].columns.subarray(0, own), count);
        host.copy(result.values, threads[i].values.subarray(0, own), count);
        for (; row < last; row++) ends[row] += count;
        count += own;
      }
    }
    return {
      ...result,
      columns: result.columns.subarray(0, count),
      values: result.values.subarray(0, count),
    };
  } finally {
    scope.free();
  }
}

export function transposed(host: Host, matrix: Sparse): Sparse {
  const { rowCount, columnCount, columns } = matrix;
  // With one offset to spare.
  const result = {
    ...allocateSparse(host, columnCount + 1, rowCount, columns.length),
    rowCount: columnCount,
  };
  host.loops.transpose(...arraysOf(matrix), ...arraysOf(result));
  return { ...result, rowOffsets: result.rowOffsets.subarray(0, -1) };
}

/** R A P; or undefined if that has more entries than A, or takes more than `maxProducts`. */
export function tripleProduct(
  host: Host,
  r: Sparse,
  a: Sparse,
  p: Sparse,
  maxProducts: number,
): Pausable<Sparse | undefined> {
  const [factors, costs] = [
    [r, a, p].flatMap((own) => arraysOf(own).slice(1)),
    host.room.doubles(r.rowCount),
  ];
  let products = 0;
  return buildRows(host, {
    loop: 'tripleProduct',
    rowCount: r.rowCount,
    columnCount: r.rowCount,
    maxEntries: a.columns.length,
    argumentsOf: ({ room, words }) => [
      ...factors,
      costs,
      maxProducts,
      words(a.rowCount),
      room.doubles(a.rowCount + 1),
      room.words(a.rowCount + 1),
      room.doubles(a.rowCount),
    ],
    allows(first, last) {
      for (let row = first; row < last; row++) products += costs[row];
      return products <= maxProducts;
    },
  });
}
