// The judge is tested too: it must refuse each of these mistakes, and accept every legal order.
import { check, describeReport } from '@trefoil/oracle';
import { createSumContract, reductionContract, sumContract } from '@trefoil/reduction/oracle';
import * as reference from '@trefoil/reduction/reference';
import { expect, test } from 'vitest';
import { expectToPass } from '../../../test-support/contracts.js';

const { fround } = Math;
const leftToRight = (values) => values.reduce((sum, value) => fround(sum + value), 0);
const pairwise = (values, half = values.length >> 1) =>
  values.length < 2
    ? leftToRight(values)
    : fround(pairwise(values.subarray(0, half)) + pairwise(values.subarray(half)));
const asPort =
  (add) =>
  ({ values }) => ({ sum: Float32Array.of(add(values)) });
const quickContract = createSumContract({ maxCount: 70_000 });

test.each(
  Object.entries({
    'left to right': leftToRight,
    'right to left': (values) => leftToRight(values.toReversed()),
    ascending: (values) => leftToRight(values.toSorted()),
    pairwise: (values) => pairwise(values),
    'in f64': (values) => reference.sum(values),
    'flushing subnormals': (values) => leftToRight(values.map((x) => (Math.abs(x) < 2 ** -126 ? 0 : x))),
  }),
)('a sum %s passes', (_, add) => expectToPass(quickContract, asPort(add), 40));

test.each(
  Object.entries({
    'drops the tail after the last quad': (values) => pairwise(values.subarray(0, values.length & ~3)),
    'drops one element of a long array': (values) => pairwise(values.subarray(Number(values.length > 4096))),
    'counts the last element twice': (values) => pairwise(values) + (values.at(-1) ?? 0),
    'keeps 16 bits of each element': (values) =>
      pairwise(new Float32Array(new Uint32Array(values.buffer).map((bits) => bits & ~0xff).buffer)),
    'has no answer for empty input': (values) => (values.length > 0 ? pairwise(values) : Number.NaN),
    'sorts its input in place': (values) => leftToRight(values.sort()),
    'stops after 65,535 workgroups of 256': (values) => reference.sum(values.subarray(0, 65_535 * 256)),
  }),
)('a sum that %s fails', async (_, add) => {
  expect((await check(sumContract, asPort(add), { seed: 1, explains: false })).verdict).toBe('fail');
});

test('a stated depth refuses an order that is deeper', async () => {
  const contract = createSumContract({ depth: 20, maxCount: 70_000 });
  expect((await check(contract, asPort(leftToRight), { seed: 1 })).verdict).toBe('fail');
  await expectToPass(
    contract,
    asPort((values) => pairwise(values)),
    40,
  );
});

const square = (x) => x * x;
test.each([
  ['sum', 'i32', {}, 'wraps', (v) => BigInt(v.reduce((a, b) => (a + b) | 0, 0))],
  ['sum', 'u32', {}, 'is a number', (v) => v.reduce((a, b) => a + b, 0)],
  ['sum', 'f32', {}, 'is rounded to f32', (v) => fround(reference.sum(v))],
  ['sum', 'f64', { exact: true }, 'is not exact', (v) => reference.sum(v)],
  ['sum', 'f32', {}, 'skips NaN unasked', (v) => reference.sum(v, { skipNaN: true })],
  ['max', 'f32', {}, 'skips NaN unasked', (v) => reference.max(v, { skipNaN: true })],
  ['max', 'i32', {}, 'starts from 0', (v) => Math.max(0, reference.max(v))],
  ['min', 'u32', {}, 'reads signed words', (v) => reference.min(new Int32Array(v.buffer)) >>> 0],
  ['argmax', 'i32', {}, 'takes the last tie', (v) => v.lastIndexOf(reference.max(v))],
  [
    'mean',
    'f64',
    { skipNaN: true },
    'counts what it skips',
    (v) => reference.sum(v, { skipNaN: true }) / v.length,
  ],
  ['variance', 'f32', { ddof: 1 }, 'ignores ddof', (v) => reference.variance(v)],
  [
    'variance',
    'i32',
    {},
    'cancels',
    (v) => Number(reference.dot(v, v)) / v.length - square(reference.mean(v)),
  ],
  ['dot', 'i32', {}, 'multiplies in f64', (a, b) => BigInt(reference.dot(Float64Array.from(a), b))],
])('%s of %s with %j fails if it %s', async (operation, type, options, _, compute) => {
  const contract = reductionContract(operation, type, { ...options, maxCount: 70_000 });
  const report = await check(contract, ({ values, others }) => ({ value: compute(values, others) }), {
    seed: 1,
  });
  expect(report.verdict).toBe('fail');
  expect(describeReport(report)).not.toContain('the port threw');
});

test.each([{}, { sum: 3 }, { sum: new Float64Array(1) }, { sum: new Float32Array(2) }])(
  'an output of the wrong shape is named: %o',
  async (output) => {
    const { counterexample } = await check(quickContract, () => output);
    expect(counterexample.failures[0].message).toMatch(/must be a Float32Array of one element/);
  },
);
