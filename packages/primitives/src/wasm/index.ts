import type { ThreadOptions } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { createFunctions, type Primitives } from '../functions.js';
import { loadWasm } from './run.js';

export { getSharedRuntime, WasmArray, WasmRuntime } from '@trefoil/runtime-wasm';

/** The functions of the package's main entry, synchronous. For data in WASM memory, pass a `WasmArray`'s `view`. */
export type WasmPrimitives = Primitives<false, ThreadOptions>;

export async function loadPrimitives(runtime: WasmRuntime = getWasmRuntime()): Promise<WasmPrimitives> {
  const backend = await loadWasm(runtime);
  return createFunctions<false, ThreadOptions>((operation, check, options) => {
    const job = check();
    return runNow(backend(operation, options)(job));
  });
}
