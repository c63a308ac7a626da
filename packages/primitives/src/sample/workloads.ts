import type { Workload } from '@trefoil/core';
import { onNoise } from '@trefoil/core/internal';
import { quantiles, scan, sort, topK } from '../index.js';

export const scanWorkloads: readonly Workload[] = [onNoise('scan', Int32Array, scan, true)];

export const sortWorkloads: readonly Workload[] = [
  onNoise('sort', Float32Array, sort, true),
  onNoise('top-k', Float32Array, (values, options) => topK(values, 10, options), true),
  onNoise('median', Float32Array, (values, options) => quantiles(values, [0.5], options), true),
];
