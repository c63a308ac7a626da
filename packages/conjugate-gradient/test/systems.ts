import { csrFromTriplets } from '@trefoil/conjugate-gradient';

/** The Laplacian of a square grid with free edges, plus `penalty` on the diagonal of its first row of nodes. */
export function gridMatrix(side, penalty = 0) {
  const entries = [];
  for (let node = 0; node < side * side; node++) {
    if (node < side) entries.push([node, node, penalty]);
    for (const other of [node % side > 0 ? node - 1 : -1, node - side].filter((own) => own >= 0))
      entries.push([node, node, 1], [other, other, 1], [node, other, -1], [other, node, -1]);
  }
  const [rows, columns, values] = [0, 1, 2].map((part) => entries.map((entry) => entry[part]));
  return csrFromTriplets({ rowCount: side * side, rows, columns, values });
}

/** Holds that edge at 1, so that x is 1 everywhere. `allowed` bounds |x − 1| once no row is hidden. */
export function penalised(side, penalty, tolerance) {
  const b = Float64Array.from({ length: side * side }, (_, node) => (node < side ? penalty : 0));
  // Ordinary rows have at most 4 on the diagonal, and may leave the tolerance of |x| or of 32 |b / diagonal|.
  const residual = 4 * tolerance * Math.max(side, 32 * Math.sqrt(side));
  const leastEigenvalue = 4 * Math.sin(Math.PI / (4 * side)) ** 2;
  return { matrix: gridMatrix(side, penalty), b, allowed: residual / leastEigenvalue };
}

export const distanceFromOnes = (x) => Math.sqrt(x.reduce((sum, element) => sum + (element - 1) ** 2, 0));

/** The values of a grid's matrix whose links are each times `weightOf(i, j)`, for i < j. What grounds a row stays. */
export function reweighted({ rowCount, rowOffsets, columns, values }, weightOf) {
  const result = values.slice();
  for (let row = 0; row < rowCount; row++) {
    const diagonal = columns.indexOf(row, rowOffsets[row]);
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) {
      if (k === diagonal) continue;
      result[k] *= weightOf(Math.min(row, columns[k]), Math.max(row, columns[k]));
      result[diagonal] += values[k] - result[k];
    }
  }
  return result;
}

/** A well-conditioned ring with uneven rows, large enough to be numbered anew, and with its nodes all over. */
export function scrambledRing() {
  const rowCount = 2 ** 16;
  const numberOf = (node) => Math.imul(node ^ (node >> 5), 40_503) & (rowCount - 1);
  const [rows, columns, values] = [[], [], []];
  for (let node = 0; node < rowCount; node++) {
    rows.push(numberOf(node), numberOf(node));
    columns.push(numberOf(node), numberOf((node + 1) % rowCount));
    values.push(8 + (node % 29), -1 - (node % 3) / 4);
  }
  return csrFromTriplets({ rowCount, rows, columns, values }, { symmetric: true });
}
