// The host's side of what the rounds write.
import { copyInto, refusal } from '@trefoil/core/internal';
import { LATER } from '../edges.js';
import type { Host } from '../host.js';
import { type ImageShape, MAX_VERTICES, type Shape } from '../job.js';
import { CHOOSER_MARK, type Level, type Rounds } from '../levels.js';

export const MAX_ROUNDS: number = Math.log2(MAX_VERTICES);
export const EDGE_SHIFT: number = Math.log2(MAX_VERTICES);
export const SUMMARY_BYTES: number = 4 * (4 + MAX_ROUNDS);

/** In a graph's parents: the top bit marks a root, and all ones a segment that had no neighbour. */
export const ROOT_MARK: number = 2 ** 31;
const NONE = 2 ** 32 - 1;

export interface Summary {
  /** The roots of each round, from the first. */
  counts: number[];
  /** The words in use of the other two outputs. */
  parentCount: number;
  chosenCount: number;
}

export function decodeSummary({ vertexCount }: Shape, words: Uint32Array): Summary {
  const [hasRun, levelCount, chosenCount, badEdge] = words;
  if (hasRun !== 1) throw refusal('summary is not what the plan writes; submit its work before reading back');
  if (badEdge !== NONE)
    throw refusal(
      `edge ${badEdge} must have ends below vertexCount, ${vertexCount}, and a weight that is not NaN`,
    );
  const counts = [...words.subarray(4, 4 + levelCount)];
  const parentCount = [vertexCount, ...counts]
    .slice(0, levelCount)
    .reduce((total, count) => total + count, 0);
  return { counts, parentCount, chosenCount };
}

/** Whole components leave the device's rounds, which keeps the parents under twice the vertices. This puts them back. */
function withWholeComponents(levels: readonly Level[]): Level[] {
  // Each segment's number on the device, if it is still there.
  let places: Uint32Array | undefined;
  return levels.map((level) => {
    const words = places?.map((place) => (place === NONE ? NONE : level.parents[place])) ?? level.parents;
    const kept = words.filter((word) => word >= ROOT_MARK);
    places = kept.map((word) => (word === NONE ? NONE : word - ROOT_MARK));
    const numbers = new Uint32Array(level.count);
    for (const [number, place] of places.entries()) if (place !== NONE) numbers[place] = number;
    let count = 0;
    const parents = words.map((word) =>
      word >= ROOT_MARK ? count++ : numbers[word - CHOOSER_MARK] + CHOOSER_MARK,
    );
    return { parents, count };
  });
}

/** An image's first edges come in the top bits of its pixels' parents, which spares a third of the read-back. */
function withFirstEdges(
  host: Host,
  { vertexCount, width, directions }: ImageShape,
  [first]: Level[],
  later: Uint32Array,
): Uint32Array<ArrayBuffer> {
  // From a pixel's first edge to the one of each code: its own, then its earlier neighbours'.
  const ways = LATER[directions];
  const offsets = Uint32Array.of(
    0,
    ...ways.keys(),
    ...ways.map(([dx, dy], way) => way - (dy * width + dx) * directions),
  );
  const edges = host.words(vertexCount);
  const count = first
    ? host.loops.unpackEdges(vertexCount, first.parents, directions, host.store(offsets), edges)
    : 0;
  copyInto(edges, later, count);
  return edges.subarray(0, count + later.length);
}

export function decodeRounds(
  shape: Shape,
  { counts }: Summary,
  parents: Uint32Array,
  chosen: Uint32Array<ArrayBuffer>,
): Rounds {
  let end = 0;
  const levels = counts.map((count, round) => {
    const start = end;
    end += counts[round - 1] ?? shape.vertexCount;
    return { parents: parents.subarray(start, end), count };
  });
  return shape.kind === 'graph'
    ? { levels: withWholeComponents(levels), chosen: (host) => host.store(chosen) }
    : { levels, chosen: (host, own) => withFirstEdges(host, shape, own, chosen) };
}
