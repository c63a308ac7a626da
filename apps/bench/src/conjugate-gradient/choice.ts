// Whole solves, from host arrays to host arrays: the preconditioner `auto` beside the two that it chooses between.
import { solve } from '@trefoil/conjugate-gradient';
import { type Row, type Suite, timeContenders } from '../measurement.js';
import { judgeSolved, varyingMesh } from './problems.js';

/** Jacobi takes many seconds on the flat mesh. */
const MAX_SAMPLES = 3;

export const preconditionerChoice: Suite = {
  name: 'preconditioner-wasm',
  async run({ samples, progress }): Promise<Row[]> {
    const rows: Row[] = [];
    for (const problem of [varyingMesh(1024), varyingMesh(100, 3)]) {
      progress(problem.name);
      const contenders = (['auto', 'jacobi', 'amg'] as const).map((preconditioner) => ({
        name: preconditioner,
        run: async () =>
          (await solve(problem.matrix, problem.b, { backend: 'wasm', workers: 1, preconditioner })).x,
        judge: (x: Float64Array) => judgeSolved(problem, x),
      }));
      const [ours, ...peers] = await timeContenders(contenders, Math.min(samples, MAX_SAMPLES), 0);
      rows.push(...peers.map((peer) => ({ job: `solve with set-up, ${problem.name}`, ours, peer })));
    }
    return rows;
  },
};
