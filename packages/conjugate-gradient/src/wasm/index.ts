import type { CsrMatrix, ThreadOptions } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { checkMatrix } from '../check-matrix.js';
import { checkProductNames, checkSolverNames } from '../names.js';
import { checkProblem } from '../problem.js';
import type { Open } from '../settings.js';
import { solveOnce, synchronousSolver, withSizeOf } from '../solvers.js';
import type { Operator, SetupOptions, Solution, SolveOptions, Solver, Vector } from '../types.js';
import { Updatable } from '../update.js';
import { checkVector } from '../vectors.js';
import { wasmMethod } from './engine.js';
import { loadHosts } from './host.js';
import { loadModule } from './memory.js';
import { createProduct, multiplyOnce, type WasmProduct } from './spmv.js';

export { getSharedRuntime, WasmRuntime } from '@trefoil/runtime-wasm';
export type { WasmProduct } from './spmv.js';

/** The functions of the package's main entry, synchronous. A solver or a product keeps its matrix in WASM memory. */
export interface WasmConjugateGradient {
  solve(matrix: CsrMatrix | Operator, b: Vector, options?: SetupOptions & SolveOptions): Solution;
  createSolver(matrix: CsrMatrix | Operator, options?: SetupOptions & SolveOptions): Solver<Solution>;
  spmv(matrix: CsrMatrix, x: Vector, options?: ThreadOptions): Float64Array<ArrayBuffer>;
  createProduct(matrix: CsrMatrix): WasmProduct;
}

export async function loadConjugateGradient(
  runtime: WasmRuntime = getWasmRuntime(),
): Promise<WasmConjugateGradient> {
  const [module, hostFor] = await Promise.all([loadModule(runtime), loadHosts(runtime.shared)]);
  const createSolver: WasmConjugateGradient['createSolver'] = (matrix, options = {}) => {
    checkSolverNames(options);
    const [own, root] = [{ ...options }, hostFor(matrix, options.workers)];
    const open: Open = (problem) => wasmMethod(module, problem, root, own);
    return synchronousSolver(runNow(Updatable.create(root, checkProblem(matrix, own, root), open)), own);
  };
  // Storing the matrix may grow the memory.
  const lasting = <Given>(vector: Given): Given =>
    ArrayBuffer.isView(vector) ? (runtime.lasting(vector as unknown as Float64Array) as Given) : vector;
  return {
    solve(matrix, b, options = {}) {
      const sized = withSizeOf(b, options);
      const [ownB, x0] = [b, sized.x0].map(lasting);
      return solveOnce(createSolver(matrix, { ...sized, x0 }), ownB as Vector);
    },
    createSolver,
    spmv(given, x, options = {}) {
      checkProductNames(options);
      const matrix = checkMatrix(given);
      return multiplyOnce(module, [matrix, checkVector('x', lasting(x), matrix.columnCount)], options);
    },
    createProduct(given) {
      const matrix = checkMatrix(given);
      return createProduct(module, matrix, (memory) => memory.matrix(matrix));
    },
  };
}
