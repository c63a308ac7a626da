import type { Workload } from '@trefoil/core';
import { onNoise } from '@trefoil/core/internal';
import { bucketCounts, bucketize, bucketMax, filter, histogram } from '../index.js';

export const workloads: readonly Workload[] = [
  onNoise('filter', Float32Array, (values, options) => filter(values, { gt: 127 }, options)),
  onNoise('histogram', Float32Array, (all, options) =>
    histogram(all, { ...options, bins: 256, range: [0, 256] }),
  ),
  onNoise('bucket-counts', Int32Array, (keys, options) => bucketCounts(keys, 256, options), true),
  onNoise('bucket-max', Int32Array, (keys, options) => bucketMax(keys, keys, 256, options), true),
  onNoise('bucketize', Int32Array, (keys, options) => bucketize(keys, 256, options), true),
];
