import type { AnyArray, Options } from '@trefoil/core';
import { type BackendLoaders, once, runOnBackend } from '@trefoil/core/internal';
import { estimateOf } from './costs.js';
import { createJob, type Job, type JobOptions, type Result } from './job.js';
import { runReference } from './reference/run.js';
import type { Operation } from './types.js';

const loadWasm = once(async () => (await import('./wasm/run.js')).loadWasm());
const importWebgpu = once(() => import('./webgpu/run.js'));

export async function reduce(
  operation: Operation,
  inputs: AnyArray[],
  options: Options & JobOptions,
  isUnrounded = false,
): Promise<Result> {
  const job = { ...createJob(operation, inputs, options), isUnrounded };
  const loaders: BackendLoaders<Job, Result> = {
    reference: async () => runReference,
    wasm: async () => (await loadWasm())(options),
    webgpu: async () => (await importWebgpu()).loadWebgpu(options),
  };
  return runOnBackend(options, estimateOf(job, options.workers), loaders, job);
}
