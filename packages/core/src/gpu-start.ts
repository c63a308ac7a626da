// When `auto` opens the GPU. One call seldom repays a device and a shader, but many calls do.
import type { Backend, Options } from './backend.js';

const START_MS = 400;
const CALL_MS = 0.5;

/** What a ready GPU would have saved so far. */
let savingsMs = 0;

/** `savedMs` is what a ready GPU would save on this call. It is opened once such savings would have paid for its start. */
function prefersGpu(savedMs: number, { backend = 'auto', device }: Options): boolean {
  if (backend !== 'auto' || savedMs <= 0) return false;
  savingsMs += savedMs;
  return device !== undefined || savingsMs > START_MS;
}

/** The order for `auto`. `leadMs` is how much longer the work takes in WASM than on a GPU with its transfers. */
export function wasmOrGpuFirst(leadMs: number, options: Options): Backend[] {
  return prefersGpu(leadMs - CALL_MS, options) ? ['webgpu', 'wasm', 'reference'] : ['wasm', 'reference'];
}

/** There is no hardware adapter, so `auto` need not look again. */
export function giveUpOnGpu(): void {
  savingsMs = Number.NEGATIVE_INFINITY;
}
