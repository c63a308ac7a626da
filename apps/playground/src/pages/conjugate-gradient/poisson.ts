// Heat in a square plate whose rim is held at zero: −∇·(k ∇u) = f, by finite volumes.
import { csrFromTriplets } from '@trefoil/core';
import type { Plate, System } from './system.js';

/** x, y and strength. */
const SOURCES = [
  [0.24, 0.26, 1],
  [0.76, 0.72, 0.8],
  [0.72, 0.24, -0.9],
  [0.3, 0.76, -0.7],
];

function heatAt(x: number, y: number): number {
  return SOURCES.reduce(
    (heat, [sx, sy, strength]) => heat + strength * Math.exp(-((x - sx) ** 2 + (y - sy) ** 2) / 0.004),
    0,
  );
}

/** A wavy wall that insulates, and a disc that conducts well. */
function conductivityAt(x: number, y: number): number {
  if (Math.abs(y - 0.5 - 0.07 * Math.sin(9 * x)) < 0.025) return 0.05;
  return Math.hypot(x - 0.52, y - 0.8) < 0.11 ? 20 : 1;
}

export function poissonSystem({ side, materials }: Plate): System {
  const place = (index: number): number => (index + 0.5) / side;
  const k = (column: number, row: number): number =>
    materials === 'mixed' ? conductivityAt(place(column), place(row)) : 1;
  const [rows, columns, values]: number[][] = [[], [], []];
  const b = new Float64Array(side * side);
  for (let cell = 0; cell < b.length; cell++) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    const add = (other: number, value: number): void => {
      rows.push(cell);
      columns.push(other);
      values.push(value);
    };
    // Two cells in series conduct as the harmonic mean of their conductivities.
    const [left, up, right, down] = [k(x - 1, y), k(x, y - 1), k(x + 1, y), k(x, y + 1)].map(
      (other) => 2 / (1 / k(x, y) + 1 / other),
    );
    if (x > 0) add(cell - 1, -left);
    if (y > 0) add(cell - side, -up);
    add(cell, left + up + right + down);
    b[cell] = (1000 * heatAt(place(x), place(y))) / side ** 2;
  }
  const matrix = csrFromTriplets({ rowCount: b.length, rows, columns, values }, { symmetric: true });
  return { name: `A Poisson problem on ${side} × ${side} cells`, matrix, b, side, notes: [] };
}
