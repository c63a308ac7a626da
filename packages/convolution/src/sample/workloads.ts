import type { Image, Workload, WorkloadCall } from '@trefoil/core';
import { noise } from '@trefoil/core/internal';
import { gaussianBlur } from '../index.js';

function create(pixels: number): WorkloadCall<Image> {
  const side = Math.round(Math.sqrt(pixels));
  const image = { data: noise(new Uint8Array(3 * side * side)), width: side, height: side };
  return {
    size: `${side}×${side} RGB`,
    run: (options) => gaussianBlur(image, { ...options, sigma: 2 }),
    // A result near a half may be rounded either way.
    agree: (first, second) => first.data.every((level, i) => Math.abs(level - second.data[i]) <= 1),
  };
}

export const workloads: readonly Workload[] = [
  { name: 'blur', sizes: [128 ** 2, 512 ** 2, 2048 ** 2], create },
];
