// What the one-call functions load.
import type { SortedCsrMatrix, ThreadOptions } from '@trefoil/core';
import { getSharedRuntime } from '@trefoil/runtime-wasm';
import type { Engine } from '../engine.js';
import type { System } from '../system.js';
import { createWasmEngine } from './engine.js';
import { loadModule } from './memory.js';
import { multiplyOnce } from './spmv.js';

export interface WasmBackend {
  createEngine(system: System): Engine;
  multiply(job: [SortedCsrMatrix, Float64Array], options: ThreadOptions): Float64Array<ArrayBuffer>;
}

export async function loadWasm(): Promise<WasmBackend> {
  const module = await loadModule(getSharedRuntime());
  return {
    createEngine: (system) => createWasmEngine(module, system),
    multiply: (job, options) => multiplyOnce(module, job, options),
  };
}
