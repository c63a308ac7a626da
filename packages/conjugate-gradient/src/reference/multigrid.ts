// The multigrid preconditioner. Its levels come from the same set-up as the other backends'. A fault there could
// change how many iterations a solve takes, but not whether it is called converged.
import type { SortedCsrMatrix } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';
import { PLAIN_HOST } from '../host.js';
import { buildHierarchy, type Hierarchy } from '../multigrid/hierarchy.js';
import { largest, multiply } from './vectors.js';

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

/** z = M r. The levels are those of the matrix scaled to a unit diagonal, so r and z are scaled to match. */
export function* multigrid(
  matrix: SortedCsrMatrix,
  diagonal: Float64Array,
): Pausable<(r: Float64Array, z: Float64Array) => void> {
  const { rowCount, rowOffsets, columns } = matrix;
  const [roots, values] = [diagonal.map(Math.sqrt), matrix.values.slice()];
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) values[k] /= roots[row] * roots[columns[k]];
  }
  const most = largest(roots);
  const constant = roots.map((root) => root / most);
  const hierarchy = yield* buildHierarchy(PLAIN_HOST, { ...matrix, values }, constant);
  return (r, z) => {
    for (let i = 0; i < rowCount; i++) z[i] = r[i] / roots[i];
    const scaled = cycle(hierarchy, z);
    for (let i = 0; i < rowCount; i++) z[i] = scaled[i] / roots[i];
  };
}
