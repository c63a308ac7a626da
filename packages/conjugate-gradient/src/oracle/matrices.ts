// Symmetric positive definite matrices of any size, with what is known of their spectra.
import { csrFromTriplets, type SortedCsrMatrix } from '@trefoil/core';
import { createRandom, type Random } from '@trefoil/oracle';

/** The Laplacian of a grid with these sides, held at zero around it: 2 for each axis on the diagonal, −1 for each neighbour. */
export function poissonMatrix(...sides: number[]): SortedCsrMatrix {
  const size = sides.reduce((product, side) => product * side, 1);
  const strides = sides.map((_, axis) => sides.slice(0, axis).reduce((product, side) => product * side, 1));
  const length = sides.reduce((total, side) => total + 2 * (size - size / side), size);
  const [rowOffsets, columns] = [new Uint32Array(size + 1), new Uint32Array(length)];
  const values = new Float64Array(length).fill(-1);
  for (let row = 0, k = 0; row < size; rowOffsets[++row] = k) {
    for (let axis = sides.length - 1; axis >= 0; axis--) {
      if (Math.floor(row / strides[axis]) % sides[axis] > 0) columns[k++] = row - strides[axis];
    }
    values[k] = 2 * sides.length;
    columns[k++] = row;
    for (let axis = 0; axis < sides.length; axis++) {
      if (Math.floor(row / strides[axis]) % sides[axis] < sides[axis] - 1) columns[k++] = row + strides[axis];
    }
  }
  return { rowCount: size, columnCount: size, rowOffsets, columns, values };
}

/** Each gives the lower-numbered neighbours of a vertex. */
const SHAPES = {
  diagonal: () => [],
  path: (vertex) => [vertex - 1],
  grid: (vertex, size) => [vertex - 1, vertex - Math.ceil(Math.sqrt(size)) - 1],
  /** Rows of like length, on no common diagonals. */
  mesh: (vertex, _, random) => [vertex - 1, vertex - 2 - random.below(20), vertex - 22 - random.below(20)],
  /** Row lengths follow a power law. */
  network: (vertex, _, random) =>
    Array.from({ length: 1 + random.below(5) }, () => Math.floor(vertex * random.uniform() ** 3)),
  /** One row has every column. */
  arrow: (vertex) => [0, vertex - 1],
  /** Dense blocks, and some vertices with no neighbour. */
  blocks: (vertex) => (vertex % 50 < 40 ? Array.from({ length: vertex % 50 }, (_, i) => vertex - 1 - i) : []),
} satisfies Record<string, (vertex: number, size: number, random: Random) => number[]>;

export type MatrixShape = keyof typeof SHAPES;
export const MATRIX_SHAPES = Object.keys(SHAPES) as MatrixShape[];

export interface MatrixOptions {
  shape: MatrixShape;
  size: number;
  /** Above 1. The condition number is at most this, and with any edge at least about half of it. */
  condition: number;
  seed: number;
  /** Flips the signs of random rows and their columns, which keeps the spectrum but gives positive entries. */
  mixesSigns?: boolean | undefined;
}

/**
 * A graph's Laplacian with random weights, plus σ I. The Laplacian's eigenvalues run from 0 to between once and twice
 * its largest diagonal entry, so σ sets the condition number.
 */
export function generateMatrix({ shape, size, condition, seed, mixesSigns }: MatrixOptions): SortedCsrMatrix {
  const random = createRandom(seed);
  const signs = Int8Array.from({ length: size }, () => (mixesSigns ? random.sign() : 1));
  const degrees = new Float64Array(size);
  const [rows, columns, values]: number[][] = [[], [], []];
  const add = (row: number, column: number, value: number): void => {
    rows.push(row);
    columns.push(column);
    values.push(value);
  };
  for (let vertex = 1; vertex < size; vertex++) {
    for (const other of SHAPES[shape](vertex, size, random)) {
      if (other < 0) continue;
      const weight = 0.25 + random.uniform();
      add(vertex, other, -weight * signs[vertex] * signs[other]);
      degrees[vertex] += weight;
      degrees[other] += weight;
    }
  }
  const shift = (2 * degrees.reduce((most, degree) => Math.max(most, degree), 0.5)) / (condition - 1);
  for (let vertex = 0; vertex < size; vertex++) {
    add(vertex, vertex, shift + (shape === 'diagonal' ? random.uniform() : degrees[vertex]));
  }
  return csrFromTriplets({ rowCount: size, rows, columns, values }, { symmetric: true });
}
