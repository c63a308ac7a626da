import type { Options } from '@trefoil/core';
import { type BackendLoaders, once, runOnBackend } from '@trefoil/core/internal';
import { estimateOf } from './costs.js';
import { createFunctions, type Primitives } from './functions.js';
import type { Jobs, Operation, Results } from './jobs.js';
import { reference } from './reference/loops.js';

export { type Backend, type Options, TrefoilError } from '@trefoil/core';
export * from './types.js';

const loadWasm = once(async () => (await import('./wasm/run.js')).loadWasm());
const importWebgpu = once(() => import('./webgpu/run.js'));

async function run<Name extends Operation>(
  operation: Name,
  check: () => Jobs[Name],
  options: Options,
): Promise<Results[Name]> {
  const job = check();
  const loaders: BackendLoaders<Jobs[Name], Results[Name]> = {
    reference: async () => reference(operation),
    wasm: async () => (await loadWasm())(operation, options),
    webgpu: async () => (await (await importWebgpu()).loadWebgpu(options))[operation],
  };
  return runOnBackend(options, estimateOf(operation, job, options.workers), loaders, job);
}

type Functions = Primitives<true, Options>;
const functions: Functions = createFunctions(run);

export const scan: Functions['scan'] = functions.scan;
export const sort: Functions['sort'] = functions.sort;
export const argsort: Functions['argsort'] = functions.argsort;
export const sortByKey: Functions['sortByKey'] = functions.sortByKey;
export const topK: Functions['topK'] = functions.topK;
export const quantiles: Functions['quantiles'] = functions.quantiles;
export const gather: Functions['gather'] = functions.gather;
export const runLengths: Functions['runLengths'] = functions.runLengths;
