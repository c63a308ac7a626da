import type { Backend, CsrMatrix, Options, SortedCsrMatrix } from '@trefoil/core';
import {
  type BackendLoaders,
  checkOptions,
  type Estimate,
  inHostMemory,
  once,
  runOnBackend,
  withoutPauses,
} from '@trefoil/core/internal';
import { checkMatrix } from './check-matrix.js';
import { hostFor } from './choose-host.js';
import { estimateOf, PRODUCT_ESTIMATE } from './costs.js';
import { finishInF64 } from './finish-in-f64.js';
import { type Host, PLAIN_HOST } from './host.js';
import { checkProductNames } from './names.js';
import { checkProblem, type Problem } from './problem.js';
import { referenceMethod } from './reference/method.js';
import { multiply } from './reference/vectors.js';
import { adopted, type Method, type Open } from './settings.js';
import { asynchronousSolver, runAtOnce, withSizeOf } from './solvers.js';
import type { Operator, SetupOptions, Solution, SolveOptions, Solver, Vector } from './types.js';
import { Updatable } from './update.js';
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
const importWebgpu = once(() => import('./webgpu/method.js'));

/** On the quickest backend that the options allow, and that works. */
function openOn(problem: Problem, root: Host, options: SolverOptions, estimate: Estimate): Promise<Method> {
  const loaders: BackendLoaders<undefined, Method> = {
    reference: async () => () => referenceMethod(problem),
    async wasm() {
      const { getModule, wasmMethod } = await importWasm();
      const module = await getModule();
      return () => wasmMethod(module, problem, root, options);
    },
    webgpu: async () => (await importWebgpu()).loadWebgpuMethod(problem, root, options, estimate),
  };
  return runOnBackend(options, estimate, loaders, undefined);
}

/** Under `auto`, the CPU finishes what the GPU's f32 cannot. */
async function openMethod(first: Problem, root: Host, given: SolverOptions): Promise<Method> {
  let backend: Backend | undefined;
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
    given.onBackend?.(chosen);
  };
  const [options, usual] = [{ ...given, onBackend }, estimateOf(first, given)];
  const method = await openOn(first, root, options, usual);
  if (backend !== 'webgpu' || options.backend === 'webgpu') return method;
  const onCpu = { ...usual, gpuMs: Number.POSITIVE_INFINITY };
  return finishInF64(
    first,
    method,
    (problem) => adopted(openOn(problem, root, options, onCpu)),
    () => onBackend(backend as Backend),
  );
}

/** Checks the matrix, builds the preconditioner and moves both to a backend, once for many right-hand sides. */
export async function createSolver(
  matrix: CsrMatrix | Operator,
  options: SolverOptions = {},
): Promise<Solver> {
  return inHostMemory(async () => {
    checkOptions(options);
    const own = { ...options };
    const root = own.backend === 'reference' ? PLAIN_HOST : await hostFor(matrix, own.workers);
    const open: Open = (problem) => adopted(openMethod(problem, root, own));
    return asynchronousSolver(
      await runAtOnce(Updatable.create(root, checkProblem(matrix, own, root), open), own.signal),
      own,
    );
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
    const solver = await createSolver(matrix, { ...own, x0 });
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
