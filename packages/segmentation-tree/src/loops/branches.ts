// For cuts/branches.ts.
import type { Doubles, f64, i32, Words } from './portable.js';

/** `targets` has the choice of the segment that each edge lies in, and the targets of later rounds. */
export function findTargets(start: i32, end: i32, weights: Doubles, targets: Words): void {
  for (let edge = start; edge < end; edge++) {
    const weight = weights[edge];
    let target = targets[edge];
    target += (targets[target] - target) & -(weights[target] < weight ? 1 : 0);
    target += (targets[target] - target) & -(weights[target] < weight ? 1 : 0);
    while (weights[target] < weight) target = targets[target];
    targets[edge] = target;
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
    if (((weights[next] === weights[edge] ? 1 : 0) & (next > edge ? 1 : 0) & (next < end ? 1 : 0)) === 0) continue;
    targets[edge] = next;
    sizes[next] = sizes[next] + sizes[edge];
  }
}

export function heaviestOf(count: i32, weights: Doubles): f64 {
  let heaviest = weights[0];
  for (let i = 1; i < count; i++) if (weights[i] > heaviest) heaviest = weights[i];
  return heaviest;
}
