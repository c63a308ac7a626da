import { casesOf, check, describeReport, FLOAT_FORMATS } from '@trefoil/oracle';
import * as jobs from '@trefoil/tensor-contracts';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test-support/effort.js';

const f = Math.fround;
const small = (contract) =>
  Object.keys(contract.dimensions)
    .map((name) => `${name} <= 40`)
    .join(', ');
const checking = (contract, port, options) =>
  check(contract, port, { runs: runs(30), repeats: 0, supports: small(contract), ...options });

/** A port in f32, a row at a time. `store` rounds its results. */
const byRows =
  (input, output, of) =>
  (store = f) =>
  (given) => {
    const rows = Array.from({ length: given.rows }, (_, row) =>
      of([...given[input].subarray(row * given.columns, (row + 1) * given.columns)], given),
    );
    return { [output]: Float32Array.from(rows.flat(), store) };
  };
const total = (terms) => terms.reduce((sum, term) => f(sum + term), 0);

function onlineSoftmax(row) {
  let [most, sum] = [-Infinity, 0];
  for (const logit of row) {
    const higher = Math.max(most, logit);
    [sum, most] = [f(f(sum * f(Math.exp(f(most - higher)))) + f(Math.exp(f(logit - higher)))), higher];
  }
  return row.map((logit) => f(f(Math.exp(f(logit - most))) * f(1 / sum)));
}

function binarySoftmax(row) {
  const scaled = row.map((logit) => f(logit * f(Math.LOG2E)));
  const terms = scaled.map((own) => f(2 ** f(own - Math.max(...scaled))));
  return terms.map((term) => term / total(terms));
}

function logSoftmax(row) {
  const most = Math.max(...row);
  const shift = f(most + f(Math.log(total(row.map((logit) => f(Math.exp(f(logit - most))))))));
  return row.map((logit) => Math.exp(f(logit - shift)));
}

const layerNorm = (moments) =>
  byRows('values', 'result', (row, { weights, biases, epsilon }) => {
    const [mean, variance] = moments(row);
    const factor = f(1 / f(Math.sqrt(f(variance + epsilon))));
    return row.map((value, i) => f(f(f(value - mean) * factor) * weights[i]) + biases[i]);
  });
const meanOf = (row) => f(total(row) / row.length);
const twoPasses = (row) => [meanOf(row), meanOf(row.map((value) => f(f(value - meanOf(row)) ** 2)))];

function welford(row) {
  let [mean, squares] = [0, 0];
  for (const [i, value] of row.entries()) {
    const before = f(value - mean);
    mean = f(mean + f(before / (i + 1)));
    squares = f(squares + f(before * f(value - mean)));
  }
  return [mean, f(squares / row.length)];
}

const rmsNorm = (rootOf) =>
  byRows('values', 'result', (row, { weights, epsilon }) => {
    const root = f(rootOf(meanOf(row.map((value) => f(value * value))), epsilon));
    return row.map((value, i) => f(value / root) * weights[i]);
  });

const matmul =
  (operand) =>
  (store = f) =>
  ({ a, b, m, n, k }) => ({
    c: new Float32Array(m * n).map((_, at) =>
      store(
        total(
          Array.from({ length: k }, (_, i) =>
            f(operand(a[Math.floor(at / n) * k + i]) * b[i * n + (at % n)]),
          ).reverse(),
        ),
      ),
    ),
  });

const RIGHT = [
  ['a serial sum', jobs.createRowSumContract, byRows('values', 'sums', total)],
  [
    'a sum of sorted terms',
    jobs.createRowSumContract,
    byRows('values', 'sums', (row) => total(row.sort((a, b) => b - a))),
  ],
  ['an online softmax', jobs.createSoftmaxContract, byRows('logits', 'probabilities', onlineSoftmax)],
  ['a softmax by powers of 2', jobs.createSoftmaxContract, byRows('logits', 'probabilities', binarySoftmax)],
  ['a softmax by its logarithm', jobs.createSoftmaxContract, byRows('logits', 'probabilities', logSoftmax)],
  ['an RMS norm', jobs.createRmsNormContract, rmsNorm((mean, epsilon) => Math.sqrt(f(mean + epsilon)))],
  ['a layer norm in two passes', jobs.createLayerNormContract, layerNorm(twoPasses)],
  ["Welford's layer norm", jobs.createLayerNormContract, layerNorm(welford)],
  ['a product in reverse', jobs.createMatmulContract, matmul(f)],
];

