// A cut removes edges from the spanning forest, so its regions are connected.
import { checkChoice, checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import type { Cut, CutOptions, Forest } from '../types.js';
import { lastOf, orderBy } from './order.js';
import { mostBorders } from './packing.js';
import { Regions } from './regions.js';

const OPTION_NAMES = ['threshold', 'regions', 'minSize'];

interface Ranking {
  /** The size of each edge's smaller side, when the edges are joined from the lightest up. */
  sides: Uint32Array;
  /** By weight times side, then by side, weight and place. */
  compare(a: number, b: number): number;
}

function rank({ vertexCount, from, to, weights }: Forest, byWeight: Uint32Array): Ranking {
  const regions = new Regions(vertexCount);
  const sides = new Uint32Array(from.length);
  for (let i = 0; i < byWeight.length; i++)
    sides[byWeight[i]] = regions.join(from[byWeight[i]], to[byWeight[i]]);
  // Negative weights count from the least finite one.
  const floor = Math.min(0, weights[byWeight.find((edge) => Number.isFinite(weights[edge])) ?? -1] ?? 0);
  const compare = (a: number, b: number): number =>
    (weights[a] - floor) * sides[a] - (weights[b] - floor) * sides[b] ||
    sides[a] - sides[b] ||
    weights[a] - weights[b] ||
    a - b;
  return { sides, compare };
}

function edgesWhere(edgeCount: number, holds: (edge: number) => boolean): Uint32Array {
  const edges = new Uint32Array(edgeCount);
  let count = 0;
  for (let edge = 0; edge < edgeCount; edge++) if (holds(edge)) edges[count++] = edge;
  return edges.subarray(0, count);
}

function cutByWeight(
  { vertexCount, from, to, weights }: Forest,
  byWeight: Uint32Array,
  threshold: number | undefined,
  minSize: number,
): Cut {
  const regions = new Regions(vertexCount);
  for (let i = 0; i < byWeight.length; i++) {
    const edge = byWeight[i];
    if (threshold !== undefined && weights[edge] <= threshold) regions.join(from[edge], to[edge]);
    else regions.join(from[edge], to[edge], minSize);
  }
  return regions.toCut();
}

function cutIntoRegions(forest: Forest, { sides, compare }: Ranking, count: number, minSize: number): Cut {
  const { vertexCount, from, to } = forest;
  const components = vertexCount - from.length;
  if (count < components)
    throw invalidArgument('regions', count, `at least ${components}, the number of connected components`);

  // Whichever of these are removed, no region is too small.
  let borders = edgesWhere(from.length, (edge) => sides[edge] >= minSize);
  // If they are too few, their regions are divided by size alone; and failing that, the whole forest.
  for (const fixed of [borders, []]) {
    if (components + borders.length >= count) break;
    const isBorder = mostBorders(forest, minSize, fixed);
    borders = edgesWhere(from.length, (edge) => isBorder[edge] === 1);
  }
  if (components + borders.length < count) {
    const most = `${components + borders.length}, the most that the spanning forest has room for`;
    throw invalidArgument('regions', count, `at most ${most} with a least size of ${minSize}`);
  }

  const isRemoved = new Uint8Array(from.length);
  for (const edge of lastOf(borders, count - components, compare)) isRemoved[edge] = 1;
  const regions = new Regions(vertexCount);
  for (let edge = 0; edge < from.length; edge++) if (!isRemoved[edge]) regions.join(from[edge], to[edge]);
  return regions.toCut();
}

/** It keeps the edges' orders, so later cuts take linear time. */
export function createCutter(forest: Forest): (options: CutOptions) => Cut {
  const byWeight = orderBy(forest.weights);
  let ranking: Ranking | undefined;
  return (options) => {
    checkOptionNames(options, OPTION_NAMES);
    for (const name of Object.keys(options)) checkChoice("a cut's option", name, OPTION_NAMES);
    const { threshold, regions } = options;
    const minSize = checkInteger('minSize', options.minSize ?? 1, 0, Number.MAX_SAFE_INTEGER);
    if (regions !== undefined) {
      if (threshold !== undefined)
        throw invalidArgument('threshold', threshold, 'left out if regions is given');
      checkInteger('regions', regions, Math.min(1, forest.vertexCount), forest.vertexCount);
      ranking ??= rank(forest, byWeight);
      return cutIntoRegions(forest, ranking, regions, minSize);
    }
    if (
      threshold === undefined
        ? options.minSize === undefined
        : typeof threshold !== 'number' || Number.isNaN(threshold)
    )
      throw invalidArgument('threshold', threshold, 'a number, unless regions or minSize is given');
    return cutByWeight(forest, byWeight, threshold, minSize);
  };
}
