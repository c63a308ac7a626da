import { generateMatrix, poissonMatrix, residualOf } from '@trefoil/conjugate-gradient/oracle';
import { createRand, csrFromTriplets, type SortedCsrMatrix } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';

export const TOLERANCE = 1e-8;
/** Solves take long, and vary little. */
export const MAX_SAMPLES = 5;

export interface Problem {
  name: string;
  matrix: SortedCsrMatrix;
  /** All ones. */
  b: Float64Array;
}

function problemOf(name: string, matrix: SortedCsrMatrix): Problem {
  return { name, matrix, b: new Float64Array(matrix.rowCount).fill(1) };
}

export function poisson(side: number, axes = 2): Problem {
  return problemOf(
    `Poisson ${side}${axes === 2 ? '²' : '³'}`,
    poissonMatrix(...new Array<number>(axes).fill(side)),
  );
}

/** Poisson's pattern with a different weight on every link, so that no two rows are alike. A missing neighbour counts 1. */
export function varyingMesh(side: number, axes = 2, phase = 0): Problem {
  const { name, matrix } = poisson(side, axes);
  const { rowCount, rowOffsets, columns, values } = matrix;
  for (let row = 0; row < rowCount; row++) {
    const diagonal = columns.indexOf(row, rowOffsets[row]);
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) {
      if (k === diagonal) continue;
      const change =
        0.9 * Math.sin(12.9898 * Math.min(row, columns[k]) + 78.233 * Math.max(row, columns[k]) + phase);
      values[k] -= change;
      values[diagonal] += change;
    }
  }
  return problemOf(name.replace('Poisson', 'varying mesh'), matrix);
}

/** Triangles, from squares that are each cut along a random diagonal, with random weights and in a random numbering. */
export function scrambledMesh(side: number): Problem {
  const [rand, rowCount] = [createRand(), side * side];
  const numbers = new Uint32Array(rowCount).map((_, node) => node);
  for (let node = rowCount - 1; node > 0; node--) {
    const other = rand() % (node + 1);
    [numbers[node], numbers[other]] = [numbers[other], numbers[node]];
  }
  const [rows, columns, values]: number[][] = [[], [], []];
  const link = (from: number, to: number): void => {
    // Exact in the f32 that the peers get.
    const [i, j, weight] = [numbers[from], numbers[to], (8 + (rand() % 113)) / 64];
    rows.push(i, j, i);
    columns.push(i, j, j);
    values.push(weight, weight, -weight);
  };
  for (let node = 0; node < rowCount; node++) {
    const [hasRight, hasBelow] = [node % side < side - 1, node + side < rowCount];
    if (hasRight) link(node, node + 1);
    if (hasBelow) link(node, node + side);
    if (hasRight && hasBelow && rand() % 2) link(node, node + side + 1);
    else if (hasRight && hasBelow) link(node + 1, node + side);
    if (hasRight && hasBelow) continue;
    // Two edges are held.
    rows.push(numbers[node]);
    columns.push(numbers[node]);
    values.push(1);
  }
  return problemOf(
    `scrambled mesh of ${side}² nodes`,
    csrFromTriplets({ rowCount, rows, columns, values }, { symmetric: true }),
  );
}

/** Some typed arrays, end to end. */
export function bytesOf(...arrays: ArrayBufferView[]): Buffer {
  return Buffer.concat(
    arrays.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
  );
}

/** Row lengths follow a power law. One vertex in 4,096 is grounded, or ones would be an eigenvector. */
export function network(power: number): Problem {
  const matrix = generateMatrix({ shape: 'network', size: 2 ** power, condition: 1e7, seed: 1 });
  const { rowOffsets, columns, values } = matrix;
  for (let row = 4095; row < matrix.rowCount; row += 4096) values[columns.indexOf(row, rowOffsets[row])] += 1;
  // The peers get f32 values.
  return problemOf(`graph Laplacian 2^${power}`, { ...matrix, values: values.map(Math.fround) });
}

/** What an iteration must move if the matrix is CSR: that once, and each of x, r, p and q in and out. */
export function iterationBytes({ matrix }: Problem, elementBytes: number): number {
  return matrix.values.length * (4 + elementBytes) + matrix.rowCount * (4 + 8 * elementBytes);
}

/** `slack` is for a peer that stops by its updated residual. */
export function judgeSolved({ matrix, b }: Problem, x: ArrayLike<number>, slack = 1): Failure[] {
  const { length, error } = residualOf(matrix, b, x);
  const share = length / Math.sqrt(b.length);
  return length <= slack * TOLERANCE * Math.sqrt(b.length) + error
    ? []
    : [{ message: `the true relative residual is ${share}` }];
}

/** ½ x·Ax − b·x, which every iteration lowers. */
function energyOf({ matrix: { rowOffsets, columns, values } }: Problem, x: ArrayLike<number>): number {
  let energy = 0;
  for (let row = 0; row < x.length; row++) {
    let product = 0;
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) product += values[k] * x[columns[k]];
    energy += x[row] * (product / 2 - 1);
  }
  return energy;
}

/** Rounding only delays CG, so an iterate must be at least as good as `earlier`, f64's after half as many iterations. */
export function judgeIterate(problem: Problem, x: ArrayLike<number>, earlier: Float64Array): Failure[] {
  const [own, limit] = [energyOf(problem, x), energyOf(problem, earlier)];
  return own <= limit ? [] : [{ message: `the iterate's energy is ${own}, but must be at most ${limit}` }];
}
