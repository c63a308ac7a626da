import { ELEMENT_TYPES, type ElementArray, type ElementType, MAX_COUNT } from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { boundarySizes, type Contract, defineContract } from '@trefoil/oracle';
import fc from 'fast-check';
import {
  type Buckets,
  type FilterOptions,
  type Histogram,
  MAX_BUCKET_COUNT,
  type OrderOptions,
} from '../types.js';
import { conditionCases, histogramCases, keyCases, type SizedCase, thresholdCases } from './cases.js';
import {
  type FilterInput,
  filterInputs,
  type HistogramInput,
  histogramInputs,
  type KeysInput,
  keyInputs,
  PORT_BUCKET_COUNT,
  withValues,
} from './generators.js';
import { judgeBuckets, judgeCounts, judgeExtrema, judgeFilter, judgeHistogram } from './judge.js';
import { generateMask, generateValues } from './patterns.js';

export interface SizeOptions {
  /** The longest input to try. By default one case has 16,776,961 elements. */
  maxCount?: number | undefined;
}

export interface BucketSizeOptions extends SizeOptions {
  /** The fewest and the most buckets or bins to try, by default 1 and 2^20. */
  minBucketCount?: number | undefined;
  maxBucketCount?: number | undefined;
}

export type ExtremaInput = KeysInput & { values: ElementArray };

function maxCountOf({ maxCount = MAX_COUNT }: SizeOptions): number {
  return checkInteger('maxCount', maxCount, 1, MAX_COUNT);
}

function fitting<Input>(cases: SizedCase<Input>[], options: SizeOptions): SizedCase<Input>[] {
  return cases.filter(({ count }) => count <= maxCountOf(options));
}

function bucketRangeOf({
  minBucketCount = 1,
  maxBucketCount = MAX_BUCKET_COUNT,
}: BucketSizeOptions): [number, number] {
  const least = checkInteger('minBucketCount', minBucketCount, 1, MAX_BUCKET_COUNT);
  return [least, checkInteger('maxBucketCount', maxBucketCount, least, MAX_BUCKET_COUNT)];
}

/** Very many buckets are slow to judge, and seldom drawn. */
function bucketCounts(options: BucketSizeOptions): fc.Arbitrary<number> {
  const [least, most] = bucketRangeOf(options);
  const usual = boundarySizes(least, Math.max(least, Math.min(most, PORT_BUCKET_COUNT)));
  return fc.oneof({ arbitrary: usual, weight: 7 }, { arbitrary: boundarySizes(least, most), weight: 1 });
}

export function keyDomain(options: BucketSizeOptions): {
  generator: fc.Arbitrary<KeysInput>;
  cases: SizedCase<KeysInput>[];
} {
  const [least, most] = bucketRangeOf(options);
  return {
    generator: keyInputs(maxCountOf(options), bucketCounts(options)),
    cases: fitting(
      keyCases((wanted) => Math.max(least, Math.min(most, wanted))),
      options,
    ),
  };
}

function mapCases<From, To>(cases: SizedCase<From>[], map: (input: From) => To): SizedCase<To>[] {
  return cases.map((own) => ({ ...own, input: () => map(own.input()) }));
}

/** The contract of `filter` on one element type. With `masked`, every input has a mask. */
export function createFilterContract(
  type: ElementType,
  options: FilterOptions & SizeOptions & { masked?: boolean } = {},
): Contract<FilterInput, { kept: ElementArray }> {
  checkChoice('type', type, ELEMENT_TYPES);
  const { masked = false } = options;
  const withMask = ({ values, conditions }: FilterInput): FilterInput => ({
    values,
    conditions: masked ? { ...conditions, mask: generateMask(values.length, 0.9, 1) } : conditions,
  });
  return defineContract({
    name: `filter of ${type}`,
    generator: filterInputs(type, maxCountOf(options), masked),
    cases: mapCases(fitting([...conditionCases(type), ...thresholdCases(type)], options), withMask),
    judge: ({ values, conditions }, { kept }) => judgeFilter(values, conditions, options, kept),
  });
}

export function createBucketCountsContract(
  options: BucketSizeOptions = {},
): Contract<KeysInput, { counts: Uint32Array }> {
  return defineContract({
    name: 'bucket-counts',
    ...keyDomain(options),
    judge: ({ keys, bucketCount }, { counts }) => judgeCounts(keys, bucketCount, counts),
  });
}

function extremaContract<Output extends 'maxima' | 'minima'>(
  output: Output,
  type: ElementType,
  options: BucketSizeOptions,
): Contract<ExtremaInput, Record<Output, ElementArray>> {
  checkChoice('type', type, ELEMENT_TYPES);
  const { generator, cases } = keyDomain(options);
  // All on the losing side of zero, which a bucket that starts from 0 gets wrong.
  const pattern = output === 'maxima' ? 'negative' : 'ascending';
  return defineContract({
    name: `bucket-${output.slice(0, 3)}${type === 'i32' ? '' : ` of ${type}`}`,
    generator: withValues(type, generator),
    cases: mapCases(cases, (input) => ({
      ...input,
      values: generateValues(type, pattern, input.keys.length, 1),
    })),
    judge: ({ keys, values, bucketCount }, got) =>
      judgeExtrema(output, keys, values, bucketCount, got[output]),
  });
}

export function createBucketMaxContract(
  type: ElementType,
  options: BucketSizeOptions = {},
): Contract<ExtremaInput, { maxima: ElementArray }> {
  return extremaContract('maxima', type, options);
}

export function createBucketMinContract(
  type: ElementType,
  options: BucketSizeOptions = {},
): Contract<ExtremaInput, { minima: ElementArray }> {
  return extremaContract('minima', type, options);
}

export function createBucketizeContract(
  options: OrderOptions & BucketSizeOptions = {},
): Contract<KeysInput, Buckets> {
  return defineContract({
    name: 'bucketize',
    ...keyDomain(options),
    judge: ({ keys, bucketCount }, got) => judgeBuckets(keys, bucketCount, options, got),
  });
}

/** The bounds on buckets apply to the random inputs with equal bins. */
export function createHistogramContract(
  type: ElementType,
  options: BucketSizeOptions = {},
): Contract<HistogramInput, Omit<Histogram, 'edges'>> {
  checkChoice('type', type, ELEMENT_TYPES);
  return defineContract({
    name: `histogram of ${type}`,
    generator: histogramInputs(type, maxCountOf(options), bucketCounts(options)),
    cases: fitting(histogramCases(type), options),
    judge: ({ values, ...bins }, got) => judgeHistogram(values, bins, got),
  });
}
