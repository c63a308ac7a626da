import {
  bucketCounts,
  bucketize,
  bucketMax,
  bucketMin,
  filter,
  histogram,
} from '@trefoil/aggregated-atomics';
import * as reference from '@trefoil/aggregated-atomics/reference';
import { describe, expect, test } from 'vitest';
import { backends } from '../../../test-support/backends.js';

describe.each(backends)('%s', (backend) => {
  const on = { backend };

  test('takes thresholds as real numbers, and NaN as JavaScript does', async () => {
    const integers = Int32Array.of(1, 2, 3, -(2 ** 31));
    expect(await filter(integers, { gt: 2.5 }, on)).toEqual(Int32Array.of(3));
    expect(await filter(integers, { eq: 2.5 }, on)).toEqual(Int32Array.of());
    expect(await filter(integers, { ge: -1e10, ne: 2, lt: 3 }, on)).toEqual(Int32Array.of(1, -(2 ** 31)));
    // The f32 nearest to 0.1 is above it.
    const floats = Float32Array.of(0.1, Number.NaN, -0, 2 ** -149);
    expect(await filter(floats, { gt: 0.1 }, on)).toEqual(Float32Array.of(0.1));
    expect(await filter(floats, { le: 0.1 }, on)).toEqual(Float32Array.of(-0, 2 ** -149));
    expect(await filter(floats, { ne: 0 }, on)).toEqual(Float32Array.of(0.1, Number.NaN, 2 ** -149));
  });

  test('gives indices, takes a mask, and keeps the class of a narrow array', async () => {
    const values = Int8Array.of(5, -6, 7, -8);
    expect(await filter(values, { lt: 0 }, on)).toEqual(Int8Array.of(-6, -8));
    expect(await filter(values, Int8Array.of(-1, 1, 0, 0), on)).toEqual(Int8Array.of(5, -6));
    expect(await filter(values, { lt: 0 }, { ...on, indices: true })).toEqual(Uint32Array.of(1, 3));
    expect(await bucketMax(Uint8Array.of(0, 2, 0, 2), values, 3, on)).toEqual(Int8Array.of(7, -128, -6));
  });

  test('gives an array with a buffer of its own size, or fills the one that it is given', async () => {
    const values = Int32Array.from({ length: 20_000 }, (_, i) => i);
    const kept = await filter(values, { ge: 1000 }, on);
    expect([kept[0], kept.at(-1), kept.buffer.byteLength]).toEqual([1000, 19_999, 76_000]);
    const into = new Int32Array(20_000).fill(-1);
    expect((await filter(values, { lt: 3 }, { ...on, into })).buffer).toBe(into.buffer);
    expect(into.subarray(0, 4)).toEqual(Int32Array.of(0, 1, 2, -1));
  });

  test('gives the buckets worked by hand', async () => {
    const keys = Int32Array.of(2, 0, 2, 3, 0);
    const values = Float32Array.of(-0, -5, 0, Number.NaN, -7);
    expect(await bucketCounts(keys, 5, on)).toEqual(Uint32Array.of(2, 0, 2, 1, 0));
    expect(await bucketize(keys, 5, on)).toEqual({
      offsets: Uint32Array.of(0, 2, 2, 4, 5, 5),
      indices: Uint32Array.of(1, 4, 0, 2, 3),
    });
    expect(await bucketMax(keys, values, 4, on)).toEqual(Float32Array.of(-5, -Infinity, 0, Number.NaN));
    expect(await bucketMin(keys, values, 4, on)).toEqual(Float32Array.of(-7, Infinity, -0, Number.NaN));
  });

  test.each([Float32Array, Float64Array])('skips NaN in the extrema of a %o', async (Class) => {
    const [keys, values] = [Int32Array.of(0, 0, 0, 1), Class.of(-2, Number.NaN, 3, Number.NaN)];
    expect(await bucketMax(keys, values, 2, { ...on, skipNaN: true })).toEqual(Class.of(3, -Infinity));
    expect(await bucketMin(keys, values, 2, { ...on, skipNaN: true })).toEqual(Class.of(-2, Infinity));
  });

  test.each([
    [5, 20_000, 5],
    [5, 0, -1],
    [300, 777, 2 ** 31 - 1],
  ])('with %i buckets, names the first bad key, at %i', async (bucketCount, index, key) => {
    const keys = new Int32Array(20_002);
    keys[index] = key;
    keys[20_001] = -2;
    const error = {
      code: 'invalid-argument',
      message: expect.stringContaining(`keys[${index}] is ${key}, but`),
    };
    await expect(bucketCounts(keys, bucketCount, on)).rejects.toMatchObject(error);
    await expect(bucketize(keys, bucketCount, on)).rejects.toMatchObject(error);
    await expect(bucketMax(keys, keys, bucketCount, on)).rejects.toMatchObject(error);
  });

  // Counts and edges from NumPy 2.4.
  test('bins as NumPy does', async () => {
    const beside = Float32Array.of(1, 1.5, 2.5, 1 - 2 ** -24, 3 + 2 ** -22, Number.NaN);
    expect(await histogram(beside, { bins: 2, range: [1, 3], ...on })).toEqual({
      counts: Uint32Array.of(2, 1),
      outside: 3,
      edges: Float32Array.of(1, 2, 3),
    });
    const tenths = Array.from({ length: 11 }, (_, i) => i / 10);
    const countsOf = async (values, options) => [...(await histogram(values, { ...options, ...on })).counts];
    expect(await countsOf(Float64Array.from(tenths), { range: [0, 1] })).toEqual([
      1, 1, 2, 0, 1, 2, 1, 0, 1, 2,
    ]);
    expect(await countsOf(Float32Array.from(tenths), { range: [0, 1] })).toEqual([
      1, 1, 1, 1, 1, 1, 1, 1, 1, 2,
    ]);
    expect(await countsOf(Float32Array.from(tenths), {})).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 2, 1]);
    expect(await countsOf(Float32Array.of(7), { bins: 3 })).toEqual([0, 1, 0]);
    expect(await countsOf(Float32Array.of(1, 2, 2, 5), { bins: [0, 2, 2, 5] })).toEqual([1, 0, 3]);
  });
});

