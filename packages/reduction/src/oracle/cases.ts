// Inputs for the contracts: seeded generators, and named cases for mistakes that libraries have really made.
import { type AnyType, type ElementType, isFloatType } from '@trefoil/core';
import { boundarySizes, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import { type ArrayOf, fillArray, generateValues, patternsFor } from './patterns.js';

export interface Domain<Type extends AnyType = ElementType> {
  type: Type;
  minCount: number;
  maxCount: number;
  /** Whether subnormals, magnitudes that overflow, NaN and the infinities occur. */
  wild: boolean;
}

export interface ValuesCase<Type extends AnyType = ElementType> {
  name: string;
  count: number;
  build(): ArrayOf<Type>;
}

/** Random inputs stay quick to run and to shrink. Larger sizes are named cases. */
const MAX_RANDOM_COUNT = 70_000;
const MAX_LISTED_COUNT = 20;

/** Rounded to nearest with ties to even in f64; an f32 needs two terms to reach each. */
const ROUNDING_TIES = [
  [1, 2 ** -53],
  [1, 2 ** -52, 2 ** -53],
  [1, 2 ** -53, 2 ** -120],
  [1, -(2 ** -54), -(2 ** -120)],
  [1, 2 ** -24, 2 ** -100],
];

function elements({ type, wild }: Domain<AnyType>): fc.Arbitrary<number> {
  if (type === 'i32') return fc.integer();
  if (type === 'u32') return fc.nat(2 ** 32 - 1);
  if (!isFloatType(type)) return fc.maxSafeInteger();
  const tame = { min: -(2 ** 80), max: 2 ** 80, noNaN: true };
  return (type === 'f32' ? fc.float : fc.double)(wild ? {} : tame);
}

/** `arity` arrays of one length: short ones that shrink element by element, or patterns that shrink in size. */
export function arrays<Type extends AnyType>(
  domain: Domain<Type>,
  arity: number,
): fc.Arbitrary<ArrayOf<Type>[]> {
  const { type, minCount, maxCount, wild } = domain;
  const oneForEach = { minLength: arity, maxLength: arity };
  const listed = fc
    .array(fc.array(elements(domain), oneForEach), {
      minLength: minCount,
      maxLength: Math.min(maxCount, MAX_LISTED_COUNT),
    })
    .map((rows) =>
      Array.from({ length: arity }, (_, i) => fillArray(type, rows.length, (row) => rows[row][i])),
    );
  const recipe = fc.tuple(fc.noBias(fc.constantFrom(...patternsFor(type, wild))), seeds());
  const patterned = fc
    .tuple(boundarySizes(minCount, Math.min(maxCount, MAX_RANDOM_COUNT)), fc.array(recipe, oneForEach))
    .map(([count, recipes]) => recipes.map(([pattern, seed]) => generateValues(type, pattern, count, seed)));
  return fc.oneof({ arbitrary: listed, weight: 1 }, { arbitrary: patterned, weight: 3 });
}

export function namedCases<Type extends AnyType>({
  type,
  minCount,
  maxCount,
  wild,
}: Domain<Type>): ValuesCase<Type>[] {
  const listed = (name: string, values: number[]): ValuesCase<Type> => ({
    name,
    count: values.length,
    build: () => fillArray(type, values.length, (i) => values[i]),
  });
  const filled = (name: string, count: number, fill: (index: number) => number): ValuesCase<Type> => ({
    name,
    count,
    build: () => fillArray(type, count, fill),
  });

  const cases = [
    listed('empty', []),
    listed('one element', [7]),
    listed('a repeated extreme', [4, 9, 1, 9, 9, 1]),
    filled('100,000 equal values', 100_000, () => 3),
    filled('a count that f32 cannot hold', 2 ** 24 + 1, (i) => (i === 0 ? 2 ** 24 - 1 : 0)),
    filled('one element past 65,535 workgroups of 256', 65_535 * 256 + 1, (i) =>
      i === 65_535 * 256 ? 5 : i & 1,
    ),
    filled('20,000,000 ones', 20_000_000, () => 1),
  ];
  if (!isFloatType(type)) {
    for (const word of [0, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, ...(type.endsWith('64') ? [2 ** 63, -1] : [])])
      cases.push(filled(`all 0x${word.toString(16)}`, 70_001, () => word));
  } else {
    cases.push(
      listed('−0 before +0', [-0, 0]),
      listed('+0 before −0', [0, -0]),
      listed('cancellation', [2 ** 60, 1, -(2 ** 60)]),
    );
    cases.push(...ROUNDING_TIES.map((values, i) => listed(`rounding tie ${i + 1}`, values)));
  }
  if (isFloatType(type) && wild) {
    const [largest, smallest] =
      type === 'f32' ? [(2 - 2 ** -23) * 2 ** 127, 2 ** -149] : [Number.MAX_VALUE, Number.MIN_VALUE];
    cases.push(
      listed('two NaN', [1, Number.NaN, 3, Number.NaN]),
      listed('only NaN', [Number.NaN, Number.NaN]),
      listed('both infinities', [1, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]),
      listed('NaN, then only −∞', [Number.NaN, Number.NEGATIVE_INFINITY]),
      listed('overflow', [largest, largest]),
      listed('overflow on the way', [largest, largest, -largest, -largest, 1]),
      listed('overflow beside −∞', [largest, largest, Number.NEGATIVE_INFINITY]),
      listed('−∞ beside the smallest value', [Number.NEGATIVE_INFINITY, smallest]),
      listed('subnormals', [smallest, 2 * smallest, -4 * smallest, 0]),
      ...[0, 10_000, 20_000].map((place) =>
        filled(`NaN at ${place} of 20,001`, 20_001, (i) => (i === place ? Number.NaN : i)),
      ),
    );
  }
  return cases.filter(({ count }) => count >= minCount && count <= maxCount);
}
