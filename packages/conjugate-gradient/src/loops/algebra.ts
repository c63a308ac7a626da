// These matrices hold no column twice in a row, but in any order.
import type { Doubles, f64, i32, Words } from './portable.js';

/** S A S with S = `unit × scales`. `result` may be `values`. */
export function scaleBothSides(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  scales: Doubles,
  unit: f64,
  result: Doubles,
): void {
  for (let row = first; row < last; row++) {
    const scale = scales[row] * unit;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++)
      result[k] = values[k] * scale * (scales[columns[k]] * unit);
  }
}

export function scaleRows(first: i32, last: i32, offsets: Words, values: Doubles, scales: Doubles): void {
  for (let row = first; row < last; row++) {
    const scale = scales[row];
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) values[k] = values[k] * scale;
  }
}

export function scaleColumns(first: i32, last: i32, columns: Words, values: Doubles, scales: Doubles): void {
  for (let k = first; k < last; k++) values[k] = values[k] * scales[columns[k]];
}

/** `toOffsets` starts as zeros, with one to spare. */
export function transpose(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  columnCount: i32,
  toOffsets: Words,
  toColumns: Words,
  toValues: Doubles,
): void {
  // Counted two places up, so that filling a row leaves its end, and so the next one's start, one place up.
  for (let k = 0, end = offsets[rowCount]; k < end; k++)
    toOffsets[columns[k] + 2] = toOffsets[columns[k] + 2] + 1;
  for (let i = 2; i < columnCount + 2; i++) toOffsets[i] = toOffsets[i] + toOffsets[i - 1];
  for (let row = 0; row < rowCount; row++) {
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      const at = toOffsets[columns[k] + 1];
      toOffsets[columns[k] + 1] = at + 1;
      toColumns[at] = row;
      toValues[at] = values[k];
    }
  }
}

/**
 * Appends to `toColumns` and `toValues`, from `start` on, the sum of a matrix's rows `rows[first…last)`, each times
 * its factor. Gives the new end, and may write one column past it. `isMet` is zeros before and after. `sums` has a zero,
 * and then a place for each column. Whether a column is new is as good as random, so there is no branch on that.
 */
function addRows(
  rows: Words,
  factors: Doubles,
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  isMet: Words,
  sums: Doubles,
  toColumns: Words,
  toValues: Doubles,
  start: i32,
): i32 {
  let count = start;
  for (let i = first; i < last; i++) {
    const factor = factors[i];
    for (let k = offsets[rows[i]], end = offsets[rows[i] + 1]; k < end; k++) {
      const column = columns[k];
      const met = isMet[column];
      sums[column + 1] = sums[(column + 1) & -met] + factor * values[k];
      isMet[column] = 1;
      toColumns[count] = column;
      count += 1 - met;
    }
  }
  for (let place = start; place < count; place++) {
    const column = toColumns[place];
    toValues[place] = sums[column + 1];
    isMet[column] = 0;
  }
  return count;
}

function entriesIn(rows: Words, first: i32, last: i32, offsets: Words): i32 {
  let count = 0;
  for (let i = first; i < last; i++) count += offsets[rows[i] + 1] - offsets[rows[i]];
  return count;
}

/**
 * R A P, a row at a time, so that only one row of R A is ever stored. It writes rows as `buildRows` of multigrid/sparse.ts
 * asks, and in `costs` how many products each took. It also stops once it has taken more than `maxProducts`.
 */
export function tripleProduct(
  first: i32,
  last: i32,
  room: i32,
  toEnds: Words,
  toColumns: Words,
  toValues: Doubles,
  rOffsets: Words,
  rColumns: Words,
  rValues: Doubles,
  aOffsets: Words,
  aColumns: Words,
  aValues: Doubles,
  pOffsets: Words,
  pColumns: Words,
  pValues: Doubles,
  costs: Doubles,
  maxProducts: f64,
  isMet: Words,
  sums: Doubles,
  fineColumns: Words,
  fineValues: Doubles,
): i32 {
  let products: f64 = 0;
  sums[0] = 0;
  for (let row = first, count = 0; row < last; row++) {
    if (count > room || products > maxProducts) return row;
    const start = rOffsets[row];
    const end = rOffsets[row + 1];
    const fineCount = addRows(
      rColumns,
      rValues,
      start,
      end,
      aOffsets,
      aColumns,
      aValues,
      isMet,
      sums,
      fineColumns,
      fineValues,
      0,
    );
    count = addRows(
      fineColumns,
      fineValues,
      0,
      fineCount,
      pOffsets,
      pColumns,
      pValues,
      isMet,
      sums,
      toColumns,
      toValues,
      count,
    );
    toEnds[row] = count;
    costs[row] = entriesIn(rColumns, start, end, aOffsets) + entriesIn(fineColumns, 0, fineCount, pOffsets);
    products += costs[row];
  }
  return last;
}

/** Gershgorin's bound on the eigenvalues, after a similarity transform by a positive vector. At least 1. */
export function eigenvalueBound(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  positive: Doubles,
): f64 {
  let bound: f64 = 1;
  for (let row = first; row < last; row++) {
    let sum: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++)
      sum += Math.abs(values[k]) * positive[columns[k]];
    if (sum > bound * positive[row]) bound = sum / positive[row];
  }
  return bound;
}
