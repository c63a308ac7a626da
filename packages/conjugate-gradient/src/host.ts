// Where the set-up and the true residuals are computed: the loops of loops/, and arrays that suit them.
import type { SortedCsrMatrix } from '@trefoil/core';
import * as loops from './loops/index.js';

export interface Host {
  loops: typeof loops;
  /** Zeros. Memory that is never touched costs nothing, so an upper bound will do for a length. */
  words(length: number): Uint32Array;
  doubles(length: number): Float64Array;
}

export const PLAIN_HOST: Host = {
  loops,
  words: (length) => new Uint32Array(length),
  doubles: (length) => new Float64Array(length),
};

/** A matrix as the loops take it. */
export function arraysOf({
  rowCount,
  rowOffsets,
  columns,
  values,
}: SortedCsrMatrix): [number, Uint32Array, Uint32Array, Float64Array] {
  return [rowCount, rowOffsets, columns, values];
}

export function diagonalOf(host: Host, matrix: SortedCsrMatrix): Float64Array {
  const diagonal = host.doubles(matrix.rowCount);
  host.loops.copyDiagonal(...arraysOf(matrix), diagonal);
  return diagonal;
}

/** Below this many entries, plain loops end before a WASM memory is ready. */
export const WASM_HOST_FROM_ENTRIES = 20_000;
