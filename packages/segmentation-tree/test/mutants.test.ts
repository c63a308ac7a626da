// The judges are tested too: they must refuse each of these mistakes, and accept correct ports.
import { check, describeReport } from '@trefoil/oracle';
import {
  createSegmentContract,
  judgeForest,
  judgeLabels,
  trueGraph,
  trueImageGraph,
} from '@trefoil/segmentation-tree/oracle';
import { segmentGraph } from '@trefoil/segmentation-tree/reference';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectToPass } from '../../../test-support/contracts.js';

const contract = createSegmentContract({ maxPixels: 400 });

/** Borůvka with a place for each mistake. Ties go by the edges' order, and a segment's number is odd. */
const port =
  ({ connectivity = 4, keyOf = (key) => key, prefersLast = false, edit = (levels) => levels } = {}) =>
  ({ pixels, width, height }) => {
    const { vertexCount, from, to, keys } = trueImageGraph({ data: pixels, width, height }, connectivity);
    const order = [...keys.keys()].sort(
      (a, b) => keyOf(keys[a]) - keyOf(keys[b]) || (prefersLast ? b - a : a - b),
    );
    const levels = [];
    let labels = Array.from({ length: vertexCount }, (_, vertex) => 2 * vertex + 1);
    while (new Set(labels).size > 1) {
      const picks = new Map();
      for (const edge of order.filter((own) => labels[from[own]] !== labels[to[own]]).reverse())
        picks.set(labels[from[edge]], edge).set(labels[to[edge]], edge);
      for (const edge of picks.values())
        labels = labels.map((label, _, old) => (label === old[from[edge]] ? old[to[edge]] : label));
      levels.unshift(labels);
    }
    return { labels: Uint32Array.from(edit(levels).flat()) };
  };

test.each([{}, { prefersLast: true }])('another tie rule and numbering, %o, passes', (options) =>
  expectToPass(contract, port(options), 25),
);

test.each([
  ['has 8 neighbours', port({ connectivity: 8 })],
  ['rounds its distances', port({ keyOf: (key) => Math.round(Math.sqrt(key)) })],
  ['keeps 16 bits of a weight', port({ keyOf: (key) => key % 65536 })],
  ['takes 0 for no edge', port({ keyOf: (key) => key || 1e9 })],
  ['lists the finest level first', port({ edit: (levels) => levels.reverse() })],
  ['stops a round early', port({ edit: (levels) => (levels.length > 1 ? levels.slice(1) : levels) })],
  ['merges two rounds into one', port({ edit: (levels) => levels.filter((_, level) => level !== 1) })],
  ['repeats its last level', port({ edit: (levels) => [...levels.slice(0, 1), ...levels] })],
  ['gives the wrong type', (input) => ({ labels: Float32Array.from(port()(input).labels) })],
])('a port that %s fails', async (_, wrong) => {
  const report = await check(contract, wrong, { seed: 1, runs: 40 });
  expect(report.verdict).toBe('fail');
  expect(describeReport(report)).not.toContain('the port threw');
});

test('a first round passes just if some choice of lightest edges gives it', () => {
  const vertices = [0, 1, 2, 3, 4];
  const product = (lists) =>
    lists.reduce((all, list) => all.flatMap((start) => list.map((item) => [...start, item])), [[]]);
  const canonical = (labels) => String(labels.map((label) => labels.indexOf(label)));
  const partitions = product(vertices.map((vertex) => vertices.slice(0, vertex + 1))).filter(
    (labels) => canonical(labels) === String(labels),
  );
  const edge = fc.tuple(fc.nat(4), fc.nat(4), fc.nat(2));
  const property = fc.property(fc.array(edge, { minLength: 3, maxLength: 8 }), (edges) => {
    const ways = [...edges, ...edges.map(([a, b, weight]) => [b, a, weight])].filter(([a, b]) => a !== b);
    const choices = vertices.map((vertex) => {
      const own = ways.filter(([a]) => a === vertex);
      return own.length === 0
        ? [vertex]
        : own.filter((way) => own.every((other) => way[2] <= other[2])).map(([, b]) => b);
    });
    const join = (labels, next, vertex) =>
      labels.map((label) => (label === labels[vertex] ? labels[next] : label));
    const possible = new Set(product(choices).map((picks) => canonical(picks.reduce(join, vertices))));
    const [from, to, weights] = [0, 1, 2].map((part) => edges.map((own) => own[part]));
    for (const labels of ways.length > 0 ? partitions : []) {
      const [failure] = judgeLabels(
        trueGraph({ vertexCount: 5, from, to, weights }),
        Uint32Array.from(labels),
      );
      expect(!failure?.message.startsWith('in round 1')).toBe(possible.has(String(labels)));
    }
  });
  fc.assert(property);
});

test.each([
  [[0, 0, 1, 1, 1], /is not joined to the least neighbour/],
  [[0, 0, 0, 2, 2], /have gaps/],
  [[1, 1, 1, 0, 0], /is root 0, but is numbered 1/],
])("the first round %j is valid, but not the sample's", (first, message) => {
  const graph = trueGraph({ vertexCount: 5, from: [0, 1, 2, 3], to: [1, 2, 3, 4], weights: [1, 2, 2, 1] });
  const labels = Uint32Array.of(0, 0, 0, 0, 0, ...first);
  expect(judgeLabels(graph, labels)).toEqual([]);
  expect(judgeLabels(graph, labels, 'sample')[0].message).toMatch(message);
});

test.each([
  [{ to: [1, 2, 0], from: [0, 1, 2], weights: [1, 2, 3] }, 6, /on a cycle/],
  [{ from: [0, 1, 0] }, 7, /not in the graph/],
  [{ weights: [1, 2, 3] }, 6, /not in the graph/],
  [{ from: [0, 0, 2], weights: [1, 3, 4] }, 8, /a weight of 3 where a minimum one has 2/],
  [{ from: [0, 1], to: [1, 2], weights: [1, 2] }, 3, /has 2 edges, but must have 3/],
  [{}, 7.0000001, /forestWeight is/],
])('a forest with %o is refused', (change, weight, message) => {
  const graph = { vertexCount: 4, from: [0, 1, 0, 2], to: [1, 2, 2, 3], weights: [1, 2, 3, 4] };
  const forest = { ...segmentGraph(graph).forest, ...change };
  expect(
    judgeForest(trueGraph(graph), { ...forest, weights: Float64Array.from(forest.weights) }, weight)[0]
      .message,
  ).toMatch(message);
});
