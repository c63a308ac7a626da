import type { Options } from '@trefoil/core';
import { type BackendLoaders, once, runOnBackend } from '@trefoil/core/internal';
import { estimateOf } from './costs.js';
import type { Jobs, Operation, Results } from './jobs.js';
import { reference } from './reference/loops.js';

const loadWasm = once(async () => (await import('./wasm/run.js')).loadWasm());
const importWebgpu = once(() => import('./webgpu/run.js'));

export function run<Name extends Operation>(
  operation: Name,
  job: Jobs[Name],
  options: Options,
): Promise<Results[Name]> {
  const loaders: BackendLoaders<Jobs[Name], Results[Name]> = {
    reference: async () => reference[operation],
    wasm: async () => (await loadWasm())(options)[operation],
    webgpu: async () => (await (await importWebgpu()).loadWebgpu(options))[operation],
  };
  return runOnBackend(options, estimateOf(operation, job, options?.workers), loaders, job);
}
