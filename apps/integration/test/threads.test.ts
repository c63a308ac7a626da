import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import * as atomics from '@trefoil/aggregated-atomics';
import { loadAggregatedAtomics } from '@trefoil/aggregated-atomics/wasm';
import { createSolver, solve, spmv } from '@trefoil/conjugate-gradient';
import { generateMatrix, MATRIX_SHAPES, poissonMatrix } from '@trefoil/conjugate-gradient/oracle';
import { loadConjugateGradient } from '@trefoil/conjugate-gradient/wasm';
import { convolve, gaussianBlur } from '@trefoil/convolution';
import { loadConvolution } from '@trefoil/convolution/wasm';
import { createRand } from '@trefoil/core';
import { assumeCores } from '@trefoil/core/internal';
import * as reduction from '@trefoil/reduction';
import { loadReduction } from '@trefoil/reduction/wasm';
import { getSharedRuntime, getWasmRuntime, WasmRuntime } from '@trefoil/runtime-wasm';
import { workerCount } from '@trefoil/runtime-wasm/internal';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree';
import { describe, expect, test } from 'vitest';

assumeCores(7);
const runtime = getSharedRuntime();
const oneCall = { ...reduction };
const rand = createRand(5);
const filled = (Class, length, draw) => new Class(length).map(draw);
const uneven = () => (rand() / 2 ** 30 - 1) * 2 ** (rand() % 40);

/** Arrays as hashes of their bytes, which compare and print quickly. */
function fingerprint(value) {
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return `${value.constructor.name} ${value.length} ${hash('sha1', bytes)}`;
  }
  if (typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, own]) => [name, fingerprint(own)]));
}

/** The other tests hold one thread to the contracts. */
async function expectSameOnAnyTeam(run) {
  const results = [];
  for (const workers of [1, 2, 7]) results.push(fingerprint(await run({ backend: 'wasm', workers })));
  expect(results.slice(1)).toEqual([results[0], results[0]]);
  return results[0];
}

function resident(type, values) {
  const array = runtime.allocate(type, values.length);
  array.view.set(values);
  return array;
}

test('the pool starts only for work that is worth it, and grows to what is asked', async () => {
  const image = { data: new Float32Array(2 ** 20), width: 1024, height: 1024 };
  await reduction.sum(new Float32Array(100_000), { backend: 'wasm' });
  await gaussianBlur(image, { sigma: 2, backend: 'wasm', workers: 1 });
  (await loadConvolution()).gaussianBlur(image, { sigma: 2, workers: 7 });
  expect([workerCount(), getWasmRuntime().shared]).toEqual([0, false]);
  await gaussianBlur(image, { sigma: 2, backend: 'wasm', workers: 3 });
  expect(workerCount()).toBe(2);
  await gaussianBlur(image, { sigma: 2, backend: 'wasm', workers: 100 });
  expect(workerCount()).toBe(6);
});

