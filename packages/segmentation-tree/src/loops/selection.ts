// Picks edges by their weights and sizes. Each loop gives how many it has.
import type { Doubles, f64, i32, Words } from './portable.js';

/** No weight is at most NaN, so that lists every edge. */
export function listHeavy(start: i32, end: i32, weights: Doubles, threshold: f64, edges: Words): i32 {
  let length = 0;
  for (let edge = start; edge < end; edge++) {
    edges[length] = edge;
    length += weights[edge] <= threshold ? 0 : 1;
  }
  return length;
}

/** In place. `sizes` goes by the edges' places, and not by their numbers. */
export function keepLarge(count: i32, edges: Words, sizes: Words, minSize: i32): i32 {
  let length = 0;
  for (let i = 0; i < count; i++) {
    edges[length] = edges[i];
    length += sizes[i] >= minSize ? 1 : 0;
  }
  return length;
}

/** By score, then by side, weight and place. A larger side never ranks lower. */
function ranksBelow(a: i32, b: i32, weights: Doubles, sides: Words, floor: f64): boolean {
  const first = (weights[a] - floor) * (sides[a] as f64);
  const second = (weights[b] - floor) * (sides[b] as f64);
  if (first !== second) return first < second;
  if (sides[a] !== sides[b]) return sides[a] < sides[b];
  return weights[a] !== weights[b] ? weights[a] < weights[b] : a < b;
}

/** Quickselect: moves the best `count` of the pool to its front, with the least of them last. */
function thin(length: i32, pool: Words, count: i32, weights: Doubles, sides: Words, floor: f64): void {
  let random = 1;
  for (let low = 0, high = length - 1; low < high && low < count && count <= high + 1; ) {
    random ^= random << 13;
    random ^= random >>> 17;
    random ^= random << 5;
    const pivot = pool[low + ((random >>> 1) % (high - low + 1))];
    let left = low;
    let right = high;
    while (left <= right) {
      while (ranksBelow(pivot, pool[left], weights, sides, floor)) left++;
      while (ranksBelow(pool[right], pivot, weights, sides, floor)) right--;
      if (left > right) break;
      const edge = pool[left];
      pool[left++] = pool[right];
      pool[right--] = edge;
    }
    if (count <= right + 1) high = right;
    else low = left;
  }
}

/**
 * Offers a range of edges, if large enough, to a pool of `held` later ones. It keeps the best `count`, and once it has that
 * many the least is last. It needs room for twice as many.
 */
export function keepBest(
  start: i32,
  end: i32,
  weights: Doubles,
  sides: Words,
  floor: f64,
  minSize: i32,
  count: i32,
  held: i32,
  pool: Words,
): i32 {
  let length = held;
  // Backward, since later rounds have larger sides, and later edges win ties.
  for (let edge = end - 1; edge >= start; ) {
    const isFull = length === count;
    const leastWeight = isFull ? weights[pool[count - 1]] : 0;
    const leastSide = isFull ? sides[pool[count - 1]] : 0;
    const leastScore = isFull ? (leastWeight - floor) * (leastSide as f64) : -Infinity;
    for (; edge >= start && length < 2 * count; edge--) {
      const side = sides[edge];
      const score = (weights[edge] - floor) * (side as f64);
      if (score < leastScore || side < minSize) continue;
      if (score > leastScore || side > leastSide || (side === leastSide && weights[edge] > leastWeight))
        pool[length++] = edge;
    }
    if (length < count) break;
    thin(length, pool, count, weights, sides, floor);
    length = count;
  }
  return length;
}
