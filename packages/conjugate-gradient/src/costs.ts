// How much work a solve is, for the choice of backend, preconditioner and threads.
import type { SortedCsrMatrix } from '@trefoil/core';
import { type Estimate, sharedMs, WASM_FROM_ELEMENTS } from '@trefoil/core/internal';
import { arraysOf, type Host } from './host.js';
import type { Problem } from './problem.js';
import type { SolveOptions } from './types.js';

type Size = Pick<Problem, 'matrix' | 'size' | 'preconditioner' | 'jacobiIterations'>;

/** On an H100 and its host. The iteration has its share of the read-backs, and of the extra iterations of f32. */
const GPU_MS = { setup: 8, entry: 9e-6, iteration: 0.035, iterationEntry: 3e-9 };

/** An iteration with multigrid takes as long as this many plain ones, and a solve needs about so many at any size. */
export const MULTIGRID = { weight: 5, iterations: 20 };
/** On the host, whichever backend iterates: what one thread does alone, and what threads share. */
const MULTIGRID_SETUP_MS_PER_ENTRY = { alone: 2.5e-5, shared: 1e-4 };

/** A set-up takes as long as this many iterations with multigrid. A GPU's has a limit, since few are as quick as an H100. */
const LEVELS_COST = { cpu: 20, mostOnGpu: 100 };

/** An iteration carries a residual one link further. On meshes, each factor of e takes about this share of their depth. */
const CROSSINGS_PER_FOLD = 0.08;

/** A search is not for threads, and all of it would take as long as the rest of a set-up. */
const SEARCHED_ROWS = 2 ** 15;

/** With Jacobi: what the graph's depth suggests, or CG's bound where the diagonal dominates, if that is less. */
export function predictIterations(
  host: Host,
  matrix: SortedCsrMatrix,
  diagonal: Float64Array,
  tolerance: number,
): number {
  const [size, arrays] = [matrix.rowCount, [...arraysOf(matrix), diagonal] as const];
  const folds = Math.max(0, Math.log(2 / Math.max(tolerance, Number.EPSILON)));
  const coupling = host.loops.largestCoupling(...arrays);
  const bound = coupling < 1 ? Math.sqrt((1 + coupling) / (1 - coupling)) / 2 : Number.POSITIVE_INFINITY;
  const depth = host.loops.searchDepth(...arrays, SEARCHED_ROWS, host.words(size), host.room.words(size));
  return folds * Math.min(bound, CROSSINGS_PER_FOLD * depth);
}

/** On one WASM thread. */
export function productMs(entries: number): number {
  return entries * 1.1e-6;
}

export function iterationMs({ matrix, size, preconditioner }: Size): number {
  return productMs(matrix?.values.length ?? size) * (preconditioner === 'amg' ? MULTIGRID.weight : 1);
}

function gpuIterationMs(entries: number): number {
  return GPU_MS.iteration + entries * GPU_MS.iterationEntry;
}

/** In iterations. It leaves threads out, so that no result depends on them. */
export function levelsCostOf({ matrix }: Size, time: 'cpuMs' | 'gpuMs'): number {
  if (time === 'cpuMs') return LEVELS_COST.cpu;
  const entries = matrix?.values.length ?? 0;
  const cost = (entries * MULTIGRID_SETUP_MS_PER_ENTRY.alone) / (MULTIGRID.weight * gpuIterationMs(entries));
  return Math.min(Math.max(Math.round(cost), LEVELS_COST.cpu), LEVELS_COST.mostOnGpu);
}

function plainEstimate(problem: Size, { maxIterations, workers }: SolveOptions): Estimate {
  const { matrix, size, preconditioner } = problem;
  const entries = matrix?.values.length ?? size;
  // Nothing cheap tells the condition number. This is about right for a mesh.
  const [usual, weight] =
    preconditioner === 'amg'
      ? [MULTIGRID.iterations, MULTIGRID.weight]
      : [problem.jacobiIterations ?? 2 * Math.sqrt(size), 1];
  const iterations = Math.min(usual, Number(maxIterations ?? size));
  const gpuMs = GPU_MS.setup + entries * GPU_MS.entry + weight * iterations * gpuIterationMs(entries);
  return {
    kind: `solve ${preconditioner}`,
    cpu: entries < WASM_FROM_ELEMENTS ? 'reference' : 'wasm',
    cpuMs: iterations * sharedMs(iterationMs(problem), workers),
    gpuMs: matrix ? gpuMs : Number.POSITIVE_INFINITY,
    isUntimed: true,
  };
}

/** What `auto` comes to where a solve takes `time`. Any other problem is left as it is. */
export function settled(problem: Problem, options: SolveOptions, time: 'cpuMs' | 'gpuMs'): Problem {
  if (problem.jacobiIterations === undefined) return problem;
  const multigrid: Problem = { ...problem, preconditioner: 'amg' };
  const unlimited = { ...options, maxIterations: undefined };
  const [plainMs, multigridMs] = [problem, multigrid].map((own) => plainEstimate(own, unlimited)[time]);
  return multigridMs + multigridSetupMs(problem, options) < plainMs ? multigrid : problem;
}

function multigridSetupMs({ matrix }: Size, { workers }: SolveOptions): number {
  const [entries, { alone, shared }] = [matrix?.values.length ?? 0, MULTIGRID_SETUP_MS_PER_ENTRY];
  return entries * alone + sharedMs(entries * shared, workers);
}

export function estimateOf(problem: Problem, options: SolveOptions): Estimate {
  const quickest = (time: 'cpuMs' | 'gpuMs'): number => {
    const own = settled(problem, options, time);
    return plainEstimate(own, options)[time] + (own === problem ? 0 : multigridSetupMs(own, options));
  };
  return { ...plainEstimate(problem, options), cpuMs: quickest('cpuMs'), gpuMs: quickest('gpuMs') };
}

/** One product never repays a copy of the matrix. */
export const PRODUCT_ESTIMATE: Estimate = { kind: 'spmv', cpu: 'reference', cpuMs: 0, gpuMs: 1 };
