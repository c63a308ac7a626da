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

/** The value in `column` among the sorted entries from `start` to `end`, or 0. */
function valueIn(columns: Words, values: Doubles, start: i32, end: i32, column: i32): f64 {
  let low = start;
  for (let high = end; low < high; ) {
    const middle = low + ((high - low) >> 1);
    if (columns[middle] < column) low = middle + 1;
    else high = middle;
  }
  return low < end && columns[low] === column ? values[low] : 0;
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
      const mirrorStart = offsets[column];
      const mirrorEnd = offsets[column + 1];
      // In a stencil, the mirror image is as far from its row's end as this entry is from the start.
      const likely = mirrorEnd - 1 - (k - start);
      const mirror =
        likely >= mirrorStart && columns[likely] === row
          ? values[likely]
          : valueIn(columns, values, mirrorStart, mirrorEnd, row);
      if (mirror === values[k]) continue;
      const scale = Math.sqrt(Math.abs(diagonal[row])) * Math.sqrt(Math.abs(diagonal[column]));
      if (Math.abs(values[k] - mirror) > share * Math.max(scale, Math.abs(mirror))) return k;
    }
  }
  return -1;
}
