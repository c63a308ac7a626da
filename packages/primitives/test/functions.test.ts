import { deepStrictEqual } from 'node:assert';
import { assumeCores } from '@trefoil/core/internal';
import * as primitives from '@trefoil/primitives';
import { generateArray } from '@trefoil/primitives/oracle';
import * as reference from '@trefoil/primitives/reference';
import { loadPrimitives, WasmRuntime } from '@trefoil/primitives/wasm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { backends, isThorough } from '../../../test-support/backends.js';

const { argsort, gather, quantiles, runLengths, scan, sort, sortByKey, topK } = primitives;
const [nan, inf] = [Number.NaN, Number.POSITIVE_INFINITY];
const f32 = (...values) => Float32Array.from(values);

test('the reference gives answers that were worked by hand', () => {
  const values = f32(2, nan, -0, 2, 0, -inf);
  expect(reference.sort(values)).toEqual(f32(-inf, -0, 0, 2, 2, nan));
  expect([...reference.argsort(values, { descending: true })]).toEqual([1, 0, 3, 4, 2, 5]);
  expect(reference.topK(values, 2)).toEqual({ values: f32(nan, 2), indices: Uint32Array.of(1, 0) });
  expect(reference.scan(f32(3, 1, nan, 0), { op: 'min', inclusive: false })).toEqual(f32(inf, 3, 1, nan));
  expect(reference.scan(f32(2 ** 24, 1, 1))).toEqual(f32(2 ** 24, 2 ** 24, 2 ** 24 + 2));
  expect(reference.scan(BigInt64Array.of(2n ** 63n - 1n, 1n))).toEqual(
    BigInt64Array.of(2n ** 63n - 1n, -(2n ** 63n)),
  );
  // As numpy.quantile has them.
  expect([...reference.quantiles(Int8Array.of(7, 1, 3, 2), [0, 0.25, 0.5, 0.9, 1])]).toEqual([
    1, 1.75, 2.5, 5.800000000000001, 7,
  ]);
  expect(reference.runLengths(f32(nan, nan, 0, -0, -0))).toEqual({
    keys: f32(nan, 0, -0),
    offsets: Uint32Array.of(0, 2, 3, 5),
  });
});

describe.each(backends)('%s', (backend) => {
  const on = { backend };
  const classes =
    backend === 'webgpu' && !isThorough
      ? [Uint8Array]
      : [Int8Array, Uint8Array, Int16Array, Uint8ClampedArray];

  test.each(classes)('keeps a narrow class, and wraps in it: %o', async (Class) => {
    const values = Class.of(9, 100, 120, 7, 120, 100, 3).subarray(1);
    const wrap = (sum) => (Class === Uint8ClampedArray ? sum % 256 : sum);
    expect(await scan(values, on)).toEqual(Class.from([100, 220, 227, 347, 447, 450], wrap));
    expect(await scan(values, { ...on, op: 'min', inclusive: false })).toEqual(
      reference.scan(values, { op: 'min', inclusive: false }),
    );
    expect(await gather(values, BigInt64Array.of(5n, 0n), on)).toEqual(Class.of(3, 100));
  });

  test.each([
    [Int32Array.of(0, -1, 9), /indices\[1\] is -1, but must be from 0 to 2/],
    [new Uint32Array(70_000).fill(3, 69_000), /indices\[69000\] is 3/],
    [BigInt64Array.of(2n ** 32n), /indices\[0\] is 4294967296/],
  ])('names the first bad index', (indices, message) =>
    expect(gather(Uint32Array.of(1, 2, 3), indices, on)).rejects.toThrow(message),
  );
});

