// Whole solves, on any backend.
import { createSolver, type Options, type Preconditioner, type Solution } from '@trefoil/conjugate-gradient';
import { remembering, summarise, type Timing, timeContenders } from '../measurement.js';
import { judgeSolved, type Problem } from './problems.js';

/** Solves take long, and vary little. */
export const MAX_SAMPLES = 5;

export interface Solved {
  setup: Timing;
  coldMs: number;
  solve: Timing;
  iterations: number;
}

/** The first set-up is a warm-up, which compiles the kernels. */
export async function timeSolver(
  problem: Problem,
  preconditioner: Preconditioner,
  options: Options,
  samples: number,
  setups = 3,
): Promise<Solved> {
  const name = String(options.backend);
  const coldStart = performance.now();
  let solver = await createSolver(problem.matrix, { ...options, preconditioner });
  const coldMs = performance.now() - coldStart;
  const setupTimes: number[] = [];
  while (setupTimes.length < setups) {
    solver.destroy();
    const start = performance.now();
    solver = await createSolver(problem.matrix, { ...options, preconditioner });
    setupTimes.push(performance.now() - start);
  }
  let iterations = 0;
  const judge = remembering((x: Float64Array) => judgeSolved(problem, x));
  const run = async (): Promise<Float64Array> => {
    const solution: Solution = await solver.solve(problem.b);
    iterations = solution.iterations;
    return solution.x;
  };
  const [solve] = await timeContenders([{ name, run, judge }], Math.min(samples, MAX_SAMPLES), 1);
  solver.destroy();
  return { setup: summarise(name, setups > 0 ? setupTimes : [coldMs]), coldMs, solve, iterations };
}
