// The judges are tested too: they must refuse each of these mistakes, and accept every legal order.
import * as oracle from '@trefoil/aggregated-atomics/oracle';
import { bucketize, bucketMax, filter, histogram } from '@trefoil/aggregated-atomics/reference';
import { check, describeReport } from '@trefoil/oracle';
import { expect, test } from 'vitest';
import { expectToPass } from '../../../test-support/contracts.js';

const sizes = { maxCount: 20_001, maxBucketCount: 5000 };
const above = ({ values, threshold }) => filter(values, { gt: threshold });
const backwards = {
  filter: (input) => ({ kept: above(input).reverse() }),
  bucketize: ({ keys, bucketCount }) => {
    const { offsets, indices } = bucketize(keys.toReversed(), bucketCount);
    return { offsets, indices: indices.map((index) => keys.length - 1 - index) };
  },
};

test('any order passes where order is waived', async () => {
  await expectToPass(oracle.createThresholdContract(sizes), backwards.filter, 30);
  await expectToPass(oracle.createBucketizeContract({ ...sizes, stable: false }), backwards.bucketize, 30);
});

const edited =
  (edit) =>
  ({ keys, bucketCount }) =>
    edit(bucketize(keys, bucketCount), keys);
const binned =
  (binOf) =>
  ({ values, ...options }) => {
    const { edges } = histogram(values, options);
    const counts = new Uint32Array(edges.length - 1);
    for (const value of values) counts[binOf(value, edges)]++;
    return { counts, outside: values.length - counts.reduce((a, b) => a + b) };
  };

test.each([
  ['a filter that reverses', oracle.createThresholdContract({ stable: true }), backwards.filter],
  [
    'a filter with ≥',
    oracle.filterContract,
    ({ values, threshold }) => ({ kept: filter(values, { ge: threshold }) }),
  ],
  [
    'a filter with only the right count',
    oracle.filterContract,
    (input) => ({ kept: above(input).fill(input.threshold + 1) }),
  ],
  [
    'a filter that drops the tail',
    oracle.filterContract,
    (input) => ({ kept: above({ ...input, values: input.values.subarray(0, input.values.length & ~3) }) }),
  ],
  ['a filter that gives a plain array', oracle.filterContract, (input) => ({ kept: [...above(input)] })],
  [
    'a filter that rounds its thresholds to f32',
    oracle.createFilterContract('f32'),
    ({ values, conditions }) => ({
      kept: filter(
        values,
        Object.fromEntries(Object.entries(conditions).map(([name, x]) => [name, Math.fround(x)])),
      ),
    }),
  ],
  ['buckets that reverse', oracle.createBucketizeContract(), backwards.bucketize],
  [
    'buckets that swap members',
    oracle.bucketizeContract,
    edited(({ offsets, indices }) => ({ offsets, indices: indices.sort() })),
  ],
  [
    'everything in bucket 0',
    oracle.bucketizeContract,
    edited(({ offsets, indices }, keys) => ({ offsets: offsets.fill(keys.length, 1), indices })),
  ],
  [
    'maxima that start from 0',
    oracle.bucketMaxContract,
    ({ keys, values, bucketCount }) => ({
      maxima: bucketMax(keys, values, bucketCount).map((x) => Math.max(x, 0)),
    }),
  ],
  [
    'maxima that drop NaN',
    oracle.createBucketMaxContract('f32'),
    ({ keys, values, bucketCount }) => ({
      maxima: bucketMax(
        keys,
        values.map((x) => (Number.isNaN(x) ? -Infinity : x)),
        bucketCount,
      ),
    }),
  ],
  [
    'an open last bin',
    oracle.createHistogramContract('f32', { ...sizes, maxBucketCount: 20 }),
    binned((value, edges) => edges.findLastIndex((edge) => edge <= value)),
  ],
  [
    'bins by arithmetic alone',
    oracle.createHistogramContract('f64', sizes),
    binned((value, edges) => {
      const bins = edges.length - 1;
      return value === edges[bins]
        ? bins - 1
        : Math.floor(((value - edges[0]) / (edges[bins] - edges[0])) * bins);
    }),
  ],
])('%s fails', async (_, contract, port) => {
  const report = await check(contract, port, { seed: 1 });
  expect(report.verdict).toBe('fail');
  expect(describeReport(report)).not.toContain('the port threw');
});
