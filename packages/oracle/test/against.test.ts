import { setTimeout as sleep } from 'node:timers/promises';
import {
  checkAgainst,
  describeReport,
  FLOAT_FORMATS,
  referenceContract,
  signatureContract,
} from '@trefoil/oracle';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const { f32, f64, bf16 } = FLOAT_FORMATS;
const arrayOf = (r) => (r === f64.round ? Float64Array : Float32Array);
const sumOf = (r, terms) => terms.reduce((sum, term) => r(sum + term), 0);
const SMALL = { seed: 1, runs: 30, repeats: 4, supports: 'n <= 200' };

/** Each takes the rounding of its operations. */
const KERNELS = {
  'a dot product, which cancels': [
    'x: f32[n], z: f32[n] -> y: f32',
    (r) =>
      ({ x, z }) => ({
        y: arrayOf(r).of(
          sumOf(
            r,
            x.map((v, i) => r(v * z[i])),
          ),
        ),
      }),
  ],
  'a GELU, which cancels within': [
    'x: f32[n] -> y: f32[n]',
    (r) =>
      ({ x }) => ({ y: x.map((v) => r(r(0.5 * v) * r(1 + r(Math.tanh(r(0.8 * v)))))) }),
  ],
  'a norm, which is flat for two numbers': [
    'x: f32[m, n], epsilon = 1e-5 -> y: f32[m, n]',
    (r) =>
      ({ x, m, n, epsilon }) => {
        const rows = Array.from({ length: m }, (_, i) => [...x.subarray(i * n, i * n + n)]).map((row) => {
          const mean = r(sumOf(r, row) / n);
          const root = r(
            Math.sqrt(
              sumOf(
                r,
                row.map((v) => r(r(v - mean) ** 2)),
              ) /
                n +
                epsilon,
            ),
          );
          return row.map((v) => r(r(v - mean) / root));
        });
        return { y: arrayOf(r).from(rows.flat()) };
      },
    'm <= 9',
  ],
  'a scaled logarithm, in its range': [
    'a: f32, x: f32[n] in [0.01, 100] -> y: f32[n]',
    (r) =>
      ({ a, x }) => ({ y: x.map((v) => r(a * r(Math.log(v)))) }),
  ],
  'a window, whose length is an expression': [
    'x: f32[n], t: f32[k] -> y: f32[n - k + 1]',
    (r) =>
      ({ x, t, n, k }) => ({
        y: arrayOf(r).from({ length: n - k + 1 }, (_, i) =>
          sumOf(
            r,
            t.map((v, j) => r(v * x[i + j])),
          ),
        ),
      }),
    'k <= 20',
  ],
};

test.each(Object.keys(KERNELS))('%s passes in f32, and fails in bf16', async (name) => {
  const [signature, kernel, more = ''] = KERNELS[name];
  const options = { ...SMALL, supports: `${SMALL.supports}, ${more}` };
  const right = await checkAgainst(kernel(f64.round), signature, kernel(f32.round), options);
  expect(describeReport(right)).toMatch(/^against: pass.*the bound is estimated/s);
  const wrong = await checkAgainst(kernel(f64.round), signature, kernel(bf16.round), {
    ...options,
    explains: false,
  });
  expect(wrong.verdict).toBe('fail');
});

test('a variance passes in two passes, and fails as the mean of the squares less the squared mean', async () => {
  const meanOf = (r, terms) => r(sumOf(r, terms) / terms.length);
  const twoPass =
    (r) =>
    ({ x }) => {
      const mean = meanOf(r, x);
      return {
        y: arrayOf(r).of(
          meanOf(
            r,
            x.map((v) => r(v - mean) ** 2),
          ),
        ),
      };
    };
  const onePass = ({ x }) => ({
    y: Float32Array.of(
      meanOf(
        f32.round,
        x.map((v) => v * v),
      ) - f32.round(meanOf(f32.round, x) ** 2),
    ),
  });
  const verdictOf = async (port) =>
    (await checkAgainst(twoPass(f64.round), 'x: f32[n] -> y: f32', port, { ...SMALL, explains: false }))
      .verdict;
  expect([await verdictOf(twoPass(f32.round)), await verdictOf(onePass)]).toEqual(['pass', 'fail']);
});

test('a failure that is near the estimate says so, and a far one does not', async () => {
  const sine =
    (error) =>
    ({ x }) => ({ y: x.map((v) => Math.sin(v) + error) });
  const causeOf = async (error) =>
    (await checkAgainst(sine(0), 'x: f32[n] in [-3, 3] -> y: f32[n]', sine(error), SMALL)).counterexample
      .failures[0].message;
  expect(await causeOf(2e-5)).toContain('cannot see a fast sin');
  expect(await causeOf(0.1)).not.toContain('cannot see a fast sin');
});

