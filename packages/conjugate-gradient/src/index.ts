import type { Backend, CsrMatrix, Options, SortedCsrMatrix } from '@trefoil/core';
import {
  awaited,
  type BackendLoaders,
  type Costs,
  checkOptions,
  finish,
  inHostMemory,
  once,
  type Pausable,
  runOnBackend,
  withoutPauses,
} from '@trefoil/core/internal';
import { checkMatrix } from './check-matrix.js';
import { hostFor } from './choose-host.js';
import { costsOf, PRODUCT_COSTS } from './costs.js';
import type { Engine } from './engine.js';
import { PLAIN_HOST } from './host.js';
import { checkProductNames } from './names.js';
import { createReferenceEngine } from './reference/engine.js';
import { asynchronousSolver, withSizeOf } from './solvers.js';
import { buildSystem, type System } from './system.js';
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

const loadWasm = once(async () => (await import('./wasm/run.js')).loadWasm());

async function openEngine(
  system: System,
  costs: Costs,
  options: Options,
): Promise<{ result: Engine; backend: Backend }> {
  const loaders: BackendLoaders<System, Engine> = {
    reference: async () => withoutPauses(createReferenceEngine),
    wasm: async () => withoutPauses((await loadWasm()).createEngine),
    webgpu: async () => (await import('./webgpu/engine.js')).loadWebgpuEngine(options, costs),
  };
  let backend: Backend = 'reference';
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
    options.onBackend?.(chosen);
  };
  return { result: await runOnBackend({ ...options, onBackend }, costs, loaders, system), backend };
}

async function systemOf(matrix: CsrMatrix | Operator, options: SolverOptions): Promise<System> {
  checkOptions(options);
  const host = options.backend === 'reference' ? PLAIN_HOST : await hostFor(matrix);
  return finish(buildSystem(matrix, options, host), options.signal);
}

async function solverOf(system: System, options: SolverOptions): Promise<Solver> {
  const costs = costsOf(system, options);
  const { result: engine, backend } = await openEngine(system, costs, options);
  if (backend !== 'webgpu' || options.backend === 'webgpu')
    return asynchronousSolver(system, engine, options);

  let finisher: { result: Engine; backend: Backend } | undefined;
  function* takeOver(): Pausable<Engine> {
    if (finisher) options.onBackend?.(finisher.backend);
    finisher ??= yield* awaited(openEngine(system, { ...costs, webgpu: Number.POSITIVE_INFINITY }, options));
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
  return inHostMemory(async () => solverOf(await systemOf(matrix, options), { ...options }));
}

/** Solves A x = b for a symmetric positive definite A. Not converging is a result, with its reason, and no error. */
export async function solve(
  matrix: CsrMatrix | Operator,
  b: Vector,
  options: SolverOptions = {},
): Promise<Solution> {
  return inHostMemory(async () => {
    const own = withSizeOf(b, options);
    // The caller may refill its vectors as soon as this returns.
    const [ownB, x0] = [snapshot(b), snapshot(own.x0)];
    const solver = await solverOf(await systemOf(matrix, own), { ...own, x0 });
    try {
      return await solver.solve(ownB);
    } finally {
      solver.destroy();
    }
  });
}

/** A x in f64, for any CSR matrix. `auto` takes the reference. */
export async function spmv(
  matrix: CsrMatrix,
  x: Vector,
  options: Options = {},
): Promise<Float64Array<ArrayBuffer>> {
  return inHostMemory(async () => {
    checkProductNames(options);
    const checked = checkMatrix(matrix);
    // The caller may refill or transfer x as soon as this returns.
    const ownX = checkVector('x', snapshot(x), checked.columnCount);
    const loaders: BackendLoaders<[SortedCsrMatrix, Float64Array], Float64Array<ArrayBuffer>> = {
      reference: async () => withoutPauses((job) => multiply(...job)),
      wasm: () => loadWasm().then((wasm) => withoutPauses((job) => wasm.multiply(job, options))),
      webgpu: async () => (await import('./webgpu/spmv.js')).loadWebgpuSpmv(options),
    };
    return runOnBackend(options, PRODUCT_COSTS, loaders, [checked, ownX]);
  });
}
