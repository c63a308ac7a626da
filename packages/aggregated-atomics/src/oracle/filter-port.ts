// The contract for ports of the sample's filter.
import {
  ELEMENT_ARRAYS,
  ELEMENT_TYPES,
  type ElementArray,
  type ElementArrays,
  type ElementType,
  MAX_COUNT,
} from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import {
  type Comparison,
  type Contract,
  defineContract,
  lengthDimension,
  type Mistake,
} from '@trefoil/oracle';
import fc from 'fast-check';
import type { OrderOptions } from '../types.js';
import { thresholdCases } from './cases.js';
import type { SizeOptions } from './contracts.js';
import { MAX_RANDOM_COUNT, valueArrays } from './generators.js';
import { judgeFilter } from './judge.js';
import { distinctValues, filterProbes, type Thresholded } from './probes.js';
import { tamed } from './tame.js';

export interface ThresholdInput<Type extends ElementType = 'i32'> {
  values: ElementArrays[Type];
  /** Of the values' type too. */
  threshold: number;
}

export interface ThresholdOptions<Type extends ElementType = ElementType> extends OrderOptions, SizeOptions {
  /** The default is i32. */
  type?: Type | undefined;
  /** Whether floats include NaN, the infinities, subnormals and −0. */
  specialValues?: boolean | undefined;
}

type Output = { kept: ElementArray };

const MAX_COMPARED_COUNT = 2 ** 20;

function keptOf({ values, threshold }: Thresholded): ElementArray {
  return values.filter((value) => value > threshold);
}

/** How often each input element was kept. Equal values share the blame. */
function compare({ values, threshold }: Thresholded, { kept }: Output): Comparison | undefined {
  if (values.length > MAX_COMPARED_COUNT) return undefined;
  const [given, taken] = [values, kept].map((array) => {
    const counts = new Map<number, number>();
    for (const value of array) counts.set(value, (counts.get(value) ?? 0) + 1);
    return counts;
  });
  return {
    name: 'values',
    truth: Float64Array.from(values, (value) => Number(value > threshold)),
    got: Float64Array.from(values, (value) => (taken.get(value) ?? 0) / (given.get(value) as number)),
  };
}

function mistakesOf(stable: boolean): Mistake<Thresholded, Output>[] {
  const isAmong = (right: ElementArray, { kept }: Output): boolean =>
    judgeFilter(right, {}, { stable: false }, kept).length === 0;
  const keeping = (
    pattern: string,
    keeps: (value: number, threshold: number) => boolean,
  ): Mistake<Thresholded, Output> => ({
    pattern: `matches a filter that ${pattern}`,
    matches: ({ values, threshold }, output) =>
      isAmong(
        values.filter((value) => keeps(value, threshold)),
        output,
      ),
  });
  return [
    {
      pattern: 'has the right values, but not in their order',
      isSymptom: true,
      matches: (input, output) => stable && isAmong(keptOf(input), output),
    },
    keeping('also keeps values equal to the threshold', (value, threshold) => value >= threshold),
    keeping('keeps the values below the threshold', (value, threshold) => value < threshold),
    keeping('compares with 0 and not with the threshold', (value) => value > 0),
    keeping('compares as unsigned', (value, threshold) => value >>> 0 > threshold >>> 0),
    keeping('compares as f32', (value, threshold) => Math.fround(value) > Math.fround(threshold)),
    keeping('compares by a subtraction that overflows', (value, threshold) => ((value - threshold) | 0) > 0),
    keeping('takes 0 for an empty slot', (value, threshold) => value > threshold && value !== 0),
    {
      pattern: 'has the right number of values, but not the right ones',
      isSymptom: true,
      matches: (input, output) =>
        output.kept.length === keptOf(input).length && !isAmong(keptOf(input), output),
    },
  ];
}

/** The values and the threshold as their ranks, which compare alike. */
function* ranked({ values, threshold }: Thresholded): Generator<Thresholded> {
  const order = values.length <= 64 ? [...new Set([...values, threshold])].sort((a, b) => a - b) : [];
  if (order.some((value, rank) => value !== rank) && !order.includes(Number.NaN))
    yield { values: values.map((value) => order.indexOf(value)), threshold: order.indexOf(threshold) };
}

/** The values above a threshold, by default of i32 and in any order. */
export function createThresholdContract<Type extends ElementType = 'i32'>(
  options: ThresholdOptions<Type> = {},
): Contract<ThresholdInput<Type>, { kept: ElementArrays[Type] }> {
  const { stable = false, specialValues = false } = options;
  const type = checkChoice('type', options.type ?? 'i32', ELEMENT_TYPES);
  const maxCount = checkInteger('maxCount', options.maxCount ?? MAX_COUNT, 1, MAX_COUNT);
  const tame = ({ values, threshold }: Thresholded): Thresholded => ({
    values: tamed(values, specialValues),
    threshold: tamed(ELEMENT_ARRAYS[type].of(threshold), specialValues)[0],
  });
  const contract = defineContract<Thresholded, Output>({
    name: 'filter',
    signature: {
      inputs: { values: { type } },
      parameters: ['threshold'],
      outputs: { kept: { type, shape: ({ values }) => [values.length], isVariable: true } },
    },
    dimensions: { count: lengthDimension('values') },
    supports: maxCount < MAX_COUNT ? `count <= ${maxCount}` : undefined,
    generator: fc
      .tuple(valueArrays(type, maxCount), fc.option(fc.noBias(fc.nat()), { freq: 4 }), fc.integer())
      .map(([values, place, other]) =>
        tame({ values, threshold: place === null ? other : (values[place % values.length] ?? 0) }),
      ),
    cases: thresholdCases(type)
      .filter(({ count }) => count <= Math.min(maxCount, MAX_RANDOM_COUNT))
      .map(({ name, input }) => ({
        name: name.replace(/ above .*/, ''),
        input() {
          const { values, conditions } = input();
          return tame({ values, threshold: conditions.gt as number });
        },
      })),
    probes: (seed, isThorough) =>
      filterProbes(type, seed, isThorough).map((probe) => ({
        ...probe,
        input: (sizes, own) => tame(probe.input(sizes, own)),
      })),
    typical: (sizes, seed) => distinctValues(type, sizes, seed),
    refuse: ({ threshold }) =>
      Object.is(ELEMENT_ARRAYS[type].of(threshold)[0], threshold) || threshold === 0
        ? undefined
        : `threshold is ${threshold}, which is no ${type}`,
    simpler: ranked,
    judge: ({ values, threshold }, { kept }) => judgeFilter(values, { gt: threshold }, { stable }, kept),
    expect: (input) => ({ kept: { truth: keptOf(input) } }),
    isExact: true,
    compare,
    mistakes: mistakesOf(stable),
  });
  return contract as unknown as Contract<ThresholdInput<Type>, { kept: ElementArrays[Type] }>;
}

export const filterContract: Contract<ThresholdInput, { kept: Int32Array }> = createThresholdContract();
