import { ELEMENT_TYPES, type ElementArray, type ElementType, MAX_COUNT, show } from '@trefoil/core';
import { checkChoice, checkInteger, tagOf } from '@trefoil/core/internal';
import { type Contract, defineContract, judgeNumber } from '@trefoil/oracle';
import { OPERATIONS, type Operation } from '../types.js';
import { type Accuracy, type ExpectationOptions, expectationOf } from './bounds.js';
import { arrays, namedCases } from './cases.js';

export interface ReductionInput {
  values: ElementArray;
  /** The second input of `dot`. */
  others?: ElementArray;
}

export interface ReductionOutput {
  value: number | bigint;
}

export interface SizeOptions {
  /** The longest input to try. By default the named cases reach 20,000,000 elements. */
  maxCount?: number;
}

/** The contract of one of this package's functions, on one element type and with these options. */
export function reductionContract(
  operation: Operation,
  type: ElementType,
  options: ExpectationOptions & SizeOptions = {},
): Contract<ReductionInput, ReductionOutput> {
  checkChoice('operation', operation, OPERATIONS);
  checkChoice('type', type, ELEMENT_TYPES);
  const maxCount = checkInteger('maxCount', options.maxCount ?? MAX_COUNT, 1, MAX_COUNT);
  const domain = { type, minCount: /min|max/.test(operation) ? 1 : 0, maxCount, wild: true };
  const isPaired = operation === 'dot';
  // An index of nothing is an error, not an output.
  const needsNumber = options.skipNaN && operation.startsWith('arg');
  const hasResult = (values: ElementArray): boolean => !needsNumber || !values.every(Number.isNaN);

  return defineContract<ReductionInput, ReductionOutput>({
    name: `${operation} of ${type}`,
    generator: arrays(domain, isPaired ? 2 : 1)
      .filter(([values]) => hasResult(values))
      .map(([values, others]) => (isPaired ? { values, others } : { values })),
    cases: namedCases(domain)
      .filter(({ name }) => !needsNumber || name !== 'only NaN')
      .map(({ name, build }) => ({
        name,
        input: () => (isPaired ? { values: build(), others: build().reverse() } : { values: build() }),
      })),
    judge: ({ values, others }, { value }) =>
      judgeNumber('value', expectationOf(operation, others ? [values, others] : [values], options), value),
  });
}

export interface SumInput {
  values: Float32Array;
}

export interface SumOutput {
  sum: Float32Array;
}

/** The contract for ports of the f32 sum: finite values that no order overflows, and subnormals may flush. */
export function createSumContract(
  options: Pick<Accuracy, 'depth'> & SizeOptions = {},
): Contract<SumInput, SumOutput> {
  const maxCount = checkInteger('maxCount', options.maxCount ?? MAX_COUNT, 1, MAX_COUNT);
  const domain = { type: 'f32', minCount: 0, maxCount, wild: false } as const;
  const accuracy = { format: 'f32', flushes: true, depth: options.depth } as const;

  return defineContract<SumInput, SumOutput>({
    name: 'sum',
    generator: arrays(domain, 1).map(([values]) => ({ values: values as Float32Array })),
    cases: namedCases(domain).map(({ name, build }) => ({
      name,
      input: () => ({ values: build() as Float32Array }),
    })),
    judge({ values }, { sum }) {
      if (tagOf(sum) === 'Float32Array' && sum.length === 1) {
        return judgeNumber('sum', expectationOf('sum', [values], accuracy), sum[0]);
      }
      const length = ArrayBuffer.isView(sum) ? ` of ${sum.length} elements` : '';
      return [
        {
          message: `sum is ${show(sum)}${length}, but must be a Float32Array of one element`,
          output: 'sum',
          got: sum,
        },
      ];
    },
  });
}

/** Any order of f32 additions passes. */
export const sumContract: Contract<SumInput, SumOutput> = createSumContract();
