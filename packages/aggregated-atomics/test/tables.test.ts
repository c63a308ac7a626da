import * as atomics from '@trefoil/aggregated-atomics';
import { generateKeys, generateValues, judgeFilter } from '@trefoil/aggregated-atomics/oracle';
import * as reference from '@trefoil/aggregated-atomics/reference';
import { loadAggregatedAtomics } from '@trefoil/aggregated-atomics/wasm';
import * as plans from '@trefoil/aggregated-atomics/webgpu';
import { getDevice } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { withLowLimits } from '../../../test-support/devices.js';
import { runPlan } from '../../../test-support/plans.js';

const { bucketMean, bucketSum, filter, HistogramAccumulator, histogram } = atomics;
const nan = Number.NaN;
const ROWS = isThorough ? 300_001 : 20_001;
const NOON = 1_700_000_000_000_000_000n;
const table = {
  id: new Int32Array(ROWS).map((_, i) => i),
  price: new Float64Array(ROWS).map((_, i) => (i % 11 === 0 ? nan : Math.sin(i))),
  time: new BigInt64Array(ROWS).map((_, i) => NOON + BigInt((i * 7919) % 1000) - 500n),
  kind: new Uint8Array(ROWS).map((_, i) => i % 5),
};
const where = {
  price: { values: table.price, gt: -0.5 },
  time: { values: table.time, ge: NOON - 400n, ne: NOON + 1n },
  values: { values: table.kind, ne: 3 },
};

test('the answers are those of NumPy', async () => {
  const [keys, values] = [Uint8Array.of(2, 0, 2), Int8Array.of(-5, 7, 1)];
  for (const own of [reference, await loadAggregatedAtomics()]) {
    expect(own.bucketSum(keys, values, 3)).toEqual(BigInt64Array.of(7n, 0n, -4n));
    expect(own.bucketMean(keys, values, 3)).toEqual(Float64Array.of(7, nan, -2));
    expect(own.histogram(keys, { bins: 2, weights: values })).toMatchObject({
      counts: Float64Array.of(7, -4),
      outside: 0,
    });
    expect(own.filter(values, { lt: 5, where: { keys: { values: keys, eq: 2 } } })).toEqual(
      Int8Array.of(-5, 1),
    );
  }
});

describe.each(backends)('%s', (backend) => {
  test.each([undefined, table.kind])('filters on several columns, with a mask or without', async (mask) => {
    const conditions = { lt: ROWS - 3, mask, where };
    const kept = await filter(table.id, conditions, { backend });
    expect(judgeFilter(table.id, conditions, {}, kept)).toEqual([]);
    expect(kept.length).toBeGreaterThan(ROWS / 4);
  });

  test('filters 64-bit integers exactly', async () => {
    const values = BigInt64Array.of(-1n, NOON, NOON + 1n, -(2n ** 63n), 2n ** 63n - 1n, 0x7ff0000000000001n);
    for (const conditions of [
      { gt: NOON },
      { le: Number(NOON), ne: -1n },
      { eq: NOON + 1n },
      { gt: -0.5 },
      { lt: 2n ** 70n },
      { ge: 2 ** 63 },
    ])
      expect(judgeFilter(values, conditions, {}, await filter(values, conditions, { backend }))).toEqual([]);
    const unsigned = BigUint64Array.of(1n, 2n ** 63n);
    expect(await filter(unsigned, { gt: 1 }, { backend })).toEqual(unsigned.subarray(1));
  });

  test('weighs a histogram, also in chunks', async () => {
    const [values, weights] = [Float32Array.of(1, 1.5, 3, 9, nan), Float32Array.of(0.5, 2, -1, 4, 8)];
    const options = { bins: 2, range: [1, 3], backend };
    expect(await histogram(values, { ...options, weights })).toMatchObject({
      counts: Float64Array.of(2.5, -1),
      outside: 12,
    });
    const accumulator = new HistogramAccumulator(options);
    for (const part of [
      [0, 1],
      [1, 5],
    ])
      await accumulator.add(values.subarray(...part), { weights: weights.subarray(...part) });
    expect([...accumulator.counts, accumulator.outside]).toEqual([2.5, -1, 12]);
  });

  test('names a bad key, and a sum that does not fit', async () => {
    await expect(bucketSum(Int8Array.of(0, 2, -1), new Float32Array(3), 2, { backend })).rejects.toThrow(
      /keys\[1\] is 2/,
    );
    await expect(bucketSum(table.kind, table.time, 5, { backend })).rejects.toThrow(
      /sum 0 is \d+, which does not fit/,
    );
  });
});