describe('the bits do not depend on the threads', () => {
  const count = 2 ** 22 + 4099;

  test.each([
    ['f32', Float32Array],
    ['f64', Float64Array],
    ['i32', Int32Array],
  ])('reductions of %s', async (type, Class) => {
    const wasm = await loadReduction(runtime);
    const values = filled(Class, count, uneven);
    values.fill(values[0], count - 9000, count - 8000);
    if (type !== 'i32') values[count - 5] = Number.NaN;
    const array = resident(type, values);
    for (const [name, own] of [['sum'], ['mean', { exact: true }], ['argmax'], ['min'], ['variance']]) {
      const options = { ...own, skipNaN: true };
      const result = await expectSameOnAnyTeam((on) => wasm[name](array, { ...on, ...options }));
      expect(await oneCall[name](values, { ...options, backend: 'wasm', workers: 5 })).toBe(result);
    }
    await expectSameOnAnyTeam((on) => wasm.dot(array, array, { ...on, skipNaN: true }));
    array.free();
  });

  test.each([
    ['i32', Int32Array],
    ['f64', Float64Array],
  ])('filters and buckets of %s', async (type, Class) => {
    const wasm = await loadAggregatedAtomics(runtime);
    const length = count >> 2;
    const [values, keys] = [filled(Class, length, uneven), filled(Uint32Array, length, () => rand() % 300)];
    const [array, mask, into] = [
      resident(type, values),
      resident('u32', keys),
      runtime.allocate(type, length),
    ];
    const kept = await expectSameOnAnyTeam((on) => wasm.filter(array, { gt: 0 }, on));
    expect(kept).toBe(fingerprint(values.filter((value) => value > 0)));
    expect(await expectSameOnAnyTeam((on) => wasm.filter(array, { gt: 0 }, { ...on, into }))).toBe(kept);
    await expectSameOnAnyTeam((on) => wasm.filter(array, { ne: 0, mask }, { ...on, indices: true }));
    for (const own of [keys, mask.view]) {
      await expectSameOnAnyTeam((on) => atomics.bucketCounts(own, 300, on));
      await expectSameOnAnyTeam((on) => atomics.bucketize(own, 300, on));
      await expectSameOnAnyTeam((on) => atomics.bucketMin(own, values, 301, on));
    }
    await expectSameOnAnyTeam((on) => atomics.histogram(values, { ...on, bins: 3000, range: [-1e6, 1e6] }));
    keys[700_001] = keys[900_000] = 300;
    await expect(atomics.bucketCounts(keys, 300, { workers: 7 })).rejects.toThrow('keys[700001] is 300');
    for (const own of [array, mask, into]) own.free();
  });

  test.each([
    ['f32', Float32Array, 1700, 301, 1, 2],
    ['u8', Uint8Array, 700, 190, 4, 3],
    ['u8', Uint8Array, 1500, 40, 3, 20],
    ['u16', Uint16Array, 3, 30_000, 2, 9],
    ['f32', Float32Array, 200_000, 1, 1, 2],
  ])('a blur of %s, %# ', async (type, Class, width, height, channels, sigma) => {
    const wasm = await loadConvolution(runtime);
    const data = filled(Class, width * height * channels, uneven);
    const image = { data, width, height, channels, alpha: channels % 2 === 0 };
    const [array, result] = [resident(type, data), runtime.allocate(type, data.length)];
    for (const border of ['constant', 'wrap']) {
      const blurred = await expectSameOnAnyTeam((on) => gaussianBlur(image, { ...on, sigma, border }));
      wasm.gaussianBlur({ ...image, data: array }, { sigma, border, workers: 6 }, result);
      expect(fingerprint(result.view)).toBe(blurred.data);
    }
    for (const own of [array, result]) own.free();
  });

  test('a convolution whose folded taps overflow in one tile', async () => {
    const data = filled(Float32Array, 900 * 900, uneven).fill(3e38, 800_000, 800_009);
    const kernelX = [0.25, 0.1, 0.25];
    await expectSameOnAnyTeam((on) => convolve({ data, width: 900, height: 900 }, { ...on, kernelX }));
    const result = await convolve(
      { data, width: 900, height: 900 },
      { kernelX, backend: 'wasm', workers: 7 },
    );
    expect(result.data.every(Number.isFinite)).toBe(true);
  });

  test.each(MATRIX_SHAPES)('a solve on a %s matrix', async (shape) => {
    const matrix = generateMatrix({ shape, size: 40_003, condition: 100, seed: 3 });
    const b = filled(Float64Array, matrix.rowCount, () => rand() / 2 ** 30);
    await expectSameOnAnyTeam((on) => spmv(matrix, b, on));
    expect((await expectSameOnAnyTeam((on) => solve(matrix, b, { ...on, tolerance: 1e-4 }))).converged).toBe(
      true,
    );
  });

  test('solves with multigrid, on one solver', async () => {
    const matrix = poissonMatrix(301, 299);
    const b = filled(Float64Array, matrix.rowCount, uneven);
    const solver = await createSolver(matrix, { backend: 'wasm', preconditioner: 'amg' });
    expect((await expectSameOnAnyTeam((on) => solver.solve(b, on))).converged).toBe(true);
    solver.destroy();
  });

  test('segmentations, which are the reference’s', async () => {
    const edges = ({ segmentCounts, forest, cut }) => ({
      segmentCounts,
      edges: forest.edges,
      cuts: [cut({ regions: segmentCounts[0] + 40 }), cut({ threshold: 1, minSize: 30 })],
    });
    const ends = () => filled(Uint32Array, 100_001, () => rand() % 30_000);
    const graph = { vertexCount: 30_000, from: ends(), to: ends(), weights: ends() };
    const runs = [
      [Uint8Array, 4],
      [Uint16Array, 8],
    ].map(([Class, connectivity]) => {
      const image = { data: filled(Class, 3 * 411 * 333, () => rand() % 3), width: 411, height: 333 };
      return (on) => segmentImage(image, { ...on, connectivity });
    });
    for (const run of [...runs, (on) => segmentGraph(graph, on)]) {
      const expected = fingerprint(edges(await run({ backend: 'reference' })));
      expect(await expectSameOnAnyTeam(async (on) => edges(await run(on)))).toEqual(expected);
    }
  });
});

