import type { Hierarchy } from '../multigrid/hierarchy.js';
import { multiply } from '../vectors.js';

/** An approximate solution of A x = r: a Jacobi sweep, a correction from the level below, and the same sweep again. */
export function cycle(hierarchy: Hierarchy, r: Float64Array, depth = 0): Float64Array {
  if (depth === hierarchy.levels.length) return multiply(hierarchy.bottom, r);
  const { matrix, omega, prolongator, restrictor } = hierarchy.levels[depth];
  const x = new Float64Array(r.length);
  const add = (factor: number, step: Float64Array): void => {
    for (let i = 0; i < x.length; i++) x[i] += factor * step[i];
  };
  const residual = (): Float64Array => {
    const product = multiply(matrix, x);
    for (let i = 0; i < x.length; i++) product[i] = r[i] - product[i];
    return product;
  };

  add(omega, r);
  add(1, multiply(prolongator, cycle(hierarchy, multiply(restrictor, residual()), depth + 1)));
  add(omega, residual());
  return x;
}