test.each([
  [
    () => filter(table.id, { where: { a: { values: new Int8Array(2), gt: 0 } } }),
    /length of where.a.values is 2/,
  ],
  [() => filter(table.id, { where: { a: { values: table.id, above: 0 } } }), /"above"/],
  [() => filter(table.id, { where: { a: table.id } }), /where.a is an Int32Array/],
  [() => filter(table.id, { where: table.id }), /where is an Int32Array/],
  [() => filter(table.id, {}, { where }), /among the conditions/],
  [() => bucketMean(table.kind, new Float32Array(1), 5), /length of values is 1/],
  [() => histogram(table.id, { weights: [1] }), /Float64Array.from/],
  [() => histogram(table.id, { weights: new Float32Array(1) }), /length of weights is 1/],
  [async () => new HistogramAccumulator({ bins: [0, 1], weights: table.id }), /with each chunk/],
])('%s is refused', (call, message) => expect(call()).rejects.toThrow(message));

describe.skipIf(!hasWebgpu)('a plan', () => {
  test('adds f32 exactly, and takes its count from a buffer', async () => {
    const plan = await plans.createBucketSumPlan(await getDevice(), {
      type: 'f32',
      count: 6,
      bucketCount: 2,
    });
    const [keys, values] = [Uint32Array.of(0, 0, 1, 0, 1, 9), Float32Array.of(3e38, 1e-45, 1, -3e38, 2, 1)];
    const { sums, badKey } = await runPlan(plan, { keys, values, count: Uint32Array.of(5) });
    plan.checkKeys(badKey);
    expect(new Float32Array(sums)).toEqual(Float32Array.of(1e-45, 3));
    plan.destroy();
  });

  test.each(['f64', 'i32'])('gives the means of %s', async (type) => {
    const [keys, values] = [generateKeys('uniform', 900, 7, 1), generateValues(type, 'ascending', 900, 1)];
    const plan = await plans.createBucketMeanPlan(await getDevice(), {
      type,
      count: 900,
      bucketCount: 8,
      resultType: 'f64',
    });
    expect(new Float64Array((await runPlan(plan, { keys, values })).means)).toEqual(
      reference.bucketMean(keys, values, 8),
    );
    plan.destroy();
  });

  test('weighs a histogram', async () => {
    const [device, options] = [
      await getDevice(),
      { type: 'f32', count: 3, bins: [0, 1, 2], weightType: 'f32' },
    ];
    const plan = await plans.createWeightedHistogramPlan(device, options);
    const { sums } = await runPlan(plan, {
      values: Float32Array.of(2, 5, 1),
      weights: Float32Array.of(1, 2, 4),
    });
    expect([...new Float32Array(sums)]).toEqual([0, 5, 2]);
    plan.destroy();
    await expect(plans.createHistogramPlan(device, options)).rejects.toThrow(/createWeightedHistogramPlan/);
  });

  test('refuses a column with the name of its own buffer', async () => {
    const options = { type: 'i32', count: 1, conditions: { where: { kept: { type: 'f32', gt: 0 } } } };
    await expect(plans.createFilterPlan(await getDevice(), options)).rejects.toThrow(
      /where.kept has the name/,
    );
  });

  test('works beyond one binding', async () => {
    const device = await withLowLimits();
    const [keys, values] = [table.kind.subarray(0, 1500), table.time.subarray(0, 1500)];
    const on = { backend: 'webgpu', device };
    expect(await bucketMean(keys, values, 5, on)).toEqual(reference.bucketMean(keys, values, 5));
    device.destroy();
  });
});
