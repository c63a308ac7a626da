import type { Workload, WorkloadCall } from '@trefoil/core';
import { type SegmentationTree, segmentImage } from '../index.js';
import { createImage } from './input.js';

function create(pixels: number): WorkloadCall<SegmentationTree> {
  const side = Math.round(Math.sqrt(pixels));
  const image = createImage(side, side);
  return {
    size: `${side}×${side} RGB`,
    run: (options) => segmentImage(image, options),
    agree: (first, second) =>
      `${first.segmentCounts}` === `${second.segmentCounts}` &&
      first.segmentCounts.every((_, level) => {
        const parents = second.parents(level);
        return first.parents(level).every((parent, i) => parent === parents[i]);
      }),
  };
}

export const workloads: readonly Workload[] = [
  { name: 'segment', sizes: [64 ** 2, 256 ** 2, 1024 ** 2], create },
];
