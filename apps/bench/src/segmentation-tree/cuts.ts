// The manual's rules for cuts, by full sorts, to check those that are timed.
import { isDeepStrictEqual } from 'node:util';
import type { Failure } from '@trefoil/oracle';
import type { Cut, CutOptions, Forest } from '@trefoil/segmentation-tree';

export const FEW_REGIONS = { regions: 40 } as const;

/** Joins along each edge in turn, if `joins`. A side is the smaller region at an edge. */
function joinAlong(
  { vertexCount, from, to }: Forest,
  edges: number[],
  joins: (edge: number, side: number) => boolean = () => true,
): { sides: Uint32Array; cut: Cut } {
  const parents = new Uint32Array(vertexCount).map((_, vertex) => vertex);
  const sizes = new Uint32Array(vertexCount).fill(1);
  const sides = new Uint32Array(from.length);
  const rootOf = (vertex: number): number => (parents[vertex] === vertex ? vertex : rootOf(parents[vertex]));
  for (const edge of edges) {
    const [a, b] = [rootOf(from[edge]), rootOf(to[edge])];
    const smaller = sizes[a] < sizes[b] ? a : b;
    sides[edge] = sizes[smaller];
    if (!joins(edge, sides[edge])) continue;
    parents[smaller] = a + b - smaller;
    sizes[parents[smaller]] += sides[edge];
  }
  let count = 0;
  const numbers = new Int32Array(vertexCount).fill(-1);
  const labels = parents.map(rootOf).map((root) => {
    if (numbers[root] < 0) numbers[root] = count++;
    return numbers[root];
  });
  return { sides, cut: { labels, count } };
}

/** For a connected forest with no negative weight, and `regions` without `minSize`. */
export function createCutJudges(forest: Forest): (options: CutOptions) => (cut: Cut) => Failure[] {
  const { vertexCount, weights } = forest;
  const byWeight = [...weights.keys()].sort((a, b) => weights[a] - weights[b]);
  const { sides } = joinAlong(forest, byWeight);
  const byScore = byWeight.toSorted(
    (a, b) => weights[a] * sides[a] - weights[b] * sides[b] || sides[a] - sides[b],
  );
  return ({ regions, threshold = -1, minSize = 1 }) => {
    const { cut: right } = regions
      ? joinAlong(forest, byScore.slice(0, vertexCount - regions))
      : joinAlong(forest, byWeight, (edge, side) => weights[edge] <= threshold || side < minSize);
    return (cut) => (isDeepStrictEqual(cut, right) ? [] : [{ message: 'its cut differs' }]);
  };
}

/** Where sorting takes too long: a connected forest falls into that many regions, numbered by their first vertices. */
export function judgeRegions({ from, to }: Forest, { labels, count }: Cut, regions: number): Failure[] {
  const parts = from.reduce((sum, vertex, edge) => sum + Number(labels[vertex] !== labels[to[edge]]), 1);
  const numbered = labels.reduce((next, label) => (label > next ? Number.NaN : Math.max(next, label + 1)), 0);
  return [count, parts, numbered].every((own) => own === regions)
    ? []
    : [{ message: `it has ${parts} parts, ${numbered} labels in order and a count of ${count}` }];
}
