// How much work a solve is, for the choice of backend and of threads.
import { type Estimate, sharedMs, WASM_FROM_ELEMENTS } from '@trefoil/core/internal';
import type { Problem } from './problem.js';
import type { SolveOptions } from './types.js';

type Size = Pick<Problem, 'matrix' | 'size' | 'preconditioner'>;

/** On an H100 and its host. The iteration has its share of the read-backs, and of the extra iterations of f32. */
const GPU_MS = { setup: 4.4, entry: 22e-6, iteration: 0.13 };

/** An iteration with multigrid takes as long as this many plain ones, and a solve needs about so many at any size. */
const MULTIGRID = { weight: 5, iterations: 20 };

/** On one WASM thread. */
export function productMs(entries: number): number {
  return entries * 1.1e-6;
}

export function iterationMs({ matrix, size, preconditioner }: Size): number {
  return productMs(matrix?.values.length ?? size) * (preconditioner === 'amg' ? MULTIGRID.weight : 1);
}

export function estimateOf(problem: Size, { maxIterations, workers }: SolveOptions): Estimate {
  const { matrix, size, preconditioner } = problem;
  const entries = matrix?.values.length ?? size;
  // Nothing cheap tells the condition number. This is about right for a mesh.
  const [usual, weight] =
    preconditioner === 'amg' ? [MULTIGRID.iterations, MULTIGRID.weight] : [2 * Math.sqrt(size), 1];
  const iterations = Math.min(usual, Number(maxIterations ?? size));
  const gpuMs = GPU_MS.setup + weight * (entries * GPU_MS.entry + iterations * GPU_MS.iteration);
  return {
    kind: `solve ${preconditioner}`,
    cpu: entries < WASM_FROM_ELEMENTS ? 'reference' : 'wasm',
    cpuMs: iterations * sharedMs(iterationMs(problem), workers),
    gpuMs: matrix ? gpuMs : Number.POSITIVE_INFINITY,
    isUntimed: true,
  };
}

/** One product never repays a copy of the matrix. */
export const PRODUCT_ESTIMATE: Estimate = { kind: 'spmv', cpu: 'reference', cpuMs: 0, gpuMs: 1 };
