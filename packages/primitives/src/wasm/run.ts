import type { ThreadOptions } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';
import { getSharedRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { loadModule, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { type Column, columnsOf } from '../columns.js';
import { kernelMs, ON_ONE_THREAD } from '../costs.js';
import { embedded, type Kernels } from '../generated/wasm.js';
import type { Jobs, Operation, Results } from '../jobs.js';
import { Call } from './call.js';
import { OPERATIONS } from './operations.js';

export type WasmBackend = <Name extends Operation>(
  operation: Name,
  options: ThreadOptions,
) => (job: Jobs[Name]) => Pausable<Results[Name]>;

/** An allocation may empty a view of this memory, so such an input is copied first. */
function secure(runtime: WasmRuntime, column: Column): void {
  column.array = runtime.lasting(column.array as Uint32Array);
}

export async function loadWasm(runtime: WasmRuntime = getSharedRuntime()): Promise<WasmBackend> {
  const module = await loadModule<Kernels>(runtime, embedded);
  return (operation, { workers }) =>
    (job) => {
      for (const column of columnsOf(job)) secure(runtime, column);
      const team = module.team(ON_ONE_THREAD.includes(operation) ? 0 : kernelMs(operation, job), workers);
      return withWorkspace(runtime, (workspace) =>
        OPERATIONS[operation](new Call(module, team, workspace), job),
      );
    };
}
