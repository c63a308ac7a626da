import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { embedded } from '../generated/wasm.js';
import type { Runner } from '../jobs.js';
import { bucketCounts, bucketExtrema, bucketize, histogram } from './buckets.js';
import { filter } from './filter.js';
import type { Kernels, Module } from './kernels.js';

export async function loadWasm(runtime: WasmRuntime = getWasmRuntime()): Promise<Runner> {
  const module: Module = { runtime, kernels: await runtime.instantiate<Kernels>(embedded) };
  return {
    filter: (job) => filter(module, job),
    bucketCounts: (job) => bucketCounts(module, job),
    bucketExtrema: (job) => bucketExtrema(module, job),
    bucketize: (job) => bucketize(module, job),
    histogram: (job) => histogram(module, job),
  };
}
