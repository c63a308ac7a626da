// What the one-call functions load.
import { once } from '@trefoil/core/internal';
import { getSharedRuntime } from '@trefoil/runtime-wasm';
import { loadModule, type Module } from './memory.js';

export { wasmMethod } from './engine.js';
export { multiplyOnce } from './spmv.js';

export const getModule: () => Promise<Module> = once(() => loadModule(getSharedRuntime()));
