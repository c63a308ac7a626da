import type { IntegerArray, NumericArray } from '@trefoil/core';

export const CONNECTIVITIES = [4, 8] as const;
export type Connectivity = (typeof CONNECTIVITIES)[number];

export interface ImageOptions {
  /** How many neighbours a pixel has. The default is 4. */
  connectivity?: Connectivity | undefined;
}

/** Undirected: edge i joins `from[i]` and `to[i]`. */
export interface Graph {
  vertexCount: number;
  from: IntegerArray | readonly number[];
  to: IntegerArray | readonly number[];
  weights: NumericArray | readonly number[];
}

/** A minimum spanning forest, in the order in which the rounds found its edges. */
export interface Forest extends Graph {
  from: Uint32Array<ArrayBuffer>;
  to: Uint32Array<ArrayBuffer>;
  weights: Float64Array<ArrayBuffer>;
  /** For a graph, each edge's index in it. */
  edges: Uint32Array<ArrayBuffer>;
}

export interface CutOptions {
  /** Joins along every edge of at most this weight. */
  threshold?: number | undefined;
  /** Or gives exactly this many regions. */
  regions?: number | undefined;
  /** The fewest vertices in a region, unless it is a whole component. */
  minSize?: number | undefined;
}

/** Connected regions, numbered in the order of their first vertices. */
export interface Cut {
  labels: Uint32Array<ArrayBuffer>;
  count: number;
}

/** One level for each round of Borůvka's algorithm. Level 0 is the coarsest; single vertices are no level. */
export interface SegmentationTree {
  readonly vertexCount: number;
  readonly segmentCounts: readonly number[];
  readonly forest: Forest;
  /** The sum of the forest's weights. */
  readonly forestWeight: number;
  /** Each vertex's segment at this level. */
  labels(level: number): Uint32Array<ArrayBuffer>;
  /** For each segment of the next finer level, or each vertex at the finest, its segment at this one. */
  parents(level: number): Uint32Array<ArrayBuffer>;
  cut(options: CutOptions): Cut;
}
