// For cuts/sides.ts. A place is an index of the measured edges. Lists hold places plus 1, and end in 0.
import type { Doubles, i32, Words } from './portable.js';

export function gatherDoubles(count: i32, indices: Words, values: Doubles, result: Doubles): void {
  for (let i = 0; i < count; i++) result[i] = values[indices[i]];
}

/**
 * Lists by target, from the latest back, the edges whose branch outgrows the earlier measured ones together, and starts
 * their sides at 1. The others' sides are their branches. Each edge on a list doubles that sum, so the lists are short.
 */
export function listDoubts(
  count: i32,
  order: Words,
  edges: Words,
  targets: Words,
  sizes: Words,
  sums: Words,
  latest: Words,
  previous: Words,
  sides: Words,
): void {
  for (let i = 0; i < count; i++) sums[targets[edges[i]]] = 1;
  for (let i = 0; i < count; i++) {
    const place = order[i];
    const target = targets[edges[place]];
    const size = sizes[edges[place]];
    sides[place] = size;
    if (size > sums[target]) {
      previous[place] = latest[target];
      latest[target] = place + 1;
      sides[place] = 1;
    }
    sums[target] = sums[target] + size;
  }
}

/** Adds every branch to the sides of the later edges on its target's list, up to their own branches. `listed` is scratch. */
export function settleDoubts(
  edgeCount: i32,
  weights: Doubles,
  targets: Words,
  sizes: Words,
  edges: Words,
  latest: Words,
  previous: Words,
  sides: Words,
  listed: Words,
): void {
  let count = 0;
  for (let edge = 0; edge < edgeCount; edge++) {
    listed[count] = edge;
    count += latest[targets[edge]] > 0 ? 1 : 0;
  }
  for (let i = 0; i < count; i++) {
    const edge = listed[i];
    for (let place = latest[targets[edge]] - 1; place >= 0; place = previous[place] - 1) {
      const later = edges[place];
      if (weights[edge] > weights[later] || (weights[edge] === weights[later] && edge >= later)) break;
      sides[place] = sides[place] + sizes[edge];
      if (sides[place] > sizes[later]) sides[place] = sizes[later];
    }
  }
}
