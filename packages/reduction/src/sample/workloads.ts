import type { Workload } from '@trefoil/core';
import { onNoise } from '@trefoil/core/internal';
import { argmax, sum, variance } from '../index.js';

export const workloads: readonly Workload[] = [
  onNoise('sum', Float32Array, sum),
  onNoise('integer-sum', Int32Array, sum, true),
  onNoise('exact-sum', Float32Array, (values, options) => sum(values, { ...options, exact: true }), true),
  onNoise('argmax', Float32Array, argmax, true),
  onNoise('variance', Float32Array, (values, options) => variance(values, options).then(Math.fround), true),
];
