// Which backend `auto` takes. The rates are rough, from an H100 and its host.
import type { Backend, Options } from '@trefoil/core';
import { wasmOrGpuFirst } from '@trefoil/core/internal';
import type { System } from './system.js';
import type { SolveOptions } from './types.js';

/** Below this many entries, plain loops end before the matrix is in WASM memory. */
const WASM_FROM_ENTRIES = 300;
const WASM_MS_PER_ENTRY = 1.2e-6;
const GPU_MS_PER_ITERATION = 0.03;
const GPU_SETUP_MS_PER_ENTRY = 2e-5;
const GPU_SETUP_MS = 10;
/** A multigrid solve costs about as much as this many plain iterations, at any size. */
const MULTIGRID_ITERATIONS = 120;

export function fastestInF64({ matrix, size }: System): Backend[] {
  return (matrix?.values.length ?? size) < WASM_FROM_ENTRIES ? ['reference'] : ['wasm', 'reference'];
}

export function fastestFirst(system: System, options: Options & SolveOptions): Backend[] {
  const { matrix, size, hierarchy } = system;
  if (!matrix || matrix.values.length < WASM_FROM_ENTRIES) return fastestInF64(system);
  // Nothing cheap tells the condition number. This is about right for a mesh.
  const expected = hierarchy
    ? MULTIGRID_ITERATIONS
    : Math.min(Math.sqrt(size), Number(options.maxIterations ?? size));
  const entries = matrix.values.length;
  const savedMs = expected * (entries * WASM_MS_PER_ENTRY - GPU_MS_PER_ITERATION);
  return wasmOrGpuFirst(savedMs - entries * GPU_SETUP_MS_PER_ENTRY - GPU_SETUP_MS, options);
}
