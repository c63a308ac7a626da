// For cuts/packing.ts.
import type { i32, Words } from './portable.js';

/** The XOR of a vertex's edges is, for a leaf, its one edge. Both results start as zeros. */
export function countEdges(
  count: i32,
  from: Words,
  to: Words,
  isBorder: Words,
  degrees: Words,
  lastEdges: Words,
): void {
  for (let edge = 0; edge < count; edge++) {
    if (isBorder[edge] === 1) continue;
    const a = from[edge];
    const b = to[edge];
    degrees[a] = degrees[a] + 1;
    degrees[b] = degrees[b] + 1;
    lastEdges[a] = lastEdges[a] ^ edge;
    lastEdges[b] = lastEdges[b] ^ edge;
  }
}

/** `sizes` starts as ones. `nearBorders`, zeros at first, gets the latest border below each vertex, plus 1. */
export function peelLeaves(
  vertexCount: i32,
  from: Words,
  to: Words,
  minSize: i32,
  degrees: Words,
  lastEdges: Words,
  sizes: Words,
  nearBorders: Words,
  isBorder: Words,
): void {
  for (let start = 0; start < vertexCount; start++) {
    for (let leaf = start; degrees[leaf] === 1; ) {
      const edge = lastEdges[leaf];
      const parent = from[edge] + to[edge] - leaf;
      const isLarge = sizes[leaf] >= minSize;
      if (isLarge) isBorder[edge] = 1;
      else sizes[parent] = sizes[parent] + sizes[leaf];
      const near = isLarge ? edge + 1 : nearBorders[leaf];
      if (near > nearBorders[parent]) nearBorders[parent] = near;
      degrees[leaf] = 0;
      degrees[parent] = degrees[parent] - 1;
      lastEdges[parent] = lastEdges[parent] ^ edge;
      if (degrees[parent] === 0 && sizes[parent] < minSize && nearBorders[parent] > 0)
        isBorder[nearBorders[parent] - 1] = 0;
      leaf = parent;
    }
  }
}

export function listMarked(count: i32, marks: Words, edges: Words): i32 {
  let length = 0;
  for (let edge = 0; edge < count; edge++) if (marks[edge] === 1) edges[length++] = edge;
  return length;
}
