// A cut reads its edges' sides from the rounds. These tests hold it to a version that sorts every edge.
import { deepStrictEqual } from 'node:assert';
import {
  GRAPH_PATTERNS,
  generateGraph,
  generateImage,
  IMAGE_PATTERNS,
  WEIGHT_PATTERNS,
} from '@trefoil/segmentation-tree/oracle';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree/reference';
import { loadSegmentationTree } from '@trefoil/segmentation-tree/wasm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test-support/effort.js';
import { mostBorders } from '../dist/cuts/packing.js';
import { PLAIN_HOST } from '../dist/host.js';

const wasm = await loadSegmentationTree();

/** Joins along each edge in turn, if `joins(edge, side)`. */
function joinAlong({ vertexCount, from, to }, edges, joins = () => true) {
  const parents = [...Array(vertexCount).keys()];
  const sizes = parents.map(() => 1);
  const rootOf = (vertex) => (parents[vertex] === vertex ? vertex : rootOf(parents[vertex]));
  const sides = new Uint32Array(from.length);
  for (const edge of edges) {
    const [a, b] = [rootOf(from[edge]), rootOf(to[edge])];
    const [smaller, larger] = sizes[a] < sizes[b] ? [a, b] : [b, a];
    sides[edge] = sizes[smaller];
    if (!joins(edge, sides[edge])) continue;
    sizes[larger] += sizes[smaller];
    parents[smaller] = larger;
  }
  const numbers = new Map();
  const labels = new Uint32Array(vertexCount).map((_, vertex) => {
    const root = rootOf(vertex);
    if (!numbers.has(root)) numbers.set(root, numbers.size);
    return numbers.get(root);
  });
  return { sides, cut: { labels, count: numbers.size } };
}

function plainRanking(forest) {
  const { weights } = forest;
  const byWeight = [...weights.keys()].sort((a, b) => weights[a] - weights[b] || 0);
  const { sides } = joinAlong(forest, byWeight);
  const floor = weights
    .filter((weight) => Number.isFinite(weight) && weight < 0)
    .reduce((least, weight) => Math.min(least, weight), 0);
  const scores = weights.map((weight, edge) => (weight - floor) * sides[edge]);
  const byScore = byWeight.toSorted((a, b) => scores[a] - scores[b] || sides[a] - sides[b]);
  return { byWeight, byScore, sides };
}

/** Gives nothing where there is no such cut. */
function plainCut(forest, { byWeight, byScore, sides }, { threshold, regions, minSize = 1 }) {
  if (regions === undefined)
    return joinAlong(forest, byWeight, (edge, side) => forest.weights[edge] <= threshold || side < minSize)
      .cut;
  const wanted = regions - (forest.vertexCount - byWeight.length);
  let borders = byScore.filter((edge) => sides[edge] >= minSize);
  for (const fixed of [borders, []]) {
    if (borders.length >= wanted) break;
    const most = new Set(mostBorders(PLAIN_HOST, forest, minSize, Uint32Array.from(fixed)));
    borders = byScore.filter((edge) => most.has(edge));
  }
  if (wanted < 0 || borders.length < wanted) return undefined;
  const removed = new Set(borders.slice(borders.length - wanted));
  return joinAlong(forest, byWeight, (edge) => !removed.has(edge)).cut;
}

/** Images and graphs of `least`² to `most`² vertices, with ties, infinities and several components. Each gives two trees. */
function inputs(least, most) {
  const side = fc.integer({ min: least, max: most });
  const common = { width: side, height: side, seed: fc.nat() };
  const images = fc
    .record({
      ...common,
      pattern: fc.constantFrom(...IMAGE_PATTERNS),
      channels: fc.integer({ min: 1, max: 4 }),
      type: fc.constantFrom('u8', 'u16', 'f32'),
      connectivity: fc.constantFrom(4, 8),
    })
    .map(({ connectivity, ...draw }) => {
      const image = generateImage(draw);
      return [segmentImage(image, { connectivity }), wasm.segmentImage(image, { connectivity })];
    });
  const graphs = fc
    .record({
      ...common,
      pattern: fc.constantFrom(...GRAPH_PATTERNS),
      weights: fc.constantFrom(...WEIGHT_PATTERNS),
      density: fc.constantFrom(0.7, 1, 3),
    })
    .map(({ width, height, density, ...draw }) => {
      const vertexCount = width * height;
      const edgeCount = Math.floor(density * vertexCount);
      const graph = generateGraph({ ...draw, vertexCount, edgeCount, type: 'f64' });
      return [segmentGraph(graph), wasm.segmentGraph(graph)];
    });
  return fc.oneof(images, graphs);
}

test.each([
  [1, 14, 120],
  [40, 64, 16],
])(
  'from %i² to %i² vertices, every kind of cut has the labels that sorting all edges gives, whatever was cut before',
  (least, most, count) =>
    fc.assert(
      fc.property(
        inputs(least, most),
        fc.nat(),
        fc.integer({ min: 2, max: 2 + (most * most) / 4 }),
        (trees, pick, minSize) => {
          const { forest, vertexCount } = trees[0];
          const ranking = plainRanking(forest);
          const components = vertexCount - forest.from.length;
          const threshold = forest.weights[pick % forest.weights.length] ?? 0;
          const cuts = [
            { regions: components + 1 },
            { regions: components + (pick % 5) },
            { regions: components + 1 + (pick % 3), minSize },
            { minSize },
            { regions: 1 + (pick % vertexCount) },
            { regions: components + (pick % most), minSize: 2 + (pick % 7) },
            { threshold },
            { threshold, minSize: 2 + (pick % 5) },
          ];
          for (const options of [...cuts.splice(pick % cuts.length), ...cuts]) {
            const right = plainCut(forest, ranking, options);
            for (const tree of trees) {
              if (right) deepStrictEqual(tree.cut(options), right);
              else expect(() => tree.cut(options)).toThrow(/regions is \d+, but must be /);
            }
          }
        },
      ),
      { numRuns: runs(count) },
    ),
);

test('trees that take turns in WASM memory keep their cuts, and so do their results', () => {
  const images = [1, 2].map((seed) =>
    generateImage({ pattern: 'noise', width: 30, height: 20 * seed, channels: 3, type: 'u8', seed }),
  );
  const [trees, rightTrees] = [wasm.segmentImage, segmentImage].map((segment) =>
    images.map((image) => segment(image)),
  );
  const cutsOf = (own) => [0, 1, 0, 0, 1].map((turn, i) => own[turn].cut({ regions: 3 + i }));
  deepStrictEqual(cutsOf(trees), cutsOf(rightTrees));
});

test('a speck inside a first-round segment still becomes a region', () => {
  const image = generateImage({ pattern: 'hills', width: 64, height: 64, channels: 1, type: 'u8', seed: 1 });
  const data = Uint16Array.from(image.data);
  data[1000] = 65535;
  const { labels } = segmentImage({ ...image, data }).cut({ regions: 2 });
  expect([...labels.keys()].filter((pixel) => labels[pixel] === 1)).toEqual([1000]);
});

test('regions made of segments are numbered by their first pixels', () => {
  const tree = segmentImage(
    generateImage({ pattern: 'noise', width: 200, height: 150, channels: 3, type: 'u8', seed: 1 }),
  );
  const ranking = plainRanking(tree.forest);
  for (const regions of [6, 30])
    deepStrictEqual(tree.cut({ regions }), plainCut(tree.forest, ranking, { regions }));
});
