import type { Module, Workspace } from '@trefoil/runtime-wasm/internal';

/** The exports of assembly/index.ts. A `type` is an index into ELEMENT_TYPES. */
export interface Kernels {
  prepareSwizzles(setup: number): void;
  filterPiece(
    type: number,
    setup: number,
    values: number,
    mask: number,
    count: number,
    firstIndex: number,
    output: number,
  ): number;
  copyBytes(target: number, source: number, length: number): void;
  findBadKey(keys: number, count: number, bucketCount: number): number;
  countKeys(keys: number, count: number, counts: number, stride: number): void;
  scatterIndices(keys: number, count: number, firstIndex: number, places: number, indices: number): void;
  extremaOfPiece(
    type: number,
    keys: number,
    values: number,
    count: number,
    extrema: number,
    wantsLargest: boolean,
    skipNaN: boolean,
  ): void;
  binsOfPiece(type: number, values: number, count: number, edges: number, bins: number, keys: number): void;
}

/** What one call works with. */
export interface Call extends Module<Kernels> {
  workspace: Workspace;
  workers: number | undefined;
}
