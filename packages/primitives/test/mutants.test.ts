import { check } from '@trefoil/oracle';
import * as oracle from '@trefoil/primitives/oracle';
import * as reference from '@trefoil/primitives/reference';
import { expect, test } from 'vitest';

const size = { maxCount: 600 };
const inOwnClass = (values) => {
  const result = values.slice();
  for (let i = 1; i < result.length; i++) result[i] += result[i - 1];
  return { result };
};

test.each([
  [
    'a float scan that adds in f32',
    oracle.createScanContract('f32', size),
    ({ values }) => inOwnClass(values),
  ],
  [
    'a scan that is inclusive',
    oracle.createScanContract('u32', { ...size, inclusive: false }),
    ({ values }) => inOwnClass(values),
  ],
  [
    'a sort by subtraction',
    oracle.createSortContract('f32', size),
    ({ keys }) => ({ sortedKeys: keys.toSorted((a, b) => a - b) }),
  ],
  [
    'a sort through f64',
    oracle.createSortContract('i64', size),
    ({ keys }) => ({ sortedKeys: keys.toSorted((a, b) => Number(a) - Number(b)) }),
  ],
  [
    'a descending argsort that reverses ties',
    oracle.createArgsortContract('i32', { ...size, descending: true }),
    ({ keys }) => ({ indices: reference.argsort(keys).reverse() }),
  ],
  [
    'a sortByKey that leaves its values',
    oracle.createSortByKeyContract('u32', size),
    ({ keys, values }) => ({ keys: keys.toSorted(), values }),
  ],
  [
    'a topK that takes the last ties',
    oracle.createTopKContract('u32', size),
    ({ values, k }) => ({
      ...reference.topK(values, k),
      indices: reference.argsort(values).reverse().slice(0, k),
    }),
  ],
  [
    'quantiles that take the lower value',
    oracle.createQuantilesContract('i32', size),
    ({ values, fractions }) => ({
      quantiles: Float64Array.from(
        fractions,
        (own) => values.toSorted()[Math.floor(own * (values.length - 1))],
      ),
    }),
  ],
  [
    'a gather with 8-bit indices',
    oracle.createGatherContract('u32', size),
    ({ values, indices }) => ({ result: indices.map((index) => values[index & 255]) }),
  ],
  [
    'runs that join −0 and +0',
    oracle.createRunLengthsContract('f32', size),
    ({ keys }) => reference.runLengths(keys.map((key) => key + 0)),
  ],
])('%s fails as wrong', async (_, contract, port) => {
  const { verdict, counterexample } = await check(contract, port, { seed: 1, runs: 10 });
  expect([verdict, counterexample.failures[0].message]).toEqual([
    'fail',
    expect.stringMatching(/^\w+(\[\d+\])? is .*, but must be/),
  ]);
});
