// Groups the unknowns of a matrix with a unit diagonal. Each group becomes one unknown of the next level.
import type { Doubles, f64, i32, Words } from './portable.js';

/** In place of an aggregate's number: not yet placed, or solved well enough by smoothing alone. */
const FREE = 0x7ffffffe;
const LEFT_OUT = 0x7fffffff;

/** A link is strong if it has this share of its row's strongest. Following only those copes with anisotropy. */
const STRONG_SHARE = 0.2;
/** A row whose links add up to less than this is left out. */
const LEAST_COUPLING = 0.1;
/** A row is dense if it has this many times the mean number of entries. */
const DENSE_RATIO = 4;

/** Finds the least magnitude of a strong link in each row, and who takes part. */
export function findThresholds(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  thresholds: Doubles,
  numbers: Words,
): void {
  for (let row = first; row < last; row++) {
    let strongest: f64 = 0;
    let total: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      if (columns[k] === row) continue;
      const link = Math.abs(values[k]);
      if (link > strongest) strongest = link;
      total += link;
    }
    thresholds[row] = STRONG_SHARE * strongest;
    numbers[row] = total < LEAST_COUPLING ? LEFT_OUT : FREE;
  }
}

/**
 * An unknown whose strong neighbours are all free founds an aggregate with them. Dense rows have their turn after all
 * others, since one that came first would take everything. Gives how many aggregates there are.
 */
export function foundAggregates(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  thresholds: Doubles,
  numbers: Words,
): i32 {
  const entries: f64 = offsets[rowCount];
  const longest = (DENSE_RATIO * entries) / rowCount;
  let count = 0;
  for (let turn = 0; turn < 2; turn++) {
    for (let row = 0; row < rowCount; row++) {
      if (numbers[row] !== FREE) continue;
      const end = offsets[row + 1];
      let k = offsets[row];
      if ((end - k > longest ? 1 : 0) !== turn) continue;
      while (k < end && (numbers[columns[k]] >= FREE || Math.abs(values[k]) < thresholds[row])) k++;
      if (k < end) continue;
      for (k = offsets[row]; k < end; k++) {
        if (numbers[columns[k]] === FREE && Math.abs(values[k]) >= thresholds[row])
          numbers[columns[k]] = count;
      }
      numbers[row] = count++;
    }
  }
  return count;
}

/** Each of the rest has a strong neighbour among the founders, and joins the strongest one's aggregate. */
export function joinFounders(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  founders: Words,
  numbers: Words,
): void {
  for (let row = first; row < last; row++) {
    numbers[row] = founders[row];
    if (founders[row] !== FREE) continue;
    let strongest: f64 = -1;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      if (founders[columns[k]] < FREE && Math.abs(values[k]) > strongest) {
        strongest = Math.abs(values[k]);
        numbers[row] = founders[columns[k]];
      }
    }
  }
}

/** The length of each aggregate's piece of a vector, into zeros; 1 if that underflows. */
export function measurePieces(
  rowCount: i32,
  numbers: Words,
  vector: Doubles,
  count: i32,
  lengths: Doubles,
): void {
  for (let row = 0; row < rowCount; row++) {
    if (numbers[row] < FREE) lengths[numbers[row]] = lengths[numbers[row]] + vector[row] * vector[row];
  }
  for (let i = 0; i < count; i++) lengths[i] = lengths[i] > 0 ? Math.sqrt(lengths[i]) : 1;
}

/**
 * P = (I − ω A) T, where each column of T is an aggregate's piece of the smooth vector, at length 1. A weak link counts
 * towards the row's own aggregate, which keeps P sparse. With an `omega` of 0 this is T.
 * It writes rows as `buildRows` of multigrid/sparse.ts asks.
 */
export function smoothPieces(
  first: i32,
  last: i32,
  room: i32,
  toEnds: Words,
  toColumns: Words,
  toValues: Doubles,
  offsets: Words,
  columns: Words,
  values: Doubles,
  thresholds: Doubles,
  numbers: Words,
  vector: Doubles,
  lengths: Doubles,
  omega: f64,
  places: Words,
): i32 {
  let count = 0;
  for (let row = first; row < last; row++) {
    if (count > room) return row;
    const own = numbers[row];
    if (own < FREE) {
      const start = count++;
      let ownValue = vector[row];
      toColumns[start] = own;
      for (let k = offsets[row], end = offsets[row + 1]; k < end && omega > 0; k++) {
        const other = numbers[columns[k]];
        if (other >= FREE) continue;
        const term = -omega * values[k] * vector[columns[k]];
        // A place is valid only if this row holds that aggregate there, so `places` is never cleared.
        const place = places[other];
        if (other === own || Math.abs(values[k]) < thresholds[row]) {
          ownValue += term;
        } else if (place >= start && place < count && toColumns[place] === other) {
          toValues[place] = toValues[place] + term / lengths[other];
        } else {
          places[other] = count;
          toColumns[count] = other;
          toValues[count++] = term / lengths[other];
        }
      }
      toValues[start] = ownValue / lengths[own];
    }
    toEnds[row] = count;
  }
  return last;
}
