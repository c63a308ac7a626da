import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree';
import * as reference from '@trefoil/segmentation-tree/reference';
import { loadSegmentationTree, WasmRuntime } from '@trefoil/segmentation-tree/wasm';
import { expect, test } from 'vitest';

const graph = { vertexCount: 4, from: [0, 1], to: [1, 2], weights: [1, 2] };
const image = { data: Float32Array.of(1, 2, 3, 4), width: 2, height: 2 };

test.each([
  [{ weights: [1, Number.NaN] }, /weights\[1\] is NaN/],
  [{ weights: [1, '2'] }, /weights\[1\] is "2"/],
  [{ weights: undefined }, /weights is undefined/],
  [{ to: [1, 4] }, /to\[1\] is 4.*below vertexCount, 4/],
  [{ from: Int32Array.of(-1, 0) }, /from\[0\] is -1/],
  [{ from: [0, 0.5] }, /from\[1\] is 0.5/],
  [{ from: undefined }, /from is undefined, but must be an array of integers/],
  [{ from: [0] }, /length of from is 1/],
  [{ vertexCount: 2 ** 28 + 1 }, /vertexCount is 268435457/],
])('a graph with %o is refused', (change, message) =>
  expect(segmentGraph({ ...graph, ...change })).rejects.toThrow(message),
);

test.each([
  [{ data: Float32Array.of(1, 2, Number.NaN, 4) }, {}, /data\[2\], at x = 0 and y = 1, is NaN/],
  [{ data: Float32Array.of(1, -Infinity, 3, 4) }, {}, /data\[1\].* is -Infinity/],
  [{ width: 3 }, {}, /data's length is 4/],
  [{ connectivity: 8 }, {}, /among the options/],
  [{}, { connectivity: 6 }, /connectivity is 6/],
  [{}, { Connectivity: 8 }, /spelled connectivity/],
])('an image with %o and the options %o is refused', (change, options, message) =>
  expect(segmentImage({ ...image, ...change }, options)).rejects.toThrow(message),
);

test.each([
  [{}, /unless regions or minSize is given/],
  [{ threshold: Number.NaN }, /threshold is NaN/],
  [{ threshold: 1, regions: 2 }, /left out if regions is given/],
  [{ regions: 1 }, /at least 2, the number of connected components/],
  [{ regions: 5 }, /from 1 to 4/],
  [{ regions: 3, minSize: 2 }, /at most 2/],
  [{ regions: 2, min_size: 2 }, /min_size.*spelled minSize/],
  [{ regions: 2, scale: 2 }, /scale.*one of threshold/],
  [{ regions: 2, minsize: 2 }, /spelled minSize/],
])('the cut %o is refused', (options, message) =>
  expect(() => reference.segmentGraph(graph).cut(options)).toThrow(message),
);

test('a level must exist, and one pixel has none', () => {
  expect(() => reference.segmentImage(image).labels(2)).toThrow(
    /level is 2, but must be a whole number from 0 to 1/,
  );
  const tree = reference.segmentImage({ data: Uint8Array.of(5), width: 1, height: 1 });
  expect(() => tree.labels(0)).toThrow(/has none/);
  expect([tree.segmentCounts, tree.cut({ regions: 1 })]).toEqual([
    [],
    { labels: Uint32Array.of(0), count: 1 },
  ]);
});

test.each([false, true])('takes pixels in WASM memory, shared: %s, which then grows once', async (shared) => {
  const runtime = new WasmRuntime({ shared });
  const wasm = await loadSegmentationTree(runtime);
  const pixels = runtime.allocate('u8', 40_000);
  pixels.view.fill(9, 20_000);
  const sizes = [0, 1].map(() => {
    expect(wasm.segmentImage({ data: pixels.view, width: 200, height: 200 })).toMatchObject({
      segmentCounts: [1, 2],
      forestWeight: 9,
    });
    return runtime.memory.buffer.byteLength;
  });
  expect(sizes[1]).toBe(sizes[0]);
});
