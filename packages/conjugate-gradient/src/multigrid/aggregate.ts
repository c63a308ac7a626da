// Groups the unknowns of a matrix with a unit diagonal. Each group becomes one unknown of the next level.
import type { Sparse } from './sparse.js';

/** Of an unknown that smoothing solves well enough by itself. */
export const LEFT_OUT = -1;
const FREE = -2;

/** A link is strong if it has this share of its row's strongest. Following only those copes with anisotropy. */
const STRONG_SHARE = 0.2;
/** A row whose links add up to less than this is left out. */
const LEAST_COUPLING = 0.1;

export interface Aggregates {
  count: number;
  /** Each unknown's aggregate, or LEFT_OUT. */
  numbers: Int32Array;
  /** The least magnitude of a strong link in each row. */
  thresholds: Float64Array;
}

function findThresholds(
  { rowCount, rowOffsets, columns, values }: Sparse,
  numbers: Int32Array,
): Float64Array {
  const thresholds = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let strongest = 0;
    let total = 0;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      const link = columns[k] === row ? 0 : Math.abs(values[k]);
      if (link > strongest) strongest = link;
      total += link;
    }
    thresholds[row] = STRONG_SHARE * strongest;
    numbers[row] = total < LEAST_COUPLING ? LEFT_OUT : FREE;
  }
  return thresholds;
}

/** An unknown whose strong neighbours are all free founds an aggregate with them. Gives how many there are. */
function foundAggregates(
  { rowCount, rowOffsets, columns, values }: Sparse,
  numbers: Int32Array,
  thresholds: Float64Array,
): number {
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    if (numbers[row] !== FREE) continue;
    const end = rowOffsets[row + 1];
    let k = rowOffsets[row];
    while (k < end && (numbers[columns[k]] < 0 || Math.abs(values[k]) < thresholds[row])) k++;
    if (k < end) continue;
    for (k = rowOffsets[row]; k < end; k++) {
      if (numbers[columns[k]] === FREE && Math.abs(values[k]) >= thresholds[row]) numbers[columns[k]] = count;
    }
    numbers[row] = count++;
  }
  return count;
}

/** Each of the rest has a strong neighbour among the founders, and joins the strongest one's aggregate. */
function joinNeighbours({ rowCount, rowOffsets, columns, values }: Sparse, founders: Int32Array): Int32Array {
  const numbers = founders.slice();
  for (let row = 0; row < rowCount; row++) {
    if (founders[row] !== FREE) continue;
    let strongest = -1;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      if (founders[columns[k]] >= 0 && Math.abs(values[k]) > strongest) {
        strongest = Math.abs(values[k]);
        numbers[row] = founders[columns[k]];
      }
    }
  }
  return numbers;
}

export function aggregate(matrix: Sparse): Aggregates {
  const founders = new Int32Array(matrix.rowCount);
  const thresholds = findThresholds(matrix, founders);
  const count = foundAggregates(matrix, founders, thresholds);
  return { count, numbers: joinNeighbours(matrix, founders), thresholds };
}
