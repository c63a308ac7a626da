import {
  ANY_TYPES,
  type AnyArray,
  type AnyType,
  type ElementArray,
  type ElementType,
  MAX_COUNT,
} from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { type Contract, defineContract, judgeNumber } from '@trefoil/oracle';
import { OPERATIONS, type Operation } from '../types.js';
import { type ExpectationOptions, expectationOf } from './bounds.js';
import { arrays, namedCases } from './cases.js';
import type { ArrayOf } from './patterns.js';

export interface ReductionInput<Values = ElementArray> {
  values: Values;
  /** The second input of `dot`. */
  others?: Values;
}

export interface ReductionOutput {
  value: number | bigint;
}

export interface SizeOptions {
  /** The longest input to try. By default the named cases reach 20,000,000 elements. */
  maxCount?: number | undefined;
}

/** The contract of one of this package's functions, on one element type and with these options. */
export function reductionContract<Type extends AnyType = ElementType>(
  operation: Operation,
  type: Type,
  options: ExpectationOptions & SizeOptions = {},
): Contract<ReductionInput<ArrayOf<Type>>, ReductionOutput> {
  checkChoice('operation', operation, OPERATIONS);
  checkChoice('type', type, ANY_TYPES);
  const maxCount = checkInteger('maxCount', options.maxCount ?? MAX_COUNT, 1, MAX_COUNT);
  const domain = { type, minCount: /min|max/.test(operation) ? 1 : 0, maxCount, wild: true };
  const isPaired = operation === 'dot';
  // An index of nothing is an error, not an output.
  const needsNumber = options.skipNaN && operation.startsWith('arg');
  const hasResult = (values: AnyArray): boolean => !needsNumber || !values.every(Number.isNaN);

  return defineContract<ReductionInput<ArrayOf<Type>>, ReductionOutput>({
    name: `${operation} of ${type}`,
    generator: arrays(domain, isPaired ? 2 : 1)
      .filter(([values]) => hasResult(values))
      .map(([values, others]) => (isPaired ? { values, others } : { values })),
    cases: namedCases(domain)
      .filter(({ name }) => !needsNumber || name !== 'only NaN')
      .map(({ name, build }) => ({
        name,
        input: () =>
          isPaired ? { values: build(), others: build().reverse() as ArrayOf<Type> } : { values: build() },
      })),
    judge: ({ values, others }, { value }) =>
      judgeNumber('value', expectationOf(operation, others ? [values, others] : [values], options), value),
  });
}
