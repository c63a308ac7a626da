// These matrices hold no column twice in a row, but in any order.
import type { Doubles, f64, i32, Words } from './portable.js';

/** S A S with S = `unit × scales`. `result` may be `values`. */
export function scaleBothSides(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  scales: Doubles,
  unit: f64,
  result: Doubles,
): void {
  for (let row = 0; row < rowCount; row++) {
    const scale = scales[row] * unit;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++)
      result[k] = values[k] * scale * (scales[columns[k]] * unit);
  }
}

export function scaleRows(rowCount: i32, offsets: Words, values: Doubles, scales: Doubles): void {
  for (let row = 0; row < rowCount; row++) {
    const scale = scales[row];
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) values[k] = values[k] * scale;
  }
}

export function scaleColumns(length: i32, columns: Words, values: Doubles, scales: Doubles): void {
  for (let k = 0; k < length; k++) values[k] = values[k] * scales[columns[k]];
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
 * its factor. Gives the new end. `sums` and `isListed` are zeros, before and after.
 */
function addRows(
  rows: Words,
  factors: Doubles,
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  sums: Doubles,
  isListed: Words,
  toColumns: Words,
  toValues: Doubles,
  start: i32,
): i32 {
  let count = start;
  for (let i = first; i < last; i++) {
    const factor = factors[i];
    for (let k = offsets[rows[i]], end = offsets[rows[i] + 1]; k < end; k++) {
      const column = columns[k];
      const wasListed = isListed[column];
      sums[column] = sums[column] + factor * values[k];
      isListed[column] = 1;
      if (wasListed === 0) toColumns[count++] = column;
    }
  }
  for (let at = start; at < count; at++) {
    const column = toColumns[at];
    toValues[at] = sums[column];
    sums[column] = 0;
    isListed[column] = 0;
  }
  return count;
}

function entriesIn(rows: Words, first: i32, last: i32, offsets: Words): i32 {
  let count = 0;
  for (let i = first; i < last; i++) count += offsets[rows[i] + 1] - offsets[rows[i]];
  return count;
}

/**
 * R A P, a row at a time, so that only one row of R A is ever stored. Gives its number of entries; or −1 once it has more
 * than `maxEntries`, which it may pass by a row, or has taken more than `maxProducts`.
 */
export function tripleProduct(
  size: i32,
  rOffsets: Words,
  rColumns: Words,
  rValues: Doubles,
  aOffsets: Words,
  aColumns: Words,
  aValues: Doubles,
  pOffsets: Words,
  pColumns: Words,
  pValues: Doubles,
  offsets: Words,
  columns: Words,
  values: Doubles,
  sums: Doubles,
  isListed: Words,
  fineColumns: Words,
  fineValues: Doubles,
  maxEntries: i32,
  maxProducts: f64,
): i32 {
  let products: f64 = 0;
  for (let row = 0; row < size; row++) {
    const first = rOffsets[row];
    const last = rOffsets[row + 1];
    const fineCount = addRows(
      rColumns,
      rValues,
      first,
      last,
      aOffsets,
      aColumns,
      aValues,
      sums,
      isListed,
      fineColumns,
      fineValues,
      0,
    );
    const end = addRows(
      fineColumns,
      fineValues,
      0,
      fineCount,
      pOffsets,
      pColumns,
      pValues,
      sums,
      isListed,
      columns,
      values,
      offsets[row],
    );
    offsets[row + 1] = end;
    products += entriesIn(rColumns, first, last, aOffsets) + entriesIn(fineColumns, 0, fineCount, pOffsets);
    if (end > maxEntries || products > maxProducts) return -1;
  }
  return offsets[size];
}

/** Gershgorin's bound on the eigenvalues, after a similarity transform by a positive vector. At least 1. */
export function eigenvalueBound(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  positive: Doubles,
): f64 {
  let bound: f64 = 1;
  for (let row = 0; row < rowCount; row++) {
    let sum: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++)
      sum += Math.abs(values[k]) * positive[columns[k]];
    if (sum > bound * positive[row]) bound = sum / positive[row];
  }
  return bound;
}
