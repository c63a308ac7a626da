import type { Workload, WorkloadCall } from '@trefoil/core';
import { type Solution, solve } from '../index.js';

async function create(unknowns: number): Promise<WorkloadCall<Solution>> {
  const { judgeSolution, poissonMatrix } = await import('../oracle/index.js');
  const side = Math.round(Math.sqrt(unknowns));
  const [matrix, b, tolerance] = [poissonMatrix(side, side), new Float64Array(side ** 2).fill(1), 1e-8];
  return {
    size: `Poisson ${side}²`,
    run: (options) => solve(matrix, b, { ...options, tolerance }),
    agree: (...both) =>
      both.every((one) => one.converged && judgeSolution(matrix, b, tolerance, one).length === 0),
  };
}

const sizes = [32, 64, 128, 256, 512].map((side) => side ** 2);

export const workloads: readonly Workload[] = [{ name: 'solve', sizes, power: 1.5, create }];