// Long enough to be split more than once, and to be shared among threads.
describe.each(isThorough ? backends.slice(1) : ['wasm'])('%s on a long array', (backend) => {
  test.each([
    ['u32', 'any bits'],
    ['f32', 'moderate'],
    ['i64', 'few values'],
    ['f64', 'landmarks'],
  ])('of %s with %s', async (type, pattern) => {
    assumeCores(4);
    onTestFinished(() => assumeCores(undefined));
    const [keys, on] = [
      generateArray(type, pattern, isThorough ? 3_000_001 : 300_001, 1),
      { backend, workers: 3 },
    ];
    const [sorted, order] = [keys.toSorted(), await argsort(keys, on)];
    const isSame = (got, wanted) =>
      expect(got.length === wanted.length && got.every((own, i) => Object.is(own, wanted[i]))).toBe(true);
    isSame(await sort(keys, on), sorted);
    isSame(await gather(keys, order, on), sorted);
    expect(order.every((index, i) => !Object.is(sorted[i], sorted[i - 1]) || index > order[i - 1])).toBe(
      true,
    );

    const pairs = await sortByKey(keys, Float64Array.from(keys.keys()), { ...on, descending: true });
    isSame(pairs.keys, sorted.toReversed());
    isSame((await topK(keys, 100_000, on)).indices, pairs.values.subarray(0, 100_000));
    expect((await quantiles(keys, [0.5], on))[0]).toBe(
      Number.isNaN(sorted.at(-1)) ? nan : Number(sorted[sorted.length >> 1]),
    );
    deepStrictEqual((await runLengths(sorted, on)).offsets, reference.runLengths(sorted).offsets);
    isSame(await scan(keys, { ...on, op: 'max' }), reference.scan(keys, { op: 'max' }));
  });
});

test('an input in WASM memory outlasts the growth that its own sort causes', async () => {
  const runtime = new WasmRuntime();
  const [wasm, keys] = [await loadPrimitives(runtime), runtime.allocate('u32', 50_000)];
  keys.view.set(generateArray('u32', 'any bits', keys.length, 1));
  const wanted = keys.view.toSorted();
  deepStrictEqual(wasm.sort(keys.view), wanted);
});

test.each(['reference', 'wasm'])(
  'on %s, a sort can be aborted, and refuses an input that is transferred',
  async (backend) => {
    const keys = new BigUint64Array(2 ** 20);
    await expect(sort(keys, { backend, signal: AbortSignal.abort() })).rejects.toMatchObject({
      code: 'aborted',
    });
    const onBackend = () => structuredClone(keys.buffer, { transfer: [keys.buffer] });
    await expect(sort(keys, { backend, onBackend })).rejects.toThrow(/detached/);
    await expect(sort(keys, { backend })).rejects.toThrow(/keys's buffer is detached/);
  },
);

test('a foreign word passes beside the option that says the same', async () => {
  expect(await sort(f32(1, 2), { order: 'desc', descending: true })).toEqual(f32(2, 1));
  expect(await scan(f32(1, 2), { exclusive: true, inclusive: false })).toEqual(f32(0, 1));
});

test("WASM adds floats in the reference's order", async () => {
  for (const values of [
    Float64Array.of(-1e308, 0, 1e308, 1e308, -1e308),
    generateArray('f64', 'moderate', 999, 1),
  ])
    expect(await scan(values, { backend: 'wasm' })).toEqual(reference.scan(values));
});

const two = f32(1, 2);
test.each([
  [() => sort([2, 1]), /keys is an Array.*Float64Array.from/],
  [() => sort(new DataView(two.buffer)), /keys is a DataView/],
  [() => sort(two, (a, b) => b - a), /options is a function/],
  [() => sort(two, { ascending: false }), /given as descending/],
  [() => sort(two, { reverse: true }), /given as descending/],
  [() => argsort(two, { axis: 0 }), /axis/],
  [() => scan(two, { op: 'product' }), /one of sum, min, max/],
  [() => scan(two, { exclusive: true }), /inclusive: false/],
  [() => sortByKey(two, f32(1)), /length of values is 1/],
  [() => topK(two, 3), /k is 3.*from 0 to 2/],
  [() => topK(two, 1, { largest: false }), /gives the largest/],
  [() => quantiles(two, 0.5), /fractions is 0.5, but must be an array/],
  [() => quantiles(two, [0.5, 50]), /fractions\[1\] is 50/],
  [() => quantiles(two, [0.5], { method: 'nearest' }), /linear/],
  [() => quantiles(f32(), [0.5]), /empty/],
  [() => scan(two, { op: 'min', initial: 0 }), /initial/],
  [() => scan(two, { dtype: 'float64' }), /convert the input/],
  [() => topK(two, 1, { order: 'asc' }), /gives the largest/],
  [() => sort(two, { ascending: 0 }), /given as descending/],
  [() => quantiles(two, new DataView(two.buffer)), /fractions is a DataView/],
  [() => gather(two, [0]), /Uint32Array.from/],
  [() => gather(two, two), /typed array of integers/],
])('%s is refused', (call, message) => expect(call()).rejects.toThrow(message));
