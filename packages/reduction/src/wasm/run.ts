import { isFloatType, type ThreadOptions } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';
import { getSharedRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { loadModule, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { roundOnce } from '../cpu/rounding.js';
import { embedded, type Kernels } from '../generated/wasm.js';
import { isExtremum, type Job, type Result } from '../job.js';
import { Blocks } from './blocks.js';
import { extremum, floatResult, integerTotal, variance } from './operations.js';

function* runWasm(blocks: Blocks): Pausable<Result> {
  const { operation, type, count } = blocks.job;
  if (isExtremum(operation)) return yield* extremum(blocks);
  if (operation === 'variance') return yield* variance(blocks);
  if (isFloatType(type)) return yield* floatResult(blocks);
  const total = yield* integerTotal(blocks);
  return operation === 'mean' ? roundOnce(total, 0, count) : total;
}

export async function loadWasm(
  runtime: WasmRuntime = getSharedRuntime(),
): Promise<(options: ThreadOptions) => (job: Job) => Pausable<Result>> {
  const module = await loadModule<Kernels>(runtime, embedded);
  return ({ workers }) =>
    (job) =>
      withWorkspace(runtime, (workspace) => runWasm(new Blocks(module, workspace, job, workers)));
}
