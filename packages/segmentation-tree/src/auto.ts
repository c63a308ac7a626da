// Which backend `auto` takes. The rates are rough, from an H100 and its host.
import type { Backend, Options } from '@trefoil/core';
import { wasmOrGpuFirst } from '@trefoil/core/internal';
import type { Shape } from './job.js';

/** Below this many edges, plain loops end before a WASM call has set out. */
const WASM_FROM_EDGES = 100;
const GPU_LEAD_MS_PER_EDGE = 2e-5;
const GPU_ROUNDS_MS = 2;

export function fastestFirst({ edgeCount }: Shape, options: Options): Backend[] {
  if (edgeCount < WASM_FROM_EDGES) return ['reference'];
  return wasmOrGpuFirst(edgeCount * GPU_LEAD_MS_PER_EDGE - GPU_ROUNDS_MS, options);
}
