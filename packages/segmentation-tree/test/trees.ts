import { deepStrictEqual } from 'node:assert';
import { segmentImage } from '@trefoil/segmentation-tree';
import * as reference from '@trefoil/segmentation-tree/reference';

/** All that a tree says. */
export function contentsOf({ vertexCount, segmentCounts, parents, forest, cut }) {
  // It depends on which segments a backend has marked as roots.
  const fineCut = cut({ regions: vertexCount - Math.floor(0.8 * forest.from.length) });
  return { segmentCounts, parents: segmentCounts.map((_, level) => parents(level)), forest, fineCut };
}

/** The contract allows any of equal edges in the forest, so this also holds the tree to the reference's. */
export const imagePort =
  (options) =>
  async ({ connectivity, ...image }) => {
    const tree = await segmentImage(image, { ...options, connectivity });
    deepStrictEqual(contentsOf(tree), contentsOf(reference.segmentImage(image, { connectivity })));
    return tree;
  };