const [values, keys] = [Float32Array.of(1, 2), Int32Array.of(0, 1)];
test.each([
  [() => reference.filter(values, { gte: 1 }), /name is "gte", but must be one of gt, ge/],
  [() => reference.filter(values, { gt: '1' }), /gt is "1", but must be a number/],
  [() => reference.filter(values, { gt: 1n }), /gt is 1n, but must be a number, not a bigint/],
  [() => reference.filter(values, (x) => x > 1), /conditions is a function/],
  [() => reference.filter(values, [true, false]), /mask is an Array.*Int32Array.from/],
  [() => reference.filter(values, new Uint8Array(3)), /length of mask is 3.*values, 2/],
  [() => reference.filter(values, {}, { gt: 1 }), /"gt", but must be given among the conditions/],
  [() => reference.filter(values, {}, { into: new Int32Array(2) }), /result's class, Float32Array/],
  [() => reference.filter(values, {}, { into: new Float32Array(1) }), /length of into is 1/],
  [() => reference.filter(values, {}, { into: values }), /apart from the inputs/],
  [() => reference.bucketCounts(values, 2), /keys is a Float32Array/],
  [() => reference.bucketCounts(keys, 0), /bucketCount is 0.*1 to 1048576/],
  [() => reference.bucketize(keys, 2 ** 20 + 1), /bucketCount is 1048577/],
  [() => reference.bucketMax(keys, new Float32Array(3), 2), /length of values is 3/],
  [() => reference.histogram(values, { density: true }), /density is true.*divide the counts/],
  [() => reference.histogram(values, { bins: 0 }), /bins is 0/],
  [() => reference.histogram(values, { bins: [0, 2, 1] }), /bins\[2\] is 1/],
  [() => reference.histogram(values, { bins: [0, 1], range: [0, 1] }), /left out when bins lists/],
  [() => reference.histogram(values, { range: [2, 1] }), /range\[1\] is 1/],
  [() => reference.histogram(values, { range: [0, Infinity] }), /range\[1\] is Infinity/],
  [() => reference.histogram(values, { range: [0, 1e39] }), /too wide for f32/],
  [() => reference.histogram(values, { bins: 100, range: [1, 1 + 1e-6] }), /too narrow for 100 bins/],
  [() => reference.histogram(Float32Array.of(1, Number.NaN)), /values\[1\] is NaN.*unless range/],
])('%s is refused', (call, message) => {
  expect(call).toThrow(
    expect.objectContaining({ code: 'invalid-argument', message: expect.stringMatching(message) }),
  );
});

test('auto takes plain loops for a short array, and WASM for a long one', async () => {
  const chosen = [];
  for (const length of [10, 10_000])
    await filter(new Int32Array(length), { gt: 0 }, { onBackend: (name) => chosen.push(name) });
  expect(chosen).toEqual(['reference', 'wasm']);
});

test('a histogram accumulates chunks that have the same edges, and refuses others', async () => {
  const { HistogramAccumulator } = await import('@trefoil/aggregated-atomics');
  const [own, other] = [0, 1].map(() => new HistogramAccumulator({ bins: 2, range: [0, 2] }));
  await own.add(Int32Array.of(0, 1, 5));
  await other.add(Int32Array.of(2, 2, -1));
  own.merge(other);
  expect([[...own.counts], own.outside]).toEqual([[1, 3], 2]);
  const found = new HistogramAccumulator({ bins: 2 });
  await found.add(Int32Array.of(0, 1));
  await expect(found.add(Int32Array.of(0, 9))).rejects.toThrow(/edges differ/);
});
