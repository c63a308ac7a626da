import type { FloatArray, NumericArray } from '@trefoil/core';

export const OPERATIONS = ['sum', 'min', 'max', 'argmin', 'argmax', 'mean', 'variance', 'dot'] as const;
export type Operation = (typeof OPERATIONS)[number];

export interface ReductionOptions {
  /** Leave out NaN, or for `dot` the pairs that hold one. Otherwise a NaN is the result. */
  skipNaN?: boolean | undefined;
}

export interface SumOptions extends ReductionOptions {
  /** The true result, rounded once: the same bits on every backend and device. */
  exact?: boolean | undefined;
}

export interface VarianceOptions extends ReductionOptions {
  /** The divisor is the count less this: 0 (the default) for a population, 1 for a sample. */
  ddof?: number | undefined;
}

/** Integers give a bigint, floats a number. */
export type SumOf<Values extends NumericArray> = Values extends FloatArray ? number : bigint;

export type DotOf<A extends NumericArray, B extends NumericArray> = A extends FloatArray ? number : SumOf<B>;
