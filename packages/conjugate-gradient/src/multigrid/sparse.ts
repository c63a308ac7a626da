// Sparse algebra for the set-up. Its matrices hold no column twice in a row, but in any order.
import type { SortedCsrMatrix } from '@trefoil/core';
import { arraysOf, type Host } from '../host.js';

export type Sparse = SortedCsrMatrix;

/** Room for a matrix. `trimmed` cuts it to the entries that were written. */
export function allocateSparse(host: Host, rowCount: number, columnCount: number, room: number): Sparse {
  const rowOffsets = host.words(rowCount + 1);
  return { rowCount, columnCount, rowOffsets, columns: host.words(room), values: host.doubles(room) };
}

export function trimmed(matrix: Sparse, length: number): Sparse {
  return {
    ...matrix,
    columns: matrix.columns.subarray(0, length),
    values: matrix.values.subarray(0, length),
  };
}

export function transposed(host: Host, matrix: Sparse): Sparse {
  const { rowCount, columnCount, columns } = matrix;
  const result = {
    ...allocateSparse(host, columnCount, rowCount, columns.length),
    rowOffsets: host.words(columnCount + 2),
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
): Sparse | undefined {
  const result = allocateSparse(host, r.rowCount, r.rowCount, a.columns.length + r.rowCount);
  const arrays = ({ rowOffsets, columns, values }: Sparse): [Uint32Array, Uint32Array, Float64Array] => [
    rowOffsets,
    columns,
    values,
  ];
  const size = a.rowCount;
  const work = [host.doubles(size), host.words(size), host.words(size), host.doubles(size)] as const;
  const length = host.loops.tripleProduct(
    ...arraysOf(r),
    ...arrays(a),
    ...arrays(p),
    ...arrays(result),
    ...work,
    a.columns.length,
    maxProducts,
  );
  return length < 0 ? undefined : trimmed(result, length);
}
