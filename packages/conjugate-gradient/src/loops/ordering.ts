// For ordering.ts. `ranks` has each row's place in the new order.
import type { Doubles, i32, Words } from './portable.js';

/**
 * Numbers the rows by a breadth-first search, and sums their lengths in that order. Gives false once more than `widest` rows
 * wait, since a graph that spreads so fast has no good order. `isFound` starts as zeros.
 */
export function searchOrder(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  widest: i32,
  isFound: Words,
  queue: Words,
  ranks: Words,
  toOffsets: Words,
): boolean {
  for (let head = 0, tail = 0, root = 0; head < rowCount; head++) {
    if (head === tail) {
      while ((isFound[root >> 5] >> (root & 31)) & 1) root++;
      isFound[root >> 5] = isFound[root >> 5] | (1 << (root & 31));
      queue[tail++] = root;
    }
    if (tail - head > widest) return false;
    const row = queue[head];
    ranks[row] = head;
    toOffsets[head + 1] = toOffsets[head] + offsets[row + 1] - offsets[row];
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      const other = columns[k];
      if ((isFound[other >> 5] >> (other & 31)) & 1) continue;
      isFound[other >> 5] = isFound[other >> 5] | (1 << (other & 31));
      queue[tail++] = other;
    }
  }
  return true;
}

export function moveColumns(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  ranks: Words,
  toOffsets: Words,
  result: Words,
): void {
  for (let row = first; row < last; row++) {
    for (let k = offsets[row], end = offsets[row + 1], at = toOffsets[ranks[row]]; k < end; k++)
      result[at++] = ranks[columns[k]];
  }
}

export function moveValues(
  first: i32,
  last: i32,
  offsets: Words,
  values: Doubles,
  ranks: Words,
  toOffsets: Words,
  result: Doubles,
): void {
  for (let row = first; row < last; row++) {
    for (let k = offsets[row], end = offsets[row + 1], at = toOffsets[ranks[row]]; k < end; k++)
      result[at++] = values[k];
  }
}

export function gather(first: i32, last: i32, vector: Doubles, indices: Words, result: Doubles): void {
  for (let i = first; i < last; i++) result[i] = vector[indices[i]];
}
