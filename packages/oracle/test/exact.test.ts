import { ExactSum, judgeNumber, Ratio } from '@trefoil/oracle';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
const floats = fc.float({ noNaN: true, noDefaultInfinity: true });
const sumOf = (terms) => {
  const sum = new ExactSum();
  for (const term of terms) sum.add(term);
  return sum;
};

// One IEEE 754 operation is the exact result rounded once, so the hardware is an independent check.
test('a ratio rounds as the hardware does', () => {
  const property = fc.property(doubles, doubles, (a, b) => {
    expect(Ratio.of(a).plus(b).toNumber() + 0).toBe(a + b + 0);
    expect(Ratio.of(a).times(b).toNumber() + 0).toBe(a * b + 0);
    if (b !== 0) expect(Ratio.of(a).over(b).toNumber() + 0).toBe(a / b + 0);
    expect(Ratio.of(a).toFloat32() + 0).toBe(Math.fround(a) + 0);
  });
  fc.assert(property, { numRuns: 500 });
});

test('rounding to f32 does not round twice', () => {
  const tie = Ratio.of(1 + 2 ** -24);
  expect([tie, tie.plus(2 ** -100), tie.minus(2 ** -100)].map((x) => x.toFloat32())).toEqual([
    1,
    1 + 2 ** -23,
    1,
  ]);
});

test('an exact sum equals the sum of ratios', () => {
  const pairs = fc.array(fc.tuple(fc.oneof(doubles, floats), fc.oneof(doubles, floats)), { maxLength: 6 });
  const property = fc.property(pairs, (terms) => {
    const sum = sumOf(terms.map(([a]) => a));
    for (const [a, b] of terms) sum.addProduct(a, b);
    const ratios = terms.flatMap(([a, b]) => [Ratio.of(a), Ratio.of(a).times(b)]);
    expect(sum.value.compare(ratios.reduce((total, x) => total.plus(x), Ratio.of(0)))).toBe(0);
    expect(sum.magnitude.compare(ratios.reduce((total, x) => total.plus(x.abs()), Ratio.of(0)))).toBe(0);
  });
  fc.assert(property);
});

test('an exact sum stays exact over millions of full significands', () => {
  const count = 3 * 2 ** 20;
  const sum = sumOf(new Float64Array(count).fill(2 ** 53 - 1));
  expect(sum.value.compare(BigInt(count) * (2n ** 53n - 1n))).toBe(0);
});

test.each([
  [[2 ** 24 - 1, 1], true],
  [[2 ** 24, 1], false],
  [[2 ** 24, -1], true],
  [[2 ** 24, 2], true],
  [[2 ** -127], false],
])('%j is exact in every order of flushing f32: %s', (terms, isExact) => {
  expect(sumOf(terms).isExactInAnyOrder(24, -126)).toBe(isExact);
});

test('a bound includes its ends and nothing more', () => {
  const within = { kind: 'within', truth: Ratio.of(1), allowed: Ratio.of(0.5), format: 'f64' };
  const passes = (got) => judgeNumber('x', within, got).length === 0;
  expect([0.5, 1.5].filter(passes)).toHaveLength(2);
  expect([1.5 + 2 ** -52, 0.5 - 2 ** -54, Number.NaN, Infinity, 1n, '1', undefined].filter(passes)).toEqual(
    [],
  );
});
