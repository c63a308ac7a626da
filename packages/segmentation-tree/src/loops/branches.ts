// For cuts/branches.ts.
import type { Doubles, f64, i32, Words } from './portable.js';

/**
 * `targets` has the choice of the segment that each edge lies in, and the targets of later rounds. The edges of a block
 * climb together, a step at a time, and `climbing` lists those that have not arrived.
 */
export function findTargets(
  start: i32,
  end: i32,
  weights: Doubles,
  targets: Words,
  block: i32,
  climbing: Words,
): void {
  for (let first = start; first < end; first += block) {
    let count = 0;
    for (let edge = first, last = first + block < end ? first + block : end; edge < last; edge++) {
      climbing[count] = edge;
      count += weights[targets[edge]] < weights[edge] ? 1 : 0;
    }
    while (count > 0) {
      const length = count;
      count = 0;
      for (let i = 0; i < length; i++) {
        const edge = climbing[i];
        const target = targets[targets[edge]];
        targets[edge] = target;
        climbing[count] = edge;
        count += weights[target] < weights[edge] ? 1 : 0;
      }
    }
  }
}

/** A target is later than its edges, so each size is final by its turn. */
export function addBranches(count: i32, targets: Words, sizes: Words): void {
  for (let edge = 0; edge < count; edge++) {
    const target = targets[edge];
    sizes[target] = sizes[target] + sizes[edge];
  }
}

/**
 * If the neighbour's choice weighs the same and is later in the round, that is the target, on the way to the old one.
 * Ties go to the lowest neighbour, so no two such steps follow each other. `a` and `b` have the round's ends.
 */
export function settleTies(
  start: i32,
  end: i32,
  a: Words,
  b: Words,
  choices: Words,
  weights: Doubles,
  targets: Words,
  sizes: Words,
): void {
  for (let edge = start; edge < end; edge++) {
    const next = choices[a[edge - start]] + choices[b[edge - start]] - edge;
    const isLater = ((edge - next) & (next - end)) >>> 31;
    if ((isLater & (weights[next] === weights[edge] ? 1 : 0)) === 0) continue;
    targets[edge] = next;
    sizes[next] = sizes[next] + sizes[edge];
  }
}

export function heaviestOf(count: i32, weights: Doubles): f64 {
  let heaviest = weights[0];
  for (let i = 1; i < count; i++) if (weights[i] > heaviest) heaviest = weights[i];
  return heaviest;
}
