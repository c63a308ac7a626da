import type { WasmRuntime } from '@trefoil/runtime-wasm';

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
  ): void;
  binsOfPiece(type: number, values: number, count: number, edges: number, bins: number, keys: number): void;
}

export interface Module {
  runtime: WasmRuntime;
  kernels: Kernels;
}
