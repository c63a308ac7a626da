import {
  GRAPH_PATTERNS,
  generateGraph,
  generateImage,
  WEIGHT_PATTERNS,
} from '@trefoil/segmentation-tree/oracle';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree/reference';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test-support/effort.js';

const listOf = ({ from, to, weights }) =>
  Array.from(weights, (weight, i) => ({ a: from[i], b: to[i], weight }));
const lightestFirst = (x, y) => x.weight - y.weight || 0;

/** The components of these edges, by relabelling, numbered by their first vertices. */
function labelsOf(vertexCount, edges) {
  let labels = [...Array(vertexCount).keys()];
  for (const { a, b } of edges) labels = labels.map((label, _, old) => (label === old[a] ? old[b] : label));
  const firsts = [...new Set(labels)];
  return labels.map((label) => firsts.indexOf(label));
}

const sizeAt = (labels, vertex) => labels.filter((label) => label === labels[vertex]).length;
const smallerSide = (labels, { a, b }) => Math.min(sizeAt(labels, a), sizeAt(labels, b));
const countOf = (labels) => new Set(labels).size;
const plain = ({ labels, count }) => ({ labels: [...labels], count });
const cutAlong = (vertexCount, edges) => {
  const labels = labelsOf(vertexCount, edges);
  return { labels, count: countOf(labels) };
};

const graphs = (most) =>
  fc
    .record({
      pattern: fc.constantFrom(...GRAPH_PATTERNS),
      weights: fc.constantFrom(...WEIGHT_PATTERNS),
      vertexCount: fc.integer({ min: 1, max: most }),
      edgeCount: fc.integer({ min: 0, max: 3 * most }),
      seed: fc.nat(),
    })
    .map((draw) => generateGraph({ ...draw, type: 'f64' }));
const forAll = (...parts) => fc.assert(fc.property(...parts), { numRuns: runs(150) });

test("a threshold joins along the whole graph's light edges, and then small regions along their lightest", () =>
  forAll(graphs(30), fc.nat(), fc.integer({ min: 1, max: 6 }), (graph, pick, minSize) => {
    const { vertexCount, weights } = graph;
    const tree = segmentGraph(graph);
    const threshold = weights[pick % weights.length] ?? 0;
    const joined = listOf(graph).filter(({ weight }) => weight <= threshold);
    expect(plain(tree.cut({ threshold }))).toEqual(cutAlong(vertexCount, joined));
    for (const edge of listOf(tree.forest).sort(lightestFirst))
      if (smallerSide(labelsOf(vertexCount, joined), edge) < minSize) joined.push(edge);
    expect(plain(tree.cut({ threshold, minSize }))).toEqual(cutAlong(vertexCount, joined));
  }));

test('K regions keep apart the edges of most weight times area', () =>
  forAll(graphs(24), (graph) => {
    const { vertexCount } = graph;
    const tree = segmentGraph(graph);
    const edges = listOf(tree.forest).sort(lightestFirst);
    const floor = Math.min(0, ...tree.forest.weights.filter(Number.isFinite));
    const ranked = edges
      .map((edge, i) => ({ ...edge, side: smallerSide(labelsOf(vertexCount, edges.slice(0, i)), edge) }))
      .sort((x, y) => (x.weight - floor) * x.side - (y.weight - floor) * y.side || x.side - y.side);
    for (let regions = vertexCount - edges.length; regions <= vertexCount; regions++)
      expect(plain(tree.cut({ regions }))).toEqual(
        cutAlong(vertexCount, ranked.slice(0, vertexCount - regions)),
      );
  }));

test('K regions of a least size are found whenever any cut of the forest has them', () =>
  forAll(graphs(10), fc.integer({ min: 2, max: 4 }), (graph, minSize) => {
    const { vertexCount } = graph;
    const tree = segmentGraph(graph);
    const edges = listOf(tree.forest);
    const whole = labelsOf(vertexCount, edges);
    const allowed = Array.from({ length: 2 ** edges.length }, (_, bits) =>
      cutAlong(
        vertexCount,
        edges.filter((_, i) => (bits >> i) & 1),
      ),
    ).filter(({ labels }) =>
      labels.every((_, v) => sizeAt(labels, v) >= Math.min(minSize, sizeAt(whole, v))),
    );
    for (let regions = 1; regions <= vertexCount; regions++) {
      const right = allowed.filter(({ count }) => count === regions);
      if (right.length > 0) expect(right).toContainEqual(plain(tree.cut({ regions, minSize })));
      else
        expect(() => tree.cut({ regions, minSize })).toThrow(/regions is \d+, but must be at (least|most)/);
    }
  }));

test('four regions are the quadrants of a noisy picture, and not its brighter specks', () => {
  const image = generateImage({
    pattern: 'speckle',
    width: 60,
    height: 40,
    channels: 1,
    type: 'u8',
    seed: 1,
  });
  const quadrantOf = (pixel) => Number(pixel % 60 >= 30) + 2 * Number(pixel >= 1200);
  const data = image.data.map((noise, pixel) =>
    pixel % 247 === 70 ? 255 : 30 * quadrantOf(pixel) + (noise >> 6),
  );
  const { labels } = segmentImage({ ...image, data }).cut({ regions: 4 });
  expect([...labels]).toEqual(Array.from(data, (_, pixel) => quadrantOf(pixel)));
});

test('a least size that forces further borders keeps the real one', () => {
  const tree = segmentImage({ data: new Uint8Array(11).fill(255, 4), width: 11, height: 1 });
  expect([...tree.cut({ regions: 3, minSize: 3 }).labels]).toEqual([0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2]);
});

test("sorting the forest's weights changes no cut", () => {
  const tree = segmentGraph({ vertexCount: 4, from: [0, 1, 2], to: [1, 2, 3], weights: [5, 1, 3] });
  tree.forest.weights.sort();
  expect([...tree.cut({ threshold: 2 }).labels]).toEqual([0, 1, 1, 2]);
});