describe.each(['f32', 'f16', 'bf16'])('in %s', (type) => {
  test.each(RIGHT)('%s passes', async (_, create, port) => {
    const report = await checking(create({ type }), port(FLOAT_FORMATS[type].round));
    expect(report.verdict, describeReport(report)).toBe('pass');
  });
});

const { f16, bf16 } = FLOAT_FORMATS;

test.each([
  [
    'a sum in f16',
    jobs.createRowSumContract({ type: 'f16' }),
    byRows('values', 'sums', (row) => row.reduce((a, b) => f16.round(a + b)))(),
    /must be/,
  ],
  ['bf16 passed off as f32', jobs.createMatmulContract(), matmul(bf16.round)(), /bits of precision/],
  [
    'bf16 passed off as f16',
    jobs.createSoftmaxContract({ type: 'f16' }),
    byRows('logits', 'probabilities', onlineSoftmax)(bf16.round),
    /must be/,
  ],
  [
    'a variance in one pass',
    jobs.createLayerNormContract(),
    layerNorm((row) => [
      meanOf(row),
      Math.max(0, f(meanOf(row.map((x) => f(x * x))) - f(meanOf(row) ** 2))),
    ])(),
    /must be/,
  ],
  [
    'an unbiased variance',
    jobs.createLayerNormContract(),
    layerNorm((row) => [meanOf(row), (twoPasses(row)[1] * row.length) / (row.length - 1)])(),
    /matches the unbiased/,
  ],
  [
    'a misplaced epsilon',
    jobs.createRmsNormContract(),
    rmsNorm((mean, epsilon) => Math.sqrt(mean) + epsilon)(),
    /matches epsilon added after/,
  ],
  [
    'a bare exp',
    jobs.createSoftmaxContract(),
    byRows('logits', 'probabilities', (row) => row.map((x) => f(Math.exp(x)) / total(row.map(Math.exp))))(),
    /does not subtract the maximum/,
  ],
  [
    'an inclusive scan',
    jobs.createScanContract(),
    ({ values }) => ({
      sums: values.map((_, i) => values.subarray(0, i + 1).reduce((a, b) => (a + b) >>> 0)),
    }),
    /matches an inclusive scan/,
  ],
  ['a copy', jobs.createTransposeContract(), ({ values }) => ({ result: values }), /matches a plain copy/],
])('%s is caught', async (_, contract, port, words) => {
  const report = await checking(contract, port, { seed: 1 });
  expect(report.verdict).toBe('fail');
  expect(describeReport(report)).toMatch(words);
});

test.each(
  Object.values(jobs).flatMap((create) =>
    (create.length === 0 && /type/.test(String(create)) ? ['f32', 'f16', 'bf16'] : [undefined]).map(
      (type) => [create({ type }).name, type, create],
    ),
  ),
)('every case of %s (%s) is within the contract, and rejects what was never written', (_, type, create) => {
  const contract = create({ type });
  for (const { name, input } of casesOf(contract, { runs: runs(20), supports: small(contract) })) {
    expect(contract.refuse(input), name).toBeUndefined();
    const unwritten = Object.entries(contract.signature.outputs).map(([own, { type, shape }]) => {
      const length = shape(input).reduce((a, b) => a * b);
      return [
        own,
        type === 'f32' ? new Float32Array(length).fill(Number.NaN) : new Uint32Array(length).fill(0x7fc0dead),
      ];
    });
    expect(contract.judge(input, Object.fromEntries(unwritten)).length > 0, name).toBe(
      unwritten[0][1].length > 0,
    );
  }
});
