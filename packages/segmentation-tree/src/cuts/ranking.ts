// Scores the edges between the segments after some rounds, without sorting or joining the edges inside them.
import { forestOf } from '../forest.js';
import type { Job } from '../job.js';
import { type Level, lift } from '../levels.js';
import type { Forest } from '../types.js';
import { type Groups, growthOf } from './growth.js';
import { distinctOf, orderBy, placesAmong } from './order.js';
import { Regions } from './regions.js';

export interface Ranking {
  /** Its vertices are the segments. */
  forest: Forest;
  /** The vertices on each edge's smaller side, when all edges are joined from the lightest up. */
  sides: Uint32Array;
  /** Weight times side. */
  scores: Float64Array;
  /** No edge inside a segment scores more. */
  innerScore: number;
}

/** Negative weights count from the least finite one. */
function floorOf(job: Job, edges: Uint32Array): number {
  if (job.kind === 'image') return 0;
  let floor = 0;
  for (let i = 0; i < edges.length; i++) {
    const weight = job.weights[edges[i]];
    if (weight < floor && Number.isFinite(weight)) floor = weight;
  }
  return floor;
}

/** A counting sort: each group's segment and size in turn. `ends`, zero before, gets where each step's pairs end. */
function sortByStep({ segments, sizes }: Groups, places: Uint32Array, ends: Uint32Array): Int32Array {
  const pairs = new Int32Array(2 * places.length);
  for (let i = 0; i < places.length; i++) ends[places[i] + 1] += 2;
  for (let step = 1; step < ends.length; step++) ends[step] += ends[step - 1];
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    const at = ends[place];
    ends[place] = at + 2;
    pairs[at] = segments[i];
    pairs[at + 1] = sizes[i];
  }
  return pairs;
}

/**
 * Adds one step's groups, and gives the most vertices that any segment gains. A tally restarts from `base`, which no
 * earlier one exceeds, so none needs clearing.
 */
function grow(regions: Regions, tallies: Int32Array, pairs: Int32Array, base: number): number {
  let highest = base;
  for (let at = 0; at < pairs.length; at += 2) {
    const segment = pairs[at];
    const size = pairs[at + 1];
    regions.grow(segment, size);
    const tally = Math.max(tallies[segment], base) + size;
    tallies[segment] = tally;
    if (tally > highest) highest = tally;
  }
  return highest - base;
}

/** Ranks the edges of the rounds after `levels`: with no levels, every edge. */
export function rank(job: Job, edges: Forest['edges'], levels: Level[]): Ranking {
  const vertexCount = levels.at(-1)?.count ?? job.vertexCount;
  const forest = { ...forestOf(job, edges.subarray(job.vertexCount - vertexCount)), vertexCount };
  const { from, to, weights } = forest;
  for (const ends of [from, to]) lift(ends, levels);
  const floor = floorOf(job, edges);
  const byWeight = orderBy(weights);
  // Segments start empty, and get all their vertices from groups.
  const regions = new Regions(vertexCount, levels.length > 0 ? 0 : 1);
  const sides = new Uint32Array(from.length);
  const scores = new Float64Array(from.length);
  let joined = 0;
  const joinUpTo = (weight: number): void => {
    for (; joined < from.length && weights[byWeight[joined]] <= weight; joined++) {
      const edge = byWeight[joined];
      sides[edge] = regions.join(from[edge], to[edge]);
      scores[edge] = (weights[edge] - floor) * sides[edge];
    }
  };

  let innerScore = Number.NEGATIVE_INFINITY;
  if (levels.length > 0) {
    const groups = growthOf(job, edges, levels);
    const steps = distinctOf(weights, byWeight, groups.heaviest);
    const ends = new Uint32Array(steps.length + 1);
    const pairs = sortByStep(groups, placesAmong(steps, groups.weights.subarray(0, groups.count)), ends);
    const tallies = new Int32Array(vertexCount);
    let base = 0;
    for (const [step, weight] of steps.entries()) {
      // All that an inner edge attaches arrives at one step, no lighter than the edge. So the gain bounds its side.
      const side = grow(regions, tallies, pairs.subarray(step > 0 ? ends[step - 1] : 0, ends[step]), base);
      base += side;
      if (side > 0) innerScore = Math.max(innerScore, (weight - floor) * side);
      // Among equal weights, the later rounds' edges come last.
      joinUpTo(weight);
    }
  }
  joinUpTo(Number.POSITIVE_INFINITY);
  return { forest, sides, scores, innerScore };
}
