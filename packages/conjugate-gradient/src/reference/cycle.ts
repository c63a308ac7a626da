import type { Hierarchy } from '../multigrid/hierarchy.js';
import type { Sparse } from '../multigrid/sparse.js';
import { multiply } from '../vectors.js';

function times(matrix: Sparse, x: Float64Array): Float64Array {
  return multiply(matrix, x, new Float64Array(matrix.rowCount));
}

/** An approximate solution of A x = r: a Jacobi sweep, a correction from the level below, and the same sweep again. */
export function cycle(hierarchy: Hierarchy, r: Float64Array, depth = 0): Float64Array {
  if (depth === hierarchy.levels.length) return times(hierarchy.bottom, r);
  const { matrix, omega, prolongator, restrictor } = hierarchy.levels[depth];
  const x = new Float64Array(r.length);
  const add = (factor: number, step: Float64Array): void => {
    for (let i = 0; i < x.length; i++) x[i] += factor * step[i];
  };
  const residual = (): Float64Array => {
    const product = times(matrix, x);
    for (let i = 0; i < x.length; i++) product[i] = r[i] - product[i];
    return product;
  };

  add(omega, r);
  add(1, times(prolongator, cycle(hierarchy, times(restrictor, residual()), depth + 1)));
  add(omega, residual());
  return x;
}
