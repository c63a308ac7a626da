import type { Doubles, f64, i32, Words } from './portable.js';

/** The first row that ends before it starts, or after the last entry; else −1. */
export function findBadRow(first: i32, last: i32, offsets: Words, entryCount: i32): i32 {
  for (let row = first; row < last; row++) {
    if (offsets[row + 1] < offsets[row] || offsets[row + 1] > entryCount) return row;
  }
  return -1;
}

/** The first entry whose column is out of range or whose value is not finite; else −1 if every row's columns ascend, or −2. */
export function findBadEntry(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  columnCount: i32,
): i32 {
  let verdict = -1;
  for (let row = first; row < last; row++) {
    let previous = -1;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      const column = columns[k];
      if (column < 0 || column >= columnCount || values[k] * 0 !== 0) return k;
      if (column <= previous) verdict = -2;
      previous = column;
    }
  }
  return verdict;
}

export function copyDiagonal(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
): void {
  for (let row = first; row < last; row++) {
    let entry: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      if (columns[k] === row) entry = values[k];
    }
    diagonal[row] = entry;
  }
}

/** The mirror image of the entry that is `place` from its row's start, or 0. */
function mirrorOf(offsets: Words, columns: Words, values: Doubles, row: i32, column: i32, place: i32): f64 {
  const end = offsets[column + 1];
  let low = offsets[column];
  // In a stencil, it is as far from its row's end.
  if (end - 1 - place >= low && columns[end - 1 - place] === row) return values[end - 1 - place];
  for (let high = end; low < high; ) {
    const middle = low + ((high - low) >> 1);
    if (columns[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low < end && columns[low] === row ? values[low] : 0;
}

/**
 * Copies the diagonal too. Summed over all rows, it gives the entries other than 0 that differ from their mirror images.
 * Only those above the diagonal are looked up, and each that agrees accounts for one below.
 */
export function countUnmirrored(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
): i32 {
  let count = 0;
  for (let row = first; row < last; row++) {
    let entry: f64 = 0;
    for (let start = offsets[row], k = start, end = offsets[row + 1]; k < end; k++) {
      const column = columns[k];
      if (column === row) entry = values[k];
      else if (values[k] !== 0)
        count +=
          column > row && mirrorOf(offsets, columns, values, row, column, k - start) === values[k] ? -1 : 1;
    }
    diagonal[row] = entry;
  }
  return count;
}

/** The first entry that is further from its mirror image than `share` of that or of √(a_ii a_jj); else −1. */
export function findAsymmetry(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
  share: f64,
): i32 {
  for (let row = first; row < last; row++) {
    const start = offsets[row];
    for (let k = start, end = offsets[row + 1]; k < end; k++) {
      const column = columns[k];
      const mirror = mirrorOf(offsets, columns, values, row, column, k - start);
      if (mirror === values[k]) continue;
      const scale = Math.sqrt(Math.abs(diagonal[row])) * Math.sqrt(Math.abs(diagonal[column]));
      if (Math.abs(values[k] - mirror) > share * Math.max(scale, Math.abs(mirror))) return k;
    }
  }
  return -1;
}
