// A cut removes edges from the spanning forest, so its regions are connected.
import { checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import type { Cut, CutOptions, Forest } from '../types.js';
import { orderBy } from './order.js';
import { mostBorders } from './packing.js';
import { Regions } from './regions.js';

interface Ranking {
  /** The size of each edge's smaller side, when the edges are joined from the lightest up. */
  sides: Uint32Array;
  /** The edges in ascending order of weight times side, then of side, then of weight. */
  order: Uint32Array;
}

function rank({ vertexCount, from, to, weights }: Forest, byWeight: Uint32Array): Ranking {
  const regions = new Regions(vertexCount);
  const sides = new Uint32Array(from.length);
  for (const edge of byWeight) {
    sides[edge] = regions.smallerSize(from[edge], to[edge]);
    regions.join(from[edge], to[edge]);
  }
  // Negative weights count from the least finite one.
  const floor = weights.reduce(
    (least, weight) => (Number.isFinite(weight) ? Math.min(least, weight) : least),
    0,
  );
  const worth = weights.map((weight, edge) => (weight - floor) * sides[edge]);
  return { sides, order: orderBy(worth, orderBy(sides, byWeight)) };
}

function cutByWeight(
  { vertexCount, from, to, weights }: Forest,
  byWeight: Uint32Array,
  threshold: number | undefined,
  minSize: number,
): Cut {
  const regions = new Regions(vertexCount);
  for (const edge of byWeight) {
    const isLight = threshold !== undefined && weights[edge] <= threshold;
    if (isLight || regions.smallerSize(from[edge], to[edge]) < minSize) regions.join(from[edge], to[edge]);
  }
  return regions.toCut();
}

function cutIntoRegions(forest: Forest, { sides, order }: Ranking, count: number, minSize: number): Cut {
  const { vertexCount, from, to } = forest;
  const components = vertexCount - from.length;
  if (count < components)
    throw invalidArgument('regions', count, `at least ${components}, the number of connected components`);

  // Whichever of these are removed, no region is too small.
  let borders = order.filter((edge) => sides[edge] >= minSize);
  if (components + borders.length < count) {
    const isBorder = mostBorders(forest, minSize);
    borders = order.filter((edge) => isBorder[edge]);
  }
  if (components + borders.length < count) {
    const most = `${components + borders.length}, the most that the spanning forest has room for`;
    throw invalidArgument('regions', count, `at most ${most} with a least size of ${minSize}`);
  }

  const isRemoved = new Uint8Array(from.length);
  for (const edge of borders.subarray(borders.length - (count - components))) isRemoved[edge] = 1;
  const regions = new Regions(vertexCount);
  for (let edge = 0; edge < from.length; edge++) if (!isRemoved[edge]) regions.join(from[edge], to[edge]);
  return regions.toCut();
}

/** It keeps the edges' orders, so later cuts take one pass. */
export function createCutter(forest: Forest): (options: CutOptions) => Cut {
  const byWeight = orderBy(forest.weights);
  let ranking: Ranking | undefined;
  return (options) => {
    checkOptionNames(options, ['threshold', 'regions', 'minSize']);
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
