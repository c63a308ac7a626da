// The acceptance rules. Every bound follows from the arithmetic and the data; docs/accuracy.md derives them.
import { type AnyArray, anyTypeOf, isFloatType, TrefoilError } from '@trefoil/core';
import { type Expectation, F32_ROUNDOFF, F64_ROUNDOFF, gamma, Ratio } from '@trefoil/oracle';
import type { Operation, SumOptions, VarianceOptions } from '../types.js';
import { extremeIndex, rangeOf, spreadOf, type Terms, termsOf } from './truth.js';

/** The arithmetic that an implementation claims. The default is f64, in any order. */
export interface Accuracy {
  /** The format of the arithmetic and of a float result. */
  format?: 'f32' | 'f64';
  /** The most roundings that one term of a sum passes through. The default allows any order. */
  depth?: number;
  /** Whether subnormal terms and partial sums may become zero. */
  flushes?: boolean;
  /** Whether the true result is rounded just once, as `exact` asks of a sum. */
  roundsOnce?: boolean;
}

export type ExpectationOptions = SumOptions & VarianceOptions & Accuracy;

const FORMATS = {
  f32: { precision: 24, roundoff: F32_ROUNDOFF, leastExponent: -149, leastNormalExponent: -126 },
  f64: { precision: 53, roundoff: F64_ROUNDOFF, leastExponent: -1074, leastNormalExponent: -1022 },
};

function identical(value: number | bigint): Expectation {
  return { kind: 'identical', value };
}

function nearest(truth: Ratio, { format }: Accuracy): Expectation {
  return identical(format === 'f32' ? truth.toFloat32() : truth.toNumber());
}

/** Σ term / divisor, where each term has been through `extraDepth` roundings besides the additions. */
function expectQuotient(
  terms: Terms,
  divisor: number,
  extraDepth: number,
  options: ExpectationOptions,
): Expectation {
  const { sum, special, count } = terms;
  if (special !== 0 || divisor === 0) return identical(special / divisor);

  const { format = 'f64', depth = count - 1, flushes, exact, roundsOnce } = options;
  const { precision, roundoff, leastExponent, leastNormalExponent } = FORMATS[format];
  const underflowExponent = flushes ? leastNormalExponent : leastExponent;
  const truth = sum.value.over(divisor);
  if (exact || roundsOnce || sum.isExactInAnyOrder(precision, underflowExponent))
    return nearest(truth, options);

  const relative = gamma(Math.min(depth, count - 1) + extraDepth, roundoff);
  // Additions underflow only by flushing. Each term, each partial sum and the quotient can do so once.
  const underflows = flushes || extraDepth > 0 ? 2 * count : 0;
  const absolute = Ratio.scaled(BigInt(underflows), underflowExponent).times(1 + relative);
  return {
    kind: 'within',
    truth,
    allowed: sum.magnitude.times(relative).plus(absolute).over(divisor),
    format,
  };
}

/**
 * The deviations, as a vector, are off by at most e = 4 γ(n + 2) √(S + n R²), where S is the sum of their
 * squares and R the largest. The bound does not grow with the mean.
 */
function expectVariance(values: AnyArray, options: ExpectationOptions): Expectation {
  const { skipNaN = false, ddof = 0, format = 'f64' } = options;
  const terms = termsOf(values, undefined, skipNaN);
  const { count } = terms;
  if (terms.special !== 0 || count === 0) return identical(Number.NaN);
  const spread = spreadOf(values, terms);
  const isConstant = spread.compare(0) === 0;
  if (count <= ddof) return identical(isConstant ? Number.NaN : Number.POSITIVE_INFINITY);
  const truth = spread.over(count - ddof);
  if (options.roundsOnce || isConstant) return nearest(truth, options);

  const { roundoff, leastExponent } = FORMATS[format];
  const mean = terms.sum.value.over(count);
  const [below, above] = rangeOf(values).map((end) =>
    mean.minus(end).times(mean.minus(end)).over(spread).toNumber(),
  );
  const drift = 4 * gamma(count + 2, roundoff) * Math.sqrt(1 + count * Math.max(below, above));
  const rounding = gamma(count + 5, roundoff);
  const relative = drift * (2 + drift) * (1 + rounding) + rounding;
  const absolute = Ratio.scaled(BigInt(2 * count), leastExponent);
  return {
    kind: 'within',
    truth,
    allowed: spread
      .times(relative)
      .plus(absolute)
      .over(count - ddof),
    format,
  };
}

function expectExtremum(operation: Operation, values: AnyArray, skipNaN: boolean): Expectation {
  const index = extremeIndex(values, operation.endsWith('max'), skipNaN);
  const wantsIndex = operation.startsWith('arg');
  if (values.length === 0 || (wantsIndex && index < 0)) {
    throw new TrefoilError('empty-input', `values holds no number, so ${operation} has no right result`);
  }
  return {
    kind: 'identical',
    value: wantsIndex ? index : (values[index] ?? Number.NaN),
    zeroSignMatters: true,
  };
}

/** What is right for one call. `inputs` holds two arrays for `dot`, else one. */
export function expectationOf(
  operation: Operation,
  inputs: readonly AnyArray[],
  options: ExpectationOptions = {},
): Expectation {
  const { skipNaN = false } = options;
  const [a, b] = inputs;
  if (operation === 'variance') return expectVariance(a, options);
  if (operation !== 'sum' && operation !== 'mean' && operation !== 'dot')
    return expectExtremum(operation, a, skipNaN);

  const terms = termsOf(a, operation === 'dot' ? b : undefined, skipNaN);
  const isFloat = inputs.some((input) => isFloatType(anyTypeOf(input)));
  if (operation === 'mean')
    return expectQuotient(terms, terms.count, 1, isFloat ? options : { ...options, roundsOnce: true });
  if (isFloat) return expectQuotient(terms, 1, operation === 'dot' ? 1 : 0, options);
  const { numerator, denominator } = terms.sum.value;
  return identical(numerator / denominator);
}
