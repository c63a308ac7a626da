import type { Backend, CsrMatrix, Options, SortedCsrMatrix } from '@trefoil/core';
import {
  type BackendLoaders,
  checkOptions,
  type Estimate,
  finish,
  inHostMemory,
  once,
  runOnBackend,
  withoutPauses,
} from '@trefoil/core/internal';
import { checkMatrix } from './check-matrix.js';
import { hostFor } from './choose-host.js';
import { estimateOf, PRODUCT_ESTIMATE, settled } from './costs.js';
import { finishOnCpu } from './finish-on-cpu.js';
import { PLAIN_HOST } from './host.js';
import { checkProductNames } from './names.js';
import { checkProblem } from './problem.js';
import { referenceMethod } from './reference/method.js';
import { multiply } from './reference/vectors.js';
import { Refinement } from './refine.js';
import type { Method } from './settings.js';
import { asynchronousSolver, type FixedSolver, withSizeOf } from './solvers.js';
import { buildSystem, type System } from './system.js';
import type {
  Operator,
  Preconditioner,
  SetupOptions,
  Solution,
  SolveOptions,
  Solver,
  Vector,
} from './types.js';
import { updatableLater } from './update.js';
import { checkVector, snapshot } from './vectors.js';

export {
  type Backend,
  type CsrMatrix,
  csrFromTriplets,
  type Options,
  TrefoilError,
  type Triplets,
} from '@trefoil/core';
export { type Assembler, createAssembler } from './assembler.js';
export * from './types.js';

export type SolverOptions = Options & SetupOptions & SolveOptions;

const importWasm = once(() => import('./wasm/run.js'));

async function solverOf(matrix: CsrMatrix | Operator, given: SolverOptions): Promise<FixedSolver> {
  checkOptions(given);
  const options = { ...given };
  const host = options.backend === 'reference' ? PLAIN_HOST : await hostFor(matrix);
  const problem = await finish(checkProblem(matrix, options, host), options.signal);
  const systems: Partial<Record<Preconditioner, System>> = {};
  const getSystem = async (time: 'cpuMs' | 'gpuMs'): Promise<System> => {
    const own = settled(problem, options, time);
    systems[own.preconditioner] ??= await finish(buildSystem(own), options.signal);
    return systems[own.preconditioner] as System;
  };
  const usual = estimateOf(problem, options);
  const loaders: BackendLoaders<undefined, Method> = {
    reference: async () => () => referenceMethod(settled(problem, { workers: 1 }, 'cpuMs')),
    async wasm() {
      const { getModule, createWasmEngine } = await importWasm();
      const [module, system] = [await getModule(), await getSystem('cpuMs')];
      return withoutPauses(() => new Refinement(system, createWasmEngine(module, system)));
    },
    async webgpu() {
      const createEngine = await (await import('./webgpu/engine.js')).loadWebgpuEngine(options, usual);
      const system = await getSystem('gpuMs');
      return async () => new Refinement(system, await createEngine(system));
    },
  };
  const open = async (estimate: Estimate): Promise<[Method, Backend]> => {
    let backend: Backend = 'reference';
    const onBackend = (chosen: Backend): void => {
      backend = chosen;
      options.onBackend?.(chosen);
    };
    return [await runOnBackend({ ...options, onBackend }, estimate, loaders, undefined), backend];
  };

  const [method, backend] = await open(usual);
  if (backend !== 'webgpu' || options.backend === 'webgpu')
    return asynchronousSolver(problem, method, options);
  let cpu: [Method, Backend] | undefined;
  const openCpu = async (): Promise<Method> => {
    if (cpu) options.onBackend?.(cpu[1]);
    cpu ??= await open({ ...usual, gpuMs: Number.POSITIVE_INFINITY });
    return cpu[0];
  };
  return asynchronousSolver(problem, finishOnCpu(method, openCpu), options);
}

/** Checks the matrix, builds the preconditioner and moves both to a backend, once for many right-hand sides. */
export async function createSolver(
  matrix: CsrMatrix | Operator,
  options: SolverOptions = {},
): Promise<Solver> {
  return inHostMemory(() => {
    checkOptions(options);
    const own = { ...options };
    return updatableLater(matrix, (latest) => inHostMemory(() => solverOf(latest, own)));
  });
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
    const solver = await solverOf(matrix, { ...own, x0 });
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
      async wasm() {
        const { getModule, multiplyOnce } = await importWasm();
        const module = await getModule();
        return withoutPauses((job) => multiplyOnce(module, job, options));
      },
      webgpu: async () => (await import('./webgpu/spmv.js')).loadWebgpuSpmv(options),
    };
    return runOnBackend(options, PRODUCT_ESTIMATE, loaders, [checked, ownX]);
  });
}
