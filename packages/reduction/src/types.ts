import type { AnyArray, BigIntArray, FloatArray, Like, SumsOf } from '@trefoil/core';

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
export type SumOf<Values extends AnyArray> = Values extends FloatArray ? number : bigint;

export type DotOf<A extends AnyArray, B extends AnyArray> = A extends FloatArray ? number : SumOf<B>;

export type ElementOf<Values extends AnyArray> = Values extends BigIntArray ? bigint : number;

export const PART_OPERATIONS = ['sum', 'mean', 'variance', 'min', 'max', 'argmin', 'argmax'] as const;
export type PartOperation = (typeof PART_OPERATIONS)[number];

export interface PartOptions<Op extends PartOperation = PartOperation> extends VarianceOptions {
  op: Op;
}

export interface AxisOptions<Op extends PartOperation = PartOperation> extends PartOptions<Op> {
  /** The values are in C order: the last axis is the one whose elements are neighbours. */
  shape: readonly number[];
  /** A negative one counts from the end. */
  axis: number;
}

/** One result for each part of the values. */
export type ResultsOf<Values extends AnyArray, Op extends PartOperation> = Op extends 'sum'
  ? SumsOf<Values>
  : Op extends 'min' | 'max'
    ? Like<Values>
    : Op extends 'argmin' | 'argmax'
      ? Uint32Array<ArrayBuffer>
      : Float64Array<ArrayBuffer>;
