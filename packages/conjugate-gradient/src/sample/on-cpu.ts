import type { CsrMatrix } from '@trefoil/core';
import { timeCalls } from '@trefoil/core/internal';
import * as reference from '../reference/index.js';
import { MAX_ITERATIONS, TOLERANCE } from './input.js';
import { BUDGET_MS, type Variant } from './variant.js';

export async function onCpu(backend: 'reference' | 'wasm', matrix: CsrMatrix): Promise<Variant[]> {
  const library =
    backend === 'wasm' ? await (await import('../wasm/index.js')).loadConjugateGradient() : reference;
  const b = new Float64Array(matrix.rowCount).fill(1);
  const bNorm = Math.sqrt(b.length);
  const solver = library.createSolver(matrix, {
    preconditioner: 'none',
    tolerance: TOLERANCE / bNorm,
    maxIterations: MAX_ITERATIONS,
  });
  try {
    const { result, ...timed } = await timeCalls(() => solver.solve(b), BUDGET_MS);
    const residuals = result.history.slice(1).map((share) => share * bNorm);
    return [
      {
        name: backend === 'wasm' ? 'SIMD in f64' : 'plain loops in f64',
        ...timed,
        x: result.x,
        iterations: result.iterations,
        residuals,
      },
    ];
  } finally {
    solver.destroy();
  }
}
