// A cut removes edges from the spanning forest, so its regions are connected.
import { checkChoice, checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { forestOf } from '../forest.js';
import type { Job } from '../job.js';
import { inherit, type Level, PARENT_MASK } from '../levels.js';
import type { Cut, CutOptions, Forest } from '../types.js';
import { lastOf, orderBy } from './order.js';
import { mostBorders } from './packing.js';
import { type Ranking, rank } from './ranking.js';
import { Regions } from './regions.js';

const OPTION_NAMES = ['threshold', 'regions', 'minSize'];

/** Only speed depends on it. For 40 regions of test.ppm, it leaves the weakest border 8 times the inner edges' bound. */
const SEGMENTS_PER_REGION = 256;

function edgesWhere(edgeCount: number, holds: (edge: number) => boolean): Uint32Array {
  const edges = new Uint32Array(edgeCount);
  let count = 0;
  for (let edge = 0; edge < edgeCount; edge++) if (holds(edge)) edges[count++] = edge;
  return edges.subarray(0, count);
}

/** Gives how many edges it joined. */
function joinLight(regions: Regions, { from, to, weights }: Forest, threshold: number): number {
  let count = 0;
  for (let edge = 0; edge < from.length; edge++) {
    if (weights[edge] > threshold) continue;
    regions.join(from[edge], to[edge]);
    count++;
  }
  return count;
}

function joinSmall(regions: Regions, { from, to }: Forest, edges: Uint32Array, minSize: number): void {
  for (let i = 0; i < edges.length; i++) regions.join(from[edges[i]], to[edges[i]], minSize);
}

/** By score, then by side, weight and place. */
function bestOf(
  { forest: { weights }, sides, scores }: Ranking,
  edges: Uint32Array,
  count: number,
): Uint32Array {
  return lastOf(
    edges,
    count,
    (a, b) => scores[a] - scores[b] || sides[a] - sides[b] || weights[a] - weights[b] || a - b,
  );
}

/** Whichever of these are removed, no region is too small. */
function possibleBorders({ sides }: Ranking, minSize: number): Uint32Array {
  return edgesWhere(sides.length, (edge) => sides[edge] >= minSize);
}

/** Gives none unless they are sure to be the whole forest's. */
function coarseBorders(ranking: Ranking, borderCount: number, minSize: number): Uint32Array | undefined {
  const possible = possibleBorders(ranking, minSize);
  if (possible.length < borderCount) return undefined;
  const borders = bestOf(ranking, possible, borderCount);
  return borders.every((edge) => ranking.scores[edge] > ranking.innerScore) ? borders : undefined;
}

/** The ranking is of every edge. */
function fineBorders(ranking: Ranking, count: number, minSize: number): Uint32Array {
  const { vertexCount, from } = ranking.forest;
  const components = vertexCount - from.length;
  let borders = possibleBorders(ranking, minSize);
  // If they are too few, their regions are divided by size alone; and failing that, the whole forest.
  for (const fixed of [borders, []]) {
    if (components + borders.length >= count) break;
    const isBorder = mostBorders(ranking.forest, minSize, fixed);
    borders = edgesWhere(from.length, (edge) => isBorder[edge] === 1);
  }
  if (components + borders.length < count) {
    const most = `${components + borders.length}, the most that the spanning forest has room for`;
    throw invalidArgument('regions', count, `at most ${most} with a least size of ${minSize}`);
  }
  return bestOf(ranking, borders, count - components);
}

function cutAt({ vertexCount, from, to }: Forest, borders: Uint32Array): Cut {
  const isRemoved = new Uint8Array(from.length);
  for (const edge of borders) isRemoved[edge] = 1;
  const regions = new Regions(vertexCount);
  for (let edge = 0; edge < from.length; edge++) if (!isRemoved[edge]) regions.join(from[edge], to[edge]);
  return regions.toCut();
}

/** Turns a cut of the segments after these rounds into one of the vertices. */
function refine({ labels: coarse, count }: Cut, levels: Level[]): Cut {
  const regions = levels.slice(1).reduceRight(inherit, coarse);
  const { parents } = levels[0];
  const mask = PARENT_MASK;
  const labels = new Uint32Array(parents.length);
  // Segments are not in the order of their first vertices, so the regions need new numbers.
  const numbers = new Int32Array(count).fill(-1);
  for (let vertex = 0, next = 0, last = -1, label = 0; vertex < labels.length; vertex++) {
    const region = regions[parents[vertex] & mask];
    if (region !== last) {
      if (numbers[region] < 0) numbers[region] = next++;
      label = numbers[region];
      last = region;
    }
    labels[vertex] = label;
  }
  return { labels, count };
}

/** It keeps what it has sorted and ranked, for later cuts. */
export function createCutter(
  job: Job,
  levels: Level[],
  edges: Forest['edges'],
): (options: CutOptions) => Cut {
  const { vertexCount } = job;
  const rankings: Ranking[] = [];
  let forest: Forest | undefined;
  let byWeight: Uint32Array | undefined;

  function cutIntoRegions(count: number, minSize: number): Cut {
    const components = vertexCount - edges.length;
    if (count < components)
      throw invalidArgument('regions', count, `at least ${components}, the number of connected components`);
    // The more rounds are taken as given, the less there is to rank, but the likelier that a border lies inside a segment.
    const deepest = levels.filter((level) => level.count >= SEGMENTS_PER_REGION * count).length;
    for (let depth = deepest; depth > 0; depth >>= 1) {
      const inner = levels.slice(0, depth);
      rankings[depth] ??= rank(job, edges, inner);
      const borders = coarseBorders(rankings[depth], count - components, minSize);
      if (borders) return refine(cutAt(rankings[depth].forest, borders), inner);
    }
    rankings[0] ??= rank(job, edges, []);
    return cutAt(rankings[0].forest, fineBorders(rankings[0], count, minSize));
  }

  function cutByWeight(threshold: number | undefined, minSize: number): Cut {
    forest ??= rankings[0]?.forest ?? forestOf(job, edges);
    const regions = new Regions(vertexCount);
    const lightCount = threshold === undefined ? 0 : joinLight(regions, forest, threshold);
    if (minSize > 1) {
      byWeight ??= orderBy(forest.weights);
      joinSmall(regions, forest, byWeight.subarray(lightCount), minSize);
    }
    return regions.toCut();
  }

  return (options) => {
    checkOptionNames(options, OPTION_NAMES);
    for (const name of Object.keys(options)) checkChoice("a cut's option", name, OPTION_NAMES);
    const { threshold, regions } = options;
    const minSize = checkInteger('minSize', options.minSize ?? 1, 0, Number.MAX_SAFE_INTEGER);
    if (regions !== undefined) {
      if (threshold !== undefined)
        throw invalidArgument('threshold', threshold, 'left out if regions is given');
      checkInteger('regions', regions, Math.min(1, vertexCount), vertexCount);
      return cutIntoRegions(regions, minSize);
    }
    if (
      threshold === undefined
        ? options.minSize === undefined
        : typeof threshold !== 'number' || Number.isNaN(threshold)
    )
      throw invalidArgument('threshold', threshold, 'a number, unless regions or minSize is given');
    return cutByWeight(threshold, minSize);
  };
}
