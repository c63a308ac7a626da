import { createSolver, solve } from '@trefoil/conjugate-gradient';
import type { SortedCsrMatrix } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';
import {
  type Row,
  refuseWrong,
  type Suite,
  scaled,
  summarise,
  type Timing,
  timeContenders,
} from '../measurement.js';
import {
  iterationBytes,
  judgeIterate,
  judgeSolved,
  MAX_SAMPLES,
  network,
  type Problem,
  poisson,
  TOLERANCE,
} from './problems.js';

const WASM = { backend: 'wasm', workers: 1 } as const;

/** What one would write by hand: CSR, and three fused loops. */
function plainCg(
  { rowCount: n, rowOffsets, columns, values }: SortedCsrMatrix,
  b: Float64Array,
  maxIterations: number,
): Float64Array {
  const [x, r, p, q] = [new Float64Array(n), b.slice(), b.slice(), new Float64Array(n)];
  let rho = b.reduce((sum, element) => sum + element * element, 0);
  const goal = rho * TOLERANCE ** 2;
  for (let iteration = 0; iteration < maxIterations && rho > goal; iteration++)
    rho = plainStep(rowOffsets, columns, values, x, r, p, q, rho);
  return x;
}

function plainStep(
  rowOffsets: Uint32Array,
  columns: Uint32Array,
  values: Float64Array,
  x: Float64Array,
  r: Float64Array,
  p: Float64Array,
  q: Float64Array,
  rho: number,
): number {
  let curvature = 0;
  for (let row = 0; row < x.length; row++) {
    let sum = 0;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) sum += values[k] * p[columns[k]];
    q[row] = sum;
    curvature += sum * p[row];
  }
  const alpha = rho / curvature;
  let nextRho = 0;
  for (let i = 0; i < x.length; i++) {
    x[i] += alpha * p[i];
    r[i] -= alpha * q[i];
    nextRho += r[i] * r[i];
  }
  const beta = nextRho / rho;
  for (let i = 0; i < x.length; i++) p[i] = r[i] + beta * p[i];
  return nextRho;
}

export const cgOnWasm: Suite = {
  name: 'conjugate-gradient-wasm',
  async run({ samples: wanted, progress }): Promise<Row[]> {
    const samples = Math.min(wanted, MAX_SAMPLES);
    // Each is still far from converged after its iterations.
    const problems: [Problem, number][] = [
      [poisson(512), 200],
      [poisson(64, 3), 100],
      [network(18), 100],
    ];

    // The peer runs first: once WASM memory has grown, V8 runs its loops slower.
    const peers: { judge(x: Float64Array): Failure[]; step: Timing; whole: Timing }[] = [];
    for (const [problem, iterations] of problems) {
      progress(`plain JS on ${problem.name}`);
      const earlier = plainCg(problem.matrix, problem.b, iterations / 2);
      const judge = (x: Float64Array): Failure[] => judgeIterate(problem, x, earlier);
      const [steps] = await timeContenders(
        [{ name: 'JS CG', run: () => plainCg(problem.matrix, problem.b, iterations), judge }],
        samples,
        0,
      );
      const start = performance.now();
      const x = plainCg(problem.matrix, problem.b, Number.POSITIVE_INFINITY);
      const whole = summarise('JS CG', [performance.now() - start]);
      refuseWrong('JS CG', judgeSolved(problem, x, 2));
      peers.push({ judge, step: scaled(steps, 1 / iterations), whole });
    }

    const rows: Row[] = [];
    for (const [i, [problem, maxIterations]] of problems.entries()) {
      progress(problem.name);
      const { matrix, b } = problem;
      const solver = await createSolver(matrix, {
        ...WASM,
        preconditioner: 'none',
        maxIterations,
        keep: 'last',
      });
      const [steps] = await timeContenders(
        [{ name: 'wasm', run: async () => (await solver.solve(b)).x, judge: peers[i].judge }],
        samples,
        1,
      );
      solver.destroy();
      let iterations = 0;
      const run = async (): Promise<Float64Array> => {
        const solution = await solve(matrix, b, { ...WASM, preconditioner: 'amg' });
        iterations = solution.iterations;
        return solution.x;
      };
      const [whole] = await timeContenders(
        [{ name: 'wasm', run, judge: (x) => judgeSolved(problem, x) }],
        samples,
        1,
      );
      rows.push(
        {
          job: `iteration, ${problem.name}`,
          bytes: iterationBytes(problem, 8),
          ours: scaled(steps, 1 / maxIterations),
          peer: peers[i].step,
          target: i === 0 ? 3.3 : undefined,
        },
        {
          job: `multigrid solve with set-up, ${problem.name}`,
          notes: `${iterations} iterations`,
          ours: whole,
          peer: peers[i].whole,
          target: i === 0 ? 15 : undefined,
        },
      );
    }
    return rows;
  },
};
