// All that needs the default device's shaders is in this one file, so that they are compiled once.
import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { readNetpbm } from '@trefoil/formats';
import { getDevice, Session } from '@trefoil/runtime-webgpu';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree';
import * as oracle from '@trefoil/segmentation-tree/oracle';
import * as reference from '@trefoil/segmentation-tree/reference';
import { sample } from '@trefoil/segmentation-tree/sample';
import { createSegmentGraphPlan, createSegmentImagePlan } from '@trefoil/segmentation-tree/webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { contentsOf, imagePort } from './trees.js';

const grey = (width, ...samples) => ({
  data: Uint8Array.from(samples),
  width,
  height: samples.length / width,
});
const dataFile = (name) =>
  brotliDecompressSync(readFileSync(join(dataFolder, 'segmentation', `${name}.ppm.br`)));

const KINDS = ['u8', 'u16', 'f32'].flatMap((type) =>
  [1, 2, 3, 4].flatMap((channels) => [4, 8].map((connectivity) => ({ type, channels, connectivity }))),
);
const FEW_KINDS = ['u8 3 4', 'u8 1 4', 'u16 3 8', 'f32 1 4'];

describe.each(backends)('%s', (backend) => {
  const isLean = backend === 'webgpu' && !isThorough;
  const on = { backend };

  test.each(KINDS.filter((kind) => !isLean || FEW_KINDS.includes(Object.values(kind).join(' '))))(
    'meets the contract on $type with $channels channels and $connectivity neighbours',
    (kind) =>
      expectToPass(
        oracle.createImageTreeContract({ ...kind, maxPixels: isThorough ? 20_000 : 3000 }),
        imagePort(on),
        10,
      ),
  );

  test.each(['f64', 'f32', 'i32', 'u32'])('meets the contract on graphs with %s weights', (type) =>
    expectToPass(
      oracle.createGraphTreeContract({ type, maxVertices: isThorough ? 20_000 : 2000 }),
      async (graph) => {
        const tree = await segmentGraph(graph, on);
        deepStrictEqual(contentsOf(tree), contentsOf(reference.segmentGraph(graph)));
        return tree;
      },
      isLean ? 10 : 40,
    ),
  );

  test('gives levels from which a coarse cut is that of the reference', async () => {
    const image = oracle.generateImage({
      pattern: 'hills',
      width: 160,
      height: 120,
      channels: 3,
      type: 'u8',
      seed: 1,
    });
    const [tree, right] = [await segmentImage(image, on), reference.segmentImage(image)];
    for (const regions of [2, 12]) deepStrictEqual(tree.cut({ regions }), right.cut({ regions }));
  });

  test('takes a weight of 0 for an edge, and breaks a ring of ties', async () => {
    expect(await segmentImage(grey(3, 7, 7, 9), on)).toMatchObject({ segmentCounts: [1], forestWeight: 2 });
    const { forest } = await segmentImage(grey(2, 0, 9, 9, 0), on);
    expect([[...forest.from], [...forest.to], [...forest.weights]]).toEqual([
      [0, 0, 1],
      [1, 2, 3],
      [9, 9, 9],
    ]);
  });

  test('numbers whole components among the rest, and takes the first of parallel edges', async () => {
    const graph = {
      vertexCount: 8,
      from: [0, 1, 3, 6, 4, 3, 4, 5],
      to: [0, 2, 4, 7, 6, 4, 6, 5],
      weights: [-9, 5, 0, -1, 7, -0, 7, 1],
    };
    const tree = await segmentGraph(graph, on);
    expect([tree.segmentCounts, tree.forestWeight, [...tree.forest.edges]]).toEqual([
      [4, 5],
      11,
      [1, 2, 3, 4],
    ]);
    expect([0, 1].map((level) => [...tree.labels(level)])).toEqual([
      [0, 1, 1, 2, 2, 3, 2, 2],
      [0, 1, 1, 2, 2, 3, 4, 4],
    ]);
    expect([...tree.parents(0)]).toEqual([0, 1, 2, 3, 2]);
  });

  test('keeps nothing of its input, and takes a view', async () => {
    const data = Buffer.from([1, 10, 11, 50, 52]).subarray(1);
    const tree = await segmentImage({ data, width: 4, height: 1 }, on);
    data.fill(0);
    expect([...tree.forest.weights]).toEqual([1, 2, 39]);
  });

  test('gives whole-numbered floats the tree of their integers', async () => {
    const image = oracle.generateImage({
      pattern: 'hills',
      width: 40,
      height: 30,
      channels: 1,
      type: 'u8',
      seed: 1,
    });
    deepStrictEqual(
      contentsOf(await segmentImage({ ...image, data: Float32Array.from(image.data) }, on)),
      contentsOf(reference.segmentImage(image)),
    );
  });
});

