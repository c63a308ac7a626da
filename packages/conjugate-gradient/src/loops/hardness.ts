// Two cheap signs of how many iterations Jacobi will take.
import type { Doubles, f64, i32, Words } from './portable.js';

/** The square of the weakest link that counts, once the diagonal is 1. */
const LEAST_SQUARED_LINK = 1e-6;

/** The largest sum of a row's links over its diagonal. By Gershgorin, Jacobi's eigenvalues are within that of 1. It stops at 1, which says nothing. */
export function largestCoupling(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
): f64 {
  let largest: f64 = 0;
  for (let row = first; row < last && largest < 1; row++) {
    let total: f64 = 0;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      if (columns[k] !== row) total += Math.abs(values[k]);
    }
    if (total > largest * diagonal[row]) largest = total / diagonal[row];
  }
  return largest;
}

/**
 * The most levels of a breadth-first search, from the first row of each component. After `most` rows it stops, and takes
 * the depth to go on growing with the rows as it did. `depths` starts as zeros.
 */
export function searchDepth(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  diagonal: Doubles,
  most: i32,
  depths: Words,
  queue: Words,
): f64 {
  let deepest: f64 = 0;
  for (let first = 0, left = most; first < rowCount && left > 0; first++) {
    if (depths[first] > 0) continue;
    depths[first] = 1;
    queue[0] = first;
    for (let head = 0, tail = 1; head < tail; head++, left--) {
      const row = queue[head];
      let depth: f64 = depths[row];
      if (head === most) {
        // The growth for eight times the rows, and a part of it for the rest: no powers, which need tables in WASM.
        const growth = depth / depths[queue[head >> 3]];
        for (let rows: f64 = head; rows < rowCount; rows *= 8)
          depth *= 1 + (growth - 1) * Math.min(1, Math.sqrt((rowCount - rows) / (7 * rows)));
        return Math.max(deepest, depth);
      }
      if (depth > deepest) deepest = depth;
      for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
        const other = columns[k];
        if (depths[other] > 0) continue;
        if ((values[k] / diagonal[row]) * (values[k] / diagonal[other]) < LEAST_SQUARED_LINK) continue;
        depths[other] = depths[row] + 1;
        queue[tail++] = other;
      }
    }
  }
  return deepest;
}
