// The contract for ports of the sum.
import {
  ELEMENT_ARRAYS,
  ELEMENT_TYPES,
  type ElementArray,
  type ElementArrays,
  type ElementType,
  isFloatType,
  MAX_COUNT,
} from '@trefoil/core';
import { checkChoice, checkFlag, checkInteger } from '@trefoil/core/internal';
import {
  type Contract,
  defineContract,
  type Expectation,
  type ExpectedArray,
  F32_ROUNDOFF,
  gamma,
  judgeNumber,
  lengthDimension,
  type Mistake,
  rememberingLast,
} from '@trefoil/oracle';
import { expectationOf } from './bounds.js';
import { arrays, namedCases } from './cases.js';
import type { SizeOptions } from './contracts.js';
import { sumProbes, wholeNumbers } from './probes.js';

export interface SumInput<Type extends ElementType = 'f32'> {
  values: ElementArrays[Type];
}

export interface SumOutput<Type extends ElementType = 'f32'> {
  sum: ElementArrays[Type];
}

export interface SumOptions<Type extends ElementType = ElementType> extends SizeOptions {
  /** Of the values and the sum, by default f32. Integer sums wrap. */
  type?: Type | undefined;
  /** The most additions that a term passes through. `pairwise` is ⌈log₂ n⌉, and `exact` rounds once. By default, any order. */
  depth?: number | 'pairwise' | 'exact' | undefined;
  /** Whether NaN and the infinities occur. */
  specialValues?: boolean | undefined;
}

type Input = SumInput<ElementType>;
type Output = SumOutput<ElementType>;

/** Longer cases are probes. */
const MAX_NAMED_COUNT = 70_001;
/** The tail that a port may be found to drop. */
const TILES = [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096];

function magnitudeOf(values: ElementArray): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.abs(values[i]) || 0;
  return total;
}

function mistakesOf(isRight: (values: ElementArray, output: Output) => boolean): Mistake<Input, Output>[] {
  const of = (pattern: string, edit: (values: ElementArray) => ElementArray): Mistake<Input, Output> => ({
    pattern: `matches the sum ${pattern}`,
    matches: ({ values }, output) => isRight(edit(values), output),
  });
  return [
    of('of the magnitudes', (values) => values.map(Math.abs)),
    of('of the positive values', (values) => values.filter((value) => value > 0)),
    of('of the values cut to whole numbers', (values) => values.map(Math.trunc)),
    of('without the first element', (values) => values.subarray(1)),
    of('without the last element', (values) => values.subarray(0, -1)),
    ...TILES.map((tile) =>
      of(`of the whole tiles of ${tile}: the tail is dropped`, (values) =>
        values.subarray(0, values.length - (values.length % tile)),
      ),
    ),
  ];
}

/** By default: finite f32 values that no order overflows, any order of additions, and subnormals may flush. */
export function createSumContract<Type extends ElementType = 'f32'>(
  options: SumOptions<Type> = {},
): Contract<SumInput<Type>, SumOutput<Type>> {
  const { depth } = options;
  const type = checkChoice('type', options.type ?? 'f32', ELEMENT_TYPES);
  const hasSpecials = checkFlag('specialValues', options.specialValues) && isFloatType(type);
  const maxCount = checkInteger('maxCount', options.maxCount ?? MAX_COUNT, 1, MAX_COUNT);
  if (typeof depth === 'string') checkChoice('depth', depth, ['pairwise', 'exact']);
  const domain = { type, minCount: 0, maxCount: Math.min(maxCount, MAX_NAMED_COUNT), wild: false };

  const expectationFor = (values: ElementArray): Expectation => {
    const expectation = expectationOf('sum', [values], {
      format: type === 'f32' ? 'f32' : 'f64',
      flushes: type === 'f32',
      roundsOnce: depth === 'exact',
      depth: typeof depth === 'string' ? Math.ceil(Math.log2(Math.max(1, values.length))) : depth,
    });
    if (expectation.kind === 'within' || typeof expectation.value === 'number') return expectation;
    return {
      kind: 'identical',
      value: ELEMENT_ARRAYS[type].of(Number(BigInt.asIntN(32, expectation.value)))[0],
    };
  };
  const remembered = rememberingLast(({ values }: Input) => expectationFor(values));
  const expectedOf = (input: Input): ExpectedArray => {
    const own = remembered(input);
    const [truth, allowed] =
      own.kind === 'within' ? [own.truth.toNumber(), own.allowed.toNumber()] : [Number(own.value), 0];
    return isFloatType(type)
      ? { truth: Float64Array.of(truth), allowed, scale: magnitudeOf(input.values) }
      : { truth: Float64Array.of(truth) };
  };

  const contract = defineContract<Input, Output>({
    name: 'sum',
    signature: { inputs: { values: { type } }, outputs: { sum: { type, shape: () => [1] } } },
    dimensions: { count: lengthDimension('values') },
    supports: maxCount < MAX_COUNT ? `count <= ${maxCount}` : undefined,
    generator: arrays(domain, 1).map(([values]) => ({ values })),
    cases: namedCases(domain).map(({ name, build }) => ({ name, input: () => ({ values: build() }) })),
    probes: (seed, isThorough) => sumProbes(type, hasSpecials, seed, isThorough),
    typical: (sizes, seed) => wholeNumbers(type, sizes, seed),
    refuse({ values }) {
      const finite = values.every(Number.isFinite) ? values : values.filter(Number.isFinite);
      if (finite !== values && !hasSpecials) return 'values has NaN or an infinity';
      const reach = magnitudeOf(finite) * (1 + gamma(values.length, F32_ROUNDOFF));
      return reach < (type === 'f32' ? 2 ** 128 : Number.MAX_VALUE)
        ? undefined
        : 'some order of additions may overflow';
    },
    judge: (input, { sum }) =>
      judgeNumber('sum', remembered(input), sum[0]).map((failure) => ({ ...failure, index: 0 })),
    expect: (input) => ({ sum: expectedOf(input) }),
    compare: (input, { sum }) => ({ name: 'sum', got: sum, ...expectedOf(input) }),
    mistakes: mistakesOf(
      (values, { sum }) => judgeNumber('sum', expectationFor(values), sum[0]).length === 0,
    ),
  });
  return contract as unknown as Contract<SumInput<Type>, SumOutput<Type>>;
}

/** Any order of f32 additions passes. */
export const sumContract: Contract<SumInput, SumOutput> = createSumContract();