const DOUBLE = 'x: f32[n] -> y: f32[n]';
const double = ({ x }) => ({ y: x.map((v) => 2 * v) });

test('a failure is shrunk and explained from the signature alone', async () => {
  const port = ({ x }) => ({ y: x.map((v, i) => (i < x.length - (x.length % 4) ? 2 * v : 0)) });
  const { counterexample } = await checkAgainst(double, DOUBLE, port, SMALL);
  expect(counterexample.input).toEqual({ x: Float32Array.of(1), n: 1 });
  expect(counterexample.patterns).toContain('fails only when n is not a multiple of 4');
});

test('an output that is detached is named', async () => {
  const port = ({ x }) => {
    const y = x.slice();
    structuredClone(y, { transfer: [y.buffer] });
    return { y };
  };
  const { counterexample } = await checkAgainst(double, DOUBLE, port, { ...SMALL, explains: false });
  expect(counterexample.failures).toMatchObject([
    { kind: 'bad-output', message: expect.stringMatching(/^y is detached/) },
  ]);
});

test('a bound that is given takes the place of the estimate', async () => {
  const rough = ({ x }) => ({ y: x.map((v) => bf16.round(2 * v)) });
  expect(describeReport(await checkAgainst(double, DOUBLE, rough, { ...SMALL, rtol: 2 ** -8 }))).toMatch(
    /^against: pass.*the bound was given/s,
  );
  expect((await checkAgainst(double, DOUBLE, rough, { ...SMALL, rtol: 2 ** -10 })).verdict).toBe('fail');
});

test.each([
  [
    'gives NaN',
    ({ x }) => ({ y: x.map(Math.sqrt) }),
    /the reference is at fault: its y has NaN.*declare their range/,
  ],
  [
    'throws',
    ({ x, n }) => ({ y: n === 33 ? x.missing() : double({ x }).y }),
    /the reference is at fault, where n is 33: it threw/,
  ],
  [
    'gives too little',
    ({ x }) => ({ y: x.subarray(1) }),
    /the reference is at fault.*its y is not a typed array of 6/,
  ],
])('a reference that %s is blamed, and not the port', (_, reference, message) =>
  expect(checkAgainst(reference, DOUBLE, double, SMALL)).rejects.toThrow(message),
);

test('inputs on which the reference alone gives NaN are left out', async () => {
  const sign =
    (zero) =>
    ({ x }) => ({ y: x.map((v) => (v === 0 ? zero : Math.sign(v))) });
  const report = await checkAgainst(sign(Number.NaN), DOUBLE, sign(0), SMALL);
  expect(report).toMatchObject({
    verdict: 'pass',
    coverage: {
      leftOut: expect.arrayContaining([
        expect.objectContaining({ reason: expect.stringMatching(/the reference gives NaN/) }),
      ]),
    },
  });
});

test('a slow reference gets fewer and smaller cases, and the notes say so', async () => {
  const { notes, runs } = await referenceContract((input) => sleep(10 + input.n / 50, double(input)), DOUBLE);
  expect(notes.join()).toMatch(/too slow for the largest cases.*each call of the reference is slow/);
  expect(runs).toBeLessThan(100);
});

test('values keep to their ranges and types, also when a size is cut', () => {
  const { generator, refuse, dimensions } = signatureContract(
    'table: bf16[n, 3, 2], at: u32[m] in [0, n - 1] -> y: bf16[m, 3, 2]',
  );
  for (const input of fc.sample(generator, 60).filter(({ n }) => n > 1))
    expect([input, dimensions.n.cut(input, 0, 1)].map(refuse)).toEqual([undefined, undefined]);
});

test('a size that stands twice, or beside a large constant, stays within bounds', () => {
  for (const signature of ['x: f32[n, n] -> y: f32[n]', 'x: f32[n, 4096] -> y: f32[n]'])
    for (const { x } of fc.sample(signatureContract(signature).generator, 30))
      expect(x.length).toBeLessThanOrEqual(2 ** 15);
});

test.each([
  ['x: f32[n]', /inputs, an arrow and outputs/],
  ['x: float[n] -> y: f32[n]', /the type of x is "float"/],
  ['x f32[n] -> y: f32[n]', /"x f32\[n\]" is not like/],
  ['x: f32[n] -> x: f32[n]', /x names two things/],
  ['x: f32[n] in [1] -> y: f32[n]', /must be \[least, most\]/],
  ['x: f32[n +] -> y: f32[n]', /cannot be read/],
  ['x: f32 -> y: f32', /no input is an array/],
])('the signature %s is refused', (signature, message) =>
  expect(() => signatureContract(signature)).toThrow(message),
);
