// The V-cycle of reference/multigrid.ts as a list of one kind of step, which is all that WASM and WebGPU need a kernel for.
import type { Hierarchy } from './hierarchy.js';
import type { Sparse } from './sparse.js';

/** y = uFactor × u + vFactor × v + productFactor × (matrix x). Where a factor is 0, its vector is not to be read. */
export interface Combination<Matrix, Vector> {
  y: Vector;
  matrix: Matrix;
  x: Vector;
  productFactor: number;
  u: Vector;
  uFactor: number;
  v: Vector;
  vFactor: number;
}

export interface Memory<Matrix, Vector> {
  matrix(matrix: Sparse): Matrix;
  vector(length: number): Vector;
}

export function productOf<Matrix, Vector>(y: Vector, matrix: Matrix, x: Vector): Combination<Matrix, Vector> {
  return { y, matrix, x, productFactor: 1, u: x, uFactor: 0, v: x, vFactor: 0 };
}

/** The steps of z = M r. In the last, `y` is z and `u` is r, so it can also form r·z. */
export function cycleSteps<Matrix, Vector>(
  { levels, bottom }: Hierarchy,
  memory: Memory<Matrix, Vector>,
  r: Vector,
  z: Vector,
): Combination<Matrix, Vector>[] {
  if (levels.length === 0) return [productOf(z, memory.matrix(bottom), r)];
  const [{ omega, ...level }, ...lower] = levels;
  const matrix = memory.matrix(level.matrix);
  const work = memory.vector(level.matrix.rowCount);
  const [coarseR, coarseZ] = [0, 1].map(() => memory.vector(level.restrictor.rowCount));
  return [
    // The first sweep starts from zero and gives ω r, which is never stored.
    { ...productOf(work, matrix, r), productFactor: -omega, uFactor: 1 },
    productOf(coarseR, memory.matrix(level.restrictor), work),
    ...cycleSteps({ levels: lower, bottom }, memory, coarseR, coarseZ),
    { ...productOf(work, memory.matrix(level.prolongator), coarseZ), u: r, uFactor: omega },
    { ...productOf(z, matrix, work), productFactor: -omega, u: r, uFactor: omega, vFactor: 1 },
  ];
}
