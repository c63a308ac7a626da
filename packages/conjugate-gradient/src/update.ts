// Gives a solver its `update`, which sets another one up in its place.
import type { CsrMatrix } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { destroyed, type FixedSolver } from './solvers.js';
import type { Operator, Solution, Solver } from './types.js';
import { snapshot } from './vectors.js';

type Values = CsrMatrix['values'];

/** Copies the pattern as it was given, so that new values come in the caller's own order, duplicates and all. */
function matricesLike(given: CsrMatrix | Operator): (values: Values) => CsrMatrix {
  if (typeof given === 'function')
    return () => {
      throw refusal('update is for a CSR matrix, but this solver was made with a function');
    };
  const { rowCount, columnCount, rowOffsets, columns } = given ?? {};
  const pattern = { rowCount, columnCount, rowOffsets: snapshot(rowOffsets), columns: snapshot(columns) };
  return (values) => ({ ...pattern, values: snapshot(values) });
}

export function updatable(
  matrix: CsrMatrix | Operator,
  open: (matrix: CsrMatrix | Operator) => FixedSolver<Solution>,
): Solver<Solution> {
  const matrixOf = matricesLike(matrix);
  let solver = open(matrix);
  let isDestroyed = false;
  return {
    solve: (b, options) => solver.solve(b, options),
    update(values) {
      if (isDestroyed) throw destroyed();
      const next = open(matrixOf(values));
      solver.destroy();
      solver = next;
    },
    destroy() {
      isDestroyed = true;
      solver.destroy();
    },
  };
}

/** Each solve has the values of the last update that was asked for before it, and that succeeded. */
export async function updatableLater(
  matrix: CsrMatrix | Operator,
  open: (matrix: CsrMatrix | Operator) => Promise<FixedSolver>,
): Promise<Solver> {
  const matrixOf = matricesLike(matrix);
  let solver = await open(matrix);
  let isDestroyed = false;
  /** Ends with the last update. What waits on it begins in the order that it was asked for. */
  let updating: Promise<void> | undefined;
  return {
    async solve(b, options = {}) {
      if (isDestroyed) throw destroyed();
      if (!updating) return solver.solve(b, options);
      const [ownB, own] = [snapshot(b), options && { ...options, x0: snapshot(options.x0) }];
      await updating;
      return solver.solve(ownB, own);
    },
    async update(values) {
      if (isDestroyed) throw destroyed();
      const [own, before] = [matrixOf(values), updating];
      const replace = async (): Promise<void> => {
        await before;
        const next = await open(own);
        solver.destroy();
        solver = next;
      };
      const done = replace();
      const ended = done.catch(() => {});
      updating = ended;
      try {
        await done;
      } finally {
        if (updating === ended) updating = undefined;
      }
    },
    destroy() {
      isDestroyed = true;
      if (updating) updating.then(() => solver.destroy());
      else solver.destroy();
    },
  };
}
