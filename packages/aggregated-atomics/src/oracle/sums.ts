// The contracts of `bucketSum` and `bucketMean`. docs/accuracy.md derives the bound.
import {
  ANY_ARRAYS,
  ANY_TYPES,
  type AnyArray,
  type AnyType,
  anyTypeOf,
  type IntegerArray,
  isBigIntType,
  isFloatType,
  show,
} from '@trefoil/core';
import { checkChoice } from '@trefoil/core/internal';
import {
  type Contract,
  defineContract,
  ExactSum,
  type Expectation,
  F64_ROUNDOFF,
  type Failure,
  gamma,
  judgeNumber,
  Ratio,
  seeds,
} from '@trefoil/oracle';
import fc from 'fast-check';
import type { ExtremaOptions } from '../types.js';
import { type BucketSizeOptions, keyDomain } from './contracts.js';
import type { KeysInput } from './generators.js';
import { generateValues, VALUE_PATTERNS } from './patterns.js';
import { grouped } from './truth.js';

export type SumsInput = KeysInput & { values: AnyArray };

/** Undefined where the magnitudes overflow f64: some orders of addition then do too. */
function expectationOf(
  terms: (number | bigint)[],
  isFloat: boolean,
  isMean: boolean,
): Expectation | undefined {
  const divisor = isMean ? terms.length : 1;
  if (divisor === 0) return { kind: 'identical', value: Number.NaN };
  if (!isFloat) {
    const sum = terms.reduce((total: bigint, term) => total + BigInt(term), 0n);
    const truth = Ratio.of(sum).over(divisor);
    if (!isMean) return { kind: 'identical', value: sum };
    return { kind: 'within', truth, allowed: truth.abs().times(gamma(2, F64_ROUNDOFF)), format: 'f64' };
  }
  const sum = new ExactSum();
  let special = 0;
  for (const term of terms as number[]) {
    if (Number.isFinite(term)) sum.add(term);
    else special += term;
  }
  const share = gamma(Math.max(terms.length - 1, 0) + Number(isMean), F64_ROUNDOFF);
  if (!Number.isNaN(special) && sum.magnitude.times(1 + share).compare(Number.MAX_VALUE) > 0)
    return undefined;
  if (special !== 0) return { kind: 'identical', value: special };
  const truth = sum.value.over(divisor);
  if (sum.isExactInAnyOrder(53, -1074)) return { kind: 'identical', value: truth.toNumber() };
  const allowed = sum.magnitude
    .times(share)
    .over(divisor)
    .plus(isMean ? Number.MIN_VALUE : 0);
  return { kind: 'within', truth, allowed, format: 'f64' };
}

export function judgeSums(
  output: 'sums' | 'means',
  { keys, values, bucketCount }: { keys: IntegerArray; values: AnyArray; bucketCount: number },
  { skipNaN }: ExtremaOptions,
  got: AnyArray,
): Failure[] {
  if (got?.length !== bucketCount)
    return [
      {
        message: `${output} is ${show(got)} of ${got?.length}, but must have ${bucketCount} elements`,
        output,
      },
    ];
  const [{ offsets, indices }, isFloat] = [grouped(keys, bucketCount), isFloatType(anyTypeOf(values))];
  for (let index = 0; index < bucketCount; index++) {
    const terms = Array.from(indices.subarray(offsets[index], offsets[index + 1]), (i) => values[i]);
    const wanted = expectationOf(
      terms.filter((term) => !(skipNaN && Number.isNaN(term))),
      isFloat,
      output === 'means',
    );
    const [failure] = wanted ? judgeNumber(`${output}[${index}]`, wanted, got[index]) : [];
    if (failure) return [{ ...failure, output, index }];
  }
  return [];
}

function sumsContract<Output extends 'sums' | 'means'>(
  output: Output,
  type: AnyType,
  options: BucketSizeOptions & ExtremaOptions,
): Contract<SumsInput, Record<Output, AnyArray>> {
  checkChoice('type', type, ANY_TYPES);
  const { generator, cases } = keyDomain(options);
  const withValues = (input: KeysInput, seed: number): SumsInput => {
    const [{ length }, pattern] = [input.keys, VALUE_PATTERNS[(seed >>> 0) % VALUE_PATTERNS.length]];
    if (!isBigIntType(type)) return { ...input, values: generateValues(type, pattern, length, seed) };
    const values = new ANY_ARRAYS[type](
      generateValues('u32', pattern, 2 * length, seed).buffer as ArrayBuffer,
    );
    // A sum that does not fit is an error, and no output.
    return { ...input, values: output === 'sums' ? values.map((own) => own / BigInt(length)) : values };
  };
  return defineContract({
    name: `bucket-${output.slice(0, -1)} of ${type}`,
    generator: fc.tuple(generator, seeds()).map(([input, seed]) => withValues(input, seed)),
    cases: cases.map((own, seed) => ({ ...own, input: () => withValues(own.input(), seed) })),
    judge: (input, got) => judgeSums(output, input, options, got[output]),
  });
}

export function createBucketSumContract(
  type: AnyType,
  options: BucketSizeOptions & ExtremaOptions = {},
): Contract<SumsInput, { sums: AnyArray }> {
  return sumsContract('sums', type, options);
}

export function createBucketMeanContract(
  type: AnyType,
  options: BucketSizeOptions & ExtremaOptions = {},
): Contract<SumsInput, { means: AnyArray }> {
  return sumsContract('means', type, options);
}
