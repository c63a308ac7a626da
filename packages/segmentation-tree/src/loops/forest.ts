// The edges that the rounds chose, and the segments that they join.
import type { Bytes, Doubles, f64, i32, Words } from './portable.js';

/** As in levels.ts. */
const PARENT_BITS = 28;
const PARENT_MASK = (1 << PARENT_BITS) - 1;

/** A code in the top bits of a pixel's parent picks an offset from its first edge. Writes one word more. */
export function unpackEdges(count: i32, parents: Words, directions: i32, offsets: Words, edges: Words): i32 {
  let length = 0;
  for (let pixel = 0; pixel < count; pixel++) {
    const code = parents[pixel] >>> PARENT_BITS;
    edges[length] = pixel * directions + offsets[code];
    length += code > 0 ? 1 : 0;
  }
  return length;
}

/** A chosen edge is no loop, so it never leaves the image. */
export function findPixels(
  count: i32,
  edges: Words,
  wayBits: i32,
  offsets: Words,
  from: Words,
  to: Words,
): void {
  const wayMask = (1 << wayBits) - 1;
  for (let i = 0; i < count; i++) {
    const edge = edges[i];
    from[i] = edge >> wayBits;
    to[i] = (edge >> wayBits) + offsets[edge & wayMask];
  }
}

export function weighBytes(
  count: i32,
  from: Words,
  to: Words,
  data: Bytes,
  channels: i32,
  weights: Doubles,
): void {
  // A loop over the channels, of which there are at most four, is slower.
  const isColour = channels >= 3;
  for (let i = 0; i < count; i++) {
    const a = from[i] * channels;
    const b = to[i] * channels;
    const first = data[a] - data[b];
    let sum = first * first;
    if (isColour) {
      const green = data[a + 1] - data[b + 1];
      const blue = data[a + 2] - data[b + 2];
      sum += green * green + blue * blue;
    }
    if ((channels & 1) === 0) {
      const alpha = data[a + channels - 1] - data[b + channels - 1];
      sum += alpha * alpha;
    }
    weights[i] = Math.sqrt(sum as f64);
  }
}

/** `result` may be `segments`. */
export function lift(count: i32, segments: Words, parents: Words, result: Words): void {
  for (let i = 0; i < count; i++) result[i] = parents[segments[i]] & PARENT_MASK;
}

export function inherit(count: i32, parents: Words, values: Words, result: Words): void {
  for (let i = 0; i < count; i++) result[i] = values[parents[i] & PARENT_MASK];
}

/** For each segment, the edge that it chose, counting from `start`. A root has its parent's, from `outer`. */
export function listChoices(count: i32, parents: Words, start: i32, outer: Words, choices: Words): void {
  for (let segment = 0, edge = start; segment < count; segment++) {
    const word = parents[segment];
    const isRoot = ((word >>> PARENT_BITS) - 1) >> 31;
    choices[segment] = (outer[word & PARENT_MASK] & isRoot) | (edge & ~isRoot);
    edge += 1 + isRoot;
  }
}

/** The value of each listed segment's parent. */
export function findEnclosing(
  count: i32,
  segments: Words,
  parents: Words,
  values: Words,
  result: Words,
): void {
  for (let i = 0; i < count; i++) result[i] = values[parents[segments[i]] & PARENT_MASK];
}
