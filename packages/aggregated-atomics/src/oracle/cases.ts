// Named cases, for mistakes that libraries and the CUDA sample have really made.
import { ELEMENT_ARRAYS, type ElementArray, type ElementType, isFloatType } from '@trefoil/core';
import type { NamedCase } from '@trefoil/oracle';
import type { Conditions } from '../types.js';
import type { FilterInput, HistogramInput, KeysInput } from './generators.js';
import { generateKeys, generateValues, type KeyPattern, landmarksOf, neighbourOf } from './patterns.js';

export interface SizedCase<Input> extends NamedCase<Input> {
  count: number;
}

const PAST_ONE_DIMENSION = 65_535 * 256 + 1;
const PAST_NAME = 'one element past 65,535 workgroups of 256';

/** Zeros and ones, and then a 2. */
function withDistinctLast<Array extends ElementArray>(array: Array): Array {
  for (let i = 1; i < array.length; i += 2) array[i] = 1;
  array[array.length - 1] = 2;
  return array;
}

/** Those whose only condition is a `gt` that the type holds. */
export function thresholdCases(type: ElementType): SizedCase<FilterInput>[] {
  const above = (
    name: string,
    count: number,
    gt: number,
    build: () => ElementArray,
  ): SizedCase<FilterInput> => ({
    name,
    count,
    input: () => ({ values: build(), conditions: { gt } }),
  });
  const ones = (count: number) => (): ElementArray => new ELEMENT_ARRAYS[type](count).fill(1);
  const landmarks = landmarksOf(type);
  return [
    above('empty', 0, 0, ones(0)),
    above('one element', 1, 0, ones(1)),
    above('none kept', 20_001, 1, ones(20_001)),
    above('all kept', 20_001, 0, () => generateValues(type, 'ascending', 20_002, 1).slice(1)),
    above('only the last kept', 20_001, 1, () => withDistinctLast(new ELEMENT_ARRAYS[type](20_001))),
    ...landmarks.map((gt) =>
      above(
        `the type's landmarks above ${gt}`,
        landmarks.length,
        gt,
        () => new ELEMENT_ARRAYS[type](landmarks),
      ),
    ),
    above(PAST_NAME, PAST_ONE_DIMENSION, 0, () =>
      withDistinctLast(new ELEMENT_ARRAYS[type](PAST_ONE_DIMENSION)),
    ),
  ];
}

export function conditionCases(type: ElementType): SizedCase<FilterInput>[] {
  const landmarks = landmarksOf(type);
  const conditions: Conditions[] = [
    {},
    { gt: 2.5 },
    { le: 0.1 },
    { eq: 0.1 },
    { eq: -0 },
    { ne: 0 },
    { ne: 2.5 },
    { ne: Number.NaN },
    { ge: Number.NaN },
    { ge: -0.5, lt: 2 ** 31 },
    { gt: 1, lt: 1 },
    { ge: Number.NEGATIVE_INFINITY, le: Number.POSITIVE_INFINITY, ne: 1 },
  ];
  return conditions.map((own) => ({
    name: `the type's landmarks with ${Object.entries(own).flat().join(' ') || 'no condition'}`,
    count: landmarks.length,
    input: () => ({ values: new ELEMENT_ARRAYS[type](landmarks), conditions: own }),
  }));
}

/** `fit` gives the nearest number of buckets that the contract allows. */
export function keyCases(fit: (bucketCount: number) => number): SizedCase<KeysInput>[] {
  const drawn = (name: string, pattern: KeyPattern, count: number, wanted: number): SizedCase<KeysInput> => ({
    name,
    count,
    input: () => ({ keys: generateKeys(pattern, count, fit(wanted), 1), bucketCount: fit(wanted) }),
  });
  const past = (): KeysInput => ({
    keys: withDistinctLast(new Uint32Array(PAST_ONE_DIMENSION)).map((key) => key % fit(5)),
    bucketCount: fit(5),
  });
  return [
    drawn('empty', 'uniform', 0, 5),
    drawn('one bucket', 'uniform', 1001, 1),
    drawn('every key the same', 'equal', 20_001, 256),
    drawn('skewed keys', 'skewed', 20_001, 5000),
    drawn('empty buckets', 'sparse', 20_001, 257),
    drawn('the most buckets', 'uniform', 20_001, Number.POSITIVE_INFINITY),
    { name: PAST_NAME, count: PAST_ONE_DIMENSION, input: past },
  ];
}

export function histogramCases(type: ElementType): SizedCase<HistogramInput>[] {
  const listed = (
    name: string,
    values: number[],
    options: Omit<HistogramInput, 'values'>,
  ): SizedCase<HistogramInput> => ({
    name,
    count: values.length,
    input: () => ({ values: new ELEMENT_ARRAYS[type](values), ...options }),
  });
  const outsiders = [neighbourOf(type, 1, -1), neighbourOf(type, 3, 1)];
  const cases = [
    listed('empty', [], { bins: 3 }),
    listed('one value', [7], { bins: 4 }),
    listed('neighbours of the range', [1, 1.5, 2.5, ...outsiders], { bins: 2, range: [1, 3] }),
    listed('on the last edge', [1, 2, 3], { bins: 2, range: [1, 3] }),
    listed("the type's landmarks", landmarksOf(type), { bins: 10, range: [0, 1] }),
    listed('bins beyond the type', landmarksOf(type), { bins: [-1e300, -1e200, 0, 0, 1e200, 1e300] }),
    listed('infinite edges', landmarksOf(type), {
      bins: [Number.NEGATIVE_INFINITY, 1, Number.POSITIVE_INFINITY],
    }),
    {
      name: PAST_NAME,
      count: PAST_ONE_DIMENSION,
      input: () => ({ values: withDistinctLast(new ELEMENT_ARRAYS[type](PAST_ONE_DIMENSION)), bins: 3 }),
    },
  ];
  const tenths = Array.from({ length: 11 }, (_, i) => i / 10);
  return isFloatType(type) ? [...cases, listed('tenths', tenths, { bins: 10, range: [0, 1] })] : cases;
}