describe.skipIf(!hasData)("on the CUDA sample's image", () => {
  const program = hasData && sample.prepare({ file: readNetpbm(dataFile('test')) });

  test.each(backends)('%s gives its ten levels, and its two pictures byte for byte', async (backend) => {
    const { passed, result, files } = await program.run(backend);
    expect([passed, result.segmentCounts]).toEqual([
      true,
      [1, 3, 7, 34, 150, 748, 3469, 16693, 79482, 338341],
    ]);
    expect(result.hashes).toEqual([
      'f824c1a8a1128713',
      '25b5e7c72df1bf71',
      '4472d8771397cacb',
      '486e7c70e1f1adfa',
      '6b92959bf4106653',
      '6fd0f5fc6a2fcd9f',
      '733fec22aa543cbb',
      '8541be468c148632',
      '1f52676836eb784c',
      'd9ceb8e07cead9b3',
    ]);
    const written = Object.fromEntries(Array.from(files(), ({ name, bytes }) => [name, bytes]));
    for (const level of ['00', '09'])
      expect(dataFile(`ref_${level}`).equals(written[`level_${level}.ppm`])).toBe(true);
  });
});

/** The outputs start as rubbish, and the plan runs on `earlier` first, for state that is left from it. */
function runPlan(device, plan, earlier, inputs) {
  return Session.run(device, async (session) => {
    const buffers = {};
    for (const [name, bytes] of Object.entries(plan.bytes)) {
      buffers[name] = session.buffer(name, bytes);
      await session.upload(buffers[name], new Uint32Array(bytes / 4).fill(0x80000001));
    }
    for (const arrays of [earlier, inputs]) {
      for (const [name, array] of Object.entries(arrays))
        await session.upload(buffers[name], new Uint8Array(array.buffer), { type: 'u8' });
      session.submit('plan', (encoder) => plan.encode(encoder, buffers));
    }
    const outputs = {};
    for (const name of ['summary', 'parents', 'chosen'])
      outputs[name] = await session.read(buffers[name], plan.bytes[name]);
    plan.destroy();
    return outputs;
  });
}

describe.skipIf(!hasWebgpu)('a plan', () => {
  test('for an image meets the contract for ports', async () => {
    const device = await getDevice();
    const port = async ({ pixels, width, height }) => {
      const plan = await createSegmentImagePlan(device, { type: 'u8', width, height, channels: 3 });
      const tree = plan.decode(
        await runPlan(device, plan, { image: pixels.map((_, i) => i * i) }, { image: pixels }),
        pixels,
      );
      return { labels: Uint32Array.from(tree.segmentCounts.flatMap((_, level) => [...tree.labels(level)])) };
    };
    await expectToPass(oracle.createSegmentContract({ maxPixels: 3000, tieRule: 'sample' }), port, 10);
  });

  test('for floats counts in the steps of `largest`, and refuses what is beyond it', async () => {
    const device = await getDevice();
    const layout = { type: 'f32', width: 3, height: 1 };
    await expect(createSegmentImagePlan(device, layout)).rejects.toThrow(/largest is undefined/);
    const plan = await createSegmentImagePlan(device, { ...layout, largest: 2 ** 23 });
    const image = Float32Array.of(-1.9, 0.9, 5.5);
    const outputs = await runPlan(device, plan, {}, { image });
    expect([...plan.decode(outputs, image).forest.weights]).toEqual([1, 5]);
    expect(() => plan.decode(outputs, image.with(1, 2 ** 24))).toThrow(/data\[1\] is 16777216/);
    expect(() => plan.encode(device.createCommandEncoder(), {})).toThrow(/destroyed/);
  });

  test.each([
    [{}, undefined],
    [{ to: Uint32Array.of(1, 2, 4) }, /edge 2 must/],
    [{ weights: Float64Array.of(1, Number.NaN, Number.NaN) }, /edge 1 must/],
  ])('for a graph finds the first bad edge of %o', async (change, message) => {
    const device = await getDevice();
    const arrays = {
      from: Uint32Array.of(0, 1, 2),
      to: Uint32Array.of(1, 2, 3),
      weights: Float64Array.of(1, Infinity, 2),
    };
    const graph = { vertexCount: 4, ...arrays };
    const plan = await createSegmentGraphPlan(device, { vertexCount: 4, edgeCount: 3, type: 'f64' });
    const outputs = await runPlan(
      device,
      plan,
      { ...arrays, from: Uint32Array.of(9, 0, 0) },
      { ...arrays, ...change },
    );
    expect(() => plan.decode({ summary: new ArrayBuffer(plan.bytes.summary) }, graph)).toThrow(
      /submit its work/,
    );
    if (!message)
      expect(() => plan.decode(outputs, { ...graph, weights: Int32Array.of(1, 2, 3) })).toThrow(
        /f64 weights/,
      );
    if (message) expect(() => plan.decode(outputs, graph)).toThrow(message);
    else deepStrictEqual(contentsOf(plan.decode(outputs, graph)), contentsOf(reference.segmentGraph(graph)));
  });
});
