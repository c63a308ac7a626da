import type { Forest } from '../types.js';

/**
 * Marks the edges whose removal leaves the most regions of at least `minSize`, given that `fixed` are among them.
 * From the leaves inward, a branch is cut off as soon as it is large enough; what is then left over at a root goes
 * back to one of its neighbours.
 */
export function mostBorders(
  { vertexCount, from, to }: Forest,
  minSize: number,
  fixed: Iterable<number>,
): Uint8Array {
  const isBorder = new Uint8Array(from.length);
  for (const edge of fixed) isBorder[edge] = 1;
  // The XOR of a vertex's remaining edges is, for a leaf, its one edge.
  const [degrees, lastEdges] = [new Uint32Array(vertexCount), new Uint32Array(vertexCount)];
  for (let edge = 0; edge < from.length; edge++) {
    for (const vertex of isBorder[edge] ? [] : [from[edge], to[edge]]) {
      degrees[vertex]++;
      lastEdges[vertex] ^= edge;
    }
  }
  const sizes = new Uint32Array(vertexCount).fill(1);
  const nearBorders = new Int32Array(vertexCount).fill(-1);
  for (let start = 0; start < vertexCount; start++) {
    for (let leaf = start; degrees[leaf] === 1; ) {
      const edge = lastEdges[leaf];
      const parent = from[edge] + to[edge] - leaf;
      isBorder[edge] = Number(sizes[leaf] >= minSize);
      if (!isBorder[edge]) sizes[parent] += sizes[leaf];
      nearBorders[parent] = Math.max(nearBorders[parent], isBorder[edge] ? edge : nearBorders[leaf]);
      degrees[leaf] = 0;
      lastEdges[parent] ^= edge;
      const isRoot = --degrees[parent] === 0;
      if (isRoot && sizes[parent] < minSize && nearBorders[parent] >= 0) isBorder[nearBorders[parent]] = 0;
      leaf = parent;
    }
  }
  return isBorder;
}
