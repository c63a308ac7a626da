// What `auto` expects a solve to take, from `pnpm bench auto` on an H100 and its host.
import { type Costs, sharedMs } from '@trefoil/core/internal';
import type { System } from './system.js';
import type { SolveOptions } from './types.js';

/** Milliseconds an entry of the matrix in an iteration, and to set a backend up. */
const ITERATION_MS = { reference: 7e-6, wasm: 1.1e-6, gpu: 0.01e-6 };
const SETUP_MS = { wasm: 8e-6, gpu: 30e-6 };
/** Whatever the size. The GPU's iteration has its share of the read-backs, and of the extra iterations of f32. */
const FIXED_MS = { wasmSetup: 0.05, wasmIteration: 0.002, gpuSetup: 4.4, gpuIteration: 0.13 };

/** An iteration with multigrid takes as long as this many plain ones, and a solve needs about so many at any size. */
const MULTIGRID = { weight: 5, iterations: 20 };

const COMPILE_MS = 350;

/** The answers that a solve waits for, from its uploads to its x. They count only where a device answers late. */
export const GPU_ROUND_TRIPS = 10;

/** Of one thread. */
export function productMs(entries: number): number {
  return entries * ITERATION_MS.wasm;
}

function entriesOf({ matrix, size, hierarchy }: System): number {
  return (matrix?.values.length ?? size) * (hierarchy ? MULTIGRID.weight : 1);
}

/** Of one thread. */
export function iterationMs(system: System): number {
  return productMs(entriesOf(system));
}

/** Only set-up is timed on a backend, so these are never corrected. */
export function costsOf(system: System, { maxIterations, workers }: SolveOptions): Costs {
  const { matrix, size, hierarchy } = system;
  const entries = entriesOf(system);
  // Nothing cheap tells the condition number. This is about right for a mesh.
  const usual = Math.min(hierarchy ? MULTIGRID.iterations : 2 * Math.sqrt(size), size);
  const iterations = Math.min(usual, Number(maxIterations ?? size));
  const gpuIterationMs =
    FIXED_MS.gpuIteration * (hierarchy ? MULTIGRID.weight : 1) + entries * ITERATION_MS.gpu;
  const wasmIterationMs = FIXED_MS.wasmIteration + sharedMs(iterationMs(system), workers);
  return {
    kind: `solve ${system.preconditioner}`,
    compileMs: COMPILE_MS,
    isTimed: false,
    // A solver's later solves may raise the limit, which the reference could not bear.
    reference: usual * entries * ITERATION_MS.reference,
    wasm: FIXED_MS.wasmSetup + entries * SETUP_MS.wasm + iterations * wasmIterationMs,
    webgpu: matrix
      ? FIXED_MS.gpuSetup + entries * SETUP_MS.gpu + iterations * gpuIterationMs
      : Number.POSITIVE_INFINITY,
  };
}

/** One product never repays a copy of the matrix. */
export const PRODUCT_COSTS: Costs = {
  kind: 'spmv',
  compileMs: COMPILE_MS,
  reference: 0,
  wasm: Number.POSITIVE_INFINITY,
  webgpu: Number.POSITIVE_INFINITY,
};
