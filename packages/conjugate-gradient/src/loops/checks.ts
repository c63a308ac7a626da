import type { Doubles, f64, i32, Words } from './portable.js';

/** The first entry whose column is out of range or whose value is not finite; else −1 if every row's columns ascend, or −2. */
export function findBadEntry(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  columnCount: i32,
): i32 {
  let verdict = -1;
  for (let row = 0; row < rowCount; row++) {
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

/** `diagonal` starts as zeros. */
export function copyDiagonal(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
): void {
  for (let row = 0; row < rowCount; row++) {
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      if (columns[k] === row) diagonal[row] = values[k];
    }
  }
}

/**
 * The first entry that is further from its mirror image than `share` of that or of √(a_ii a_jj); else −1.
 * Rows are visited in order, so the search for mirror images only moves forward in each. `passed` starts as zeros.
 */
export function findAsymmetry(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
  share: f64,
  passed: Words,
): i32 {
  for (let row = 0; row < rowCount; row++) {
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      const column = columns[k];
      const mirrorEnd = offsets[column + 1];
      let at = offsets[column] + passed[column];
      while (at < mirrorEnd && columns[at] < row) at++;
      let mirror: f64 = 0;
      if (at < mirrorEnd && columns[at] === row) mirror = values[at++];
      passed[column] = at - offsets[column];
      if (mirror === values[k]) continue;
      const scale = Math.sqrt(Math.abs(diagonal[row])) * Math.sqrt(Math.abs(diagonal[column]));
      if (Math.abs(values[k] - mirror) > share * Math.max(scale, Math.abs(mirror))) return k;
    }
  }
  return -1;
}
