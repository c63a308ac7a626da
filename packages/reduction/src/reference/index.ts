// The functions of the package's main entry, synchronous and in plain loops.
import type { NumericArray } from '@trefoil/core';
import { createJob } from '../job.js';
import type { DotOf, ReductionOptions, SumOf, SumOptions, VarianceOptions } from '../types.js';
import { runReference } from './run.js';

export function sum<Values extends NumericArray>(values: Values, options: SumOptions = {}): SumOf<Values> {
  return runReference(createJob('sum', [values], options)) as SumOf<Values>;
}

export function min(values: NumericArray, options: ReductionOptions = {}): number {
  return runReference(createJob('min', [values], options)) as number;
}

export function max(values: NumericArray, options: ReductionOptions = {}): number {
  return runReference(createJob('max', [values], options)) as number;
}

export function argmin(values: NumericArray, options: ReductionOptions = {}): number {
  return runReference(createJob('argmin', [values], options)) as number;
}

export function argmax(values: NumericArray, options: ReductionOptions = {}): number {
  return runReference(createJob('argmax', [values], options)) as number;
}

export function mean(values: NumericArray, options: SumOptions = {}): number {
  return runReference(createJob('mean', [values], options)) as number;
}

export function variance(values: NumericArray, options: VarianceOptions = {}): number {
  return runReference(createJob('variance', [values], options)) as number;
}

export function dot<A extends NumericArray, B extends NumericArray>(
  a: A,
  b: B,
  options: ReductionOptions = {},
): DotOf<A, B> {
  return runReference(createJob('dot', [a, b], options)) as DotOf<A, B>;
}