test('workers follow a memory as it grows, and serve more than one', async () => {
  const other = new WasmRuntime({ shared: true });
  const wasm = await loadAggregatedAtomics(other);
  for (let round = 1; round <= 12; round++) {
    const [values, into] = [0, 1].map(() => wasm.allocate('i32', 2 ** 20));
    values.view.fill(round);
    expect(fingerprint(wasm.filter(values, { gt: 0 }, { into, workers: 7 }))).toBe(fingerprint(values.view));
    await new Promise((resolve) => setTimeout(resolve));
  }
});

test('a view from before shared memory grew is still known as part of it', async () => {
  const other = new WasmRuntime({ shared: true });
  const array = other.allocate('f32', 2 ** 20);
  const old = array.view;
  other.memory.grow(1);
  expect(other.holds(old)).toBe(true);
  const [filtering, blurring] = [await loadAggregatedAtomics(other), await loadConvolution(other)];
  expect(() => filtering.filter(old.subarray(9), {}, { into: array })).toThrow('apart from the inputs');
  expect(() => blurring.gaussianBlur({ data: old, width: 1024, height: 1024 }, { sigma: 1 }, array)).toThrow(
    'another array',
  );
});

test('views of unshared memory outlast the growth that their own call causes', async () => {
  const [first, second] = [new WasmRuntime(), new WasmRuntime()];
  const { pointer } = first.allocate('u8', 100);
  const keys = Buffer.from(first.memory.buffer, pointer, 100).fill(7);
  expect((await loadAggregatedAtomics(first)).bucketCounts(keys, 2 ** 20)[7]).toBe(100);
  const [wasm, matrix] = [await loadConjugateGradient(second), poissonMatrix(100, 100)];
  const ones = second.allocate('f64', matrix.rowCount);
  expect(wasm.spmv(matrix, ones.view.fill(1))[0]).toBe(2);
  expect(wasm.solve(matrix, ones.view, { preconditioner: 'amg' }).converged).toBe(true);
});

describe('in a process of its own', () => {
  const node = (flags, source) =>
    promisify(execFile)(process.execPath, [...flags, '--input-type=module', '-e', source], {
      cwd: import.meta.dirname,
      timeout: 120_000,
    });
  const blur = `
    import { assumeCores } from '@trefoil/core/internal';
    import { gaussianBlur } from '@trefoil/convolution';
    import { workerCount } from '@trefoil/runtime-wasm/internal';
    assumeCores(4);
    const image = { data: new Uint8Array(2 ** 20).fill(9), width: 1024, height: 1024 };
    const { data } = await gaussianBlur(image, { sigma: 3, backend: 'wasm', workers: 4 });
    console.log(workerCount(), data.every((value) => value === 9));`;

  test('the pool does not keep it alive', async () => expect((await node([], blur)).stdout).toBe('3 true\n'));

  test.runIf(process.platform === 'linux')('with few addresses, no worker is started unasked', async () => {
    const source = blur.replace(', workers: 4', '').replace('sigma: 3', 'sigma: 60');
    const { stdout } = await promisify(execFile)(
      'sh',
      ['-c', 'ulimit -v 12000000 && exec "$0" --input-type=module -e "$1"', process.execPath, source],
      { cwd: import.meta.dirname },
    );
    expect(stdout).toBe('0 true\n');
  });

  test('where workers are forbidden, the caller does all the work', async () => {
    const permission = process.allowedNodeEnvironmentFlags.has('--permission') ? '' : 'experimental-';
    const { stdout } = await node([`--${permission}permission`, '--allow-fs-read=*'], blur);
    expect(stdout).toBe('0 true\n');
  });
});
