// For cuts/labels.ts.
import type { i32, Words } from './portable.js';

export function leastOf(count: i32, words: Words, limit: i32): i32 {
  let least = limit;
  for (let i = 0; i < count; i++) if (words[i] < least) least = words[i];
  return least;
}

export function mark(count: i32, edges: Words, start: i32, marks: Words): void {
  for (let i = 0; i < count; i++) marks[edges[i] - start] = 1;
}

/**
 * Labels the regions that the edges but the borders join, by their first members, and gives how many there are. Until
 * then `labels` holds disjoint sets, whose links never lead to a higher number.
 */
export function labelRegions(
  count: i32,
  edgeCount: i32,
  from: Words,
  to: Words,
  isBorder: Words,
  labels: Words,
): i32 {
  for (let i = 0; i < count; i++) labels[i] = i;
  for (let edge = 0; edge < edgeCount; edge++) {
    if (isBorder[edge] === 1) continue;
    let a = labels[labels[from[edge]]];
    let b = labels[labels[to[edge]]];
    for (; labels[a] !== a; a = labels[a]) labels[a] = labels[labels[a]];
    for (; labels[b] !== b; b = labels[b]) labels[b] = labels[labels[b]];
    const lower = b + ((a - b) & ((a - b) >> 31));
    labels[a] = lower;
    labels[b] = lower;
    labels[from[edge]] = lower;
    labels[to[edge]] = lower;
  }
  let regions = 0;
  for (let i = 0; i < count; i++) {
    const link = labels[i];
    labels[i] = regions;
    labels[i] = labels[link];
    regions += link === i ? 1 : 0;
  }
  return regions;
}

/** Numbers the labels in the order in which they first appear. `numbers` starts as zeros. */
export function renumber(count: i32, labels: Words, numbers: Words): void {
  for (let i = 0, next = 0; i < count; i++) {
    const label = labels[i];
    if (numbers[label] === 0) numbers[label] = ++next;
    labels[i] = numbers[label] - 1;
  }
}
