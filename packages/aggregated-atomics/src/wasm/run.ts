import type { ThreadOptions } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';
import { getSharedRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { loadModule, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { embedded, type Kernels } from '../generated/wasm.js';
import type { Runner } from '../jobs.js';
import { bucketCounts, bucketExtrema, bucketize, bucketSums, histogram } from './buckets.js';
import { filter } from './filter.js';
import type { Call } from './kernels.js';

export async function loadWasm(
  runtime: WasmRuntime = getSharedRuntime(),
): Promise<(options: ThreadOptions) => Runner> {
  const module = await loadModule<Kernels>(runtime, embedded);
  return ({ workers }) => {
    const bind =
      <Job, Result>(run: (call: Call, job: Job) => Pausable<Result>) =>
      (job: Job): Pausable<Result> =>
        withWorkspace(runtime, (workspace) => run({ ...module, workspace, workers }, job));
    return {
      filter: bind(filter),
      bucketCounts: bind(bucketCounts),
      bucketExtrema: bind(bucketExtrema),
      bucketSums: bind(bucketSums),
      bucketize: bind(bucketize),
      histogram: bind(histogram),
    };
  };
}
