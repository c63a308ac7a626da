import type { Backend, CsrMatrix, Options, SortedCsrMatrix } from '@trefoil/core';
import { type BackendLoaders, runOnBackend, runWhereItFits } from '@trefoil/core/internal';
import { fastestFirst, fastestInF64 } from './auto.js';
import { checkMatrix } from './check-matrix.js';
import { awaited, type Engine, type Steps } from './engine.js';
import { hostFor, PLAIN_HOST } from './host.js';
import { createReferenceEngine } from './reference/engine.js';
import { asynchronousSolver, withSizeOf } from './solvers.js';
import { createSystem, type System } from './system.js';
import type { Operator, SetupOptions, Solution, SolveOptions, Solver, Vector } from './types.js';
import { checkVector, multiply, snapshot } from './vectors.js';

export {
  type Backend,
  type CsrMatrix,
  csrFromTriplets,
  type Options,
  TrefoilError,
  type Triplets,
} from '@trefoil/core';
export * from './types.js';

export type SolverOptions = Options & SetupOptions & SolveOptions;

function openEngine(
  system: System,
  order: readonly Backend[],
  options: Options,
): Promise<{ result: Engine; backend: Backend }> {
  const loaders: BackendLoaders<System, Engine> = {
    reference: async () => createReferenceEngine,
    wasm: async () => (await import('./wasm/engine.js')).loadWasmEngine(),
    webgpu: async () => (await import('./webgpu/engine.js')).loadWebgpuEngine(options),
  };
  return runWhereItFits(options, order, loaders, system);
}

async function systemOf(matrix: CsrMatrix | Operator, options: SolverOptions): Promise<System> {
  return createSystem(matrix, options, options?.backend === 'reference' ? PLAIN_HOST : await hostFor(matrix));
}

async function solverOf(system: System, options: SolverOptions): Promise<Solver> {
  const { result: engine, backend } = await openEngine(system, fastestFirst(system, options), options);
  if (backend !== 'webgpu' || options.backend === 'webgpu')
    return asynchronousSolver(system, engine, options);

  let finisher: { result: Engine; backend: Backend } | undefined;
  function* takeOver(): Steps<Engine> {
    if (finisher) options.onBackend?.(finisher.backend);
    finisher ??= yield* awaited(openEngine(system, fastestInF64(system), options));
    return finisher.result;
  }
  const destroy = (): void => {
    engine.destroy();
    finisher?.result.destroy();
  };
  return asynchronousSolver(system, { run: (round) => engine.run(round), destroy }, options, takeOver);
}

/** Checks the matrix, builds the preconditioner and moves both to a backend, once for many right-hand sides. */
export async function createSolver(
  matrix: CsrMatrix | Operator,
  options: SolverOptions = {},
): Promise<Solver> {
  return solverOf(await systemOf(matrix, options), { ...options });
}

/** Solves A x = b for a symmetric positive definite A. Not converging is a result, with its reason, and no error. */
export async function solve(
  matrix: CsrMatrix | Operator,
  b: Vector,
  options: SolverOptions = {},
): Promise<Solution> {
  const own = withSizeOf(b, options);
  // The caller may refill its vectors as soon as this returns.
  const [ownB, x0] = [b, own.x0].map(snapshot);
  const solver = await solverOf(await systemOf(matrix, own), { ...own, x0 });
  try {
    return await solver.solve(ownB as Vector);
  } finally {
    solver.destroy();
  }
}

/** A x in f64, for any CSR matrix. One product never repays a copy of the matrix, so `auto` takes the reference. */
export async function spmv(matrix: CsrMatrix, x: Vector, options: Options = {}): Promise<Float64Array> {
  const checked = checkMatrix(matrix);
  const loaders: BackendLoaders<[SortedCsrMatrix, Float64Array], Float64Array> = {
    reference: async () => (job) => multiply(...job, new Float64Array(checked.rowCount)),
    wasm: async () => (await import('./wasm/spmv.js')).loadWasmSpmv(),
    webgpu: async () => (await import('./webgpu/spmv.js')).loadWebgpuSpmv(options),
  };
  return runOnBackend(options, ['reference'], loaders, [checked, checkVector('x', x, checked.columnCount)]);
}
