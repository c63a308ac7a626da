import type { AnyArray, IntegerArray, Like, NumericArray } from '@trefoil/core';

export const COMPARISONS = ['gt', 'ge', 'lt', 'le', 'eq', 'ne'] as const;
export type Comparison = (typeof COMPARISONS)[number];

/** Each is JavaScript's operator on the element's value: a threshold is not rounded to the element type. */
export type Thresholds<Threshold = number> = Partial<Record<Comparison, Threshold>>;

/** Conditions on another column of the same table. Those on 64-bit integers may be bigints. */
export interface ColumnConditions<Column = AnyArray> extends Thresholds<number | bigint> {
  values: Column;
}

/** An element is kept if it meets all that are given. */
export interface Conditions<Mask = IntegerArray, Threshold = number, Column = AnyArray>
  extends Thresholds<Threshold> {
  /** One integer for each element, which must not be 0. */
  mask?: Mask | undefined;
  /** By any names: an element's row must meet these too. */
  where?: Readonly<Record<string, ColumnConditions<Column>>> | undefined;
}

export interface OrderOptions {
  /** `false` allows any order, which may differ from run to run. The default keeps the input's. */
  stable?: boolean | undefined;
}

export interface FilterOptions extends OrderOptions {
  /** Gives the kept elements' indices in place of their values. */
  indices?: boolean | undefined;
}

export interface ExtremaOptions {
  /** Leave out NaN, so that a bucket with nothing else is empty. Otherwise a NaN is its bucket's result. */
  skipNaN?: boolean | undefined;
}

export interface IntoOptions<Target = NumericArray> {
  /** An array of the result's class, as long as the input. The result is then a view of its start, and no new array. */
  into?: Target | undefined;
}

export type { SumsOf } from '@trefoil/core';
export type { Like };

/** `indices` decides between the two; where it is not known until run time, so is the type. */
export type Kept<Values extends AnyArray, Given> = 'indices' extends keyof Given
  ? KeptIf<Values, Given['indices']>
  : Like<Values>;
type KeptIf<Values extends AnyArray, Flag> = Flag extends true ? Uint32Array<ArrayBuffer> : Like<Values>;

/** Bucket k's elements are `indices[offsets[k]]` up to, but not including, `indices[offsets[k + 1]]`. */
export interface Buckets<Memory extends ArrayBufferLike = ArrayBufferLike> {
  offsets: Uint32Array<Memory>;
  indices: Uint32Array<Memory>;
}

export interface HistogramOptions {
  /** How many bins of equal width, 10 by default; or all the edges, ascending. */
  bins?: number | ArrayLike<number> | undefined;
  /** The outer edges of equal bins. The default is the least and the greatest value. */
  range?: readonly [number, number] | undefined;
}

export interface Histogram<Memory extends ArrayBufferLike = ArrayBufferLike> {
  /** Bin i holds `edges[i] <= value < edges[i + 1]`, and the last bin its upper edge too. */
  counts: Uint32Array<Memory>;
  /** How many values are in no bin, NaN among them. */
  outside: number;
  edges: Float32Array<Memory> | Float64Array<Memory>;
}

export interface WeightOptions<Weights = AnyArray> {
  /** One for each value, which then counts for that much. */
  weights: Weights;
}

/** As a `Histogram`, with sums of weights in place of counts. */
export interface WeightedHistogram extends Omit<Histogram<ArrayBuffer>, 'counts'> {
  counts: Float64Array<ArrayBuffer>;
}

/** The most buckets or bins. */
export const MAX_BUCKET_COUNT: number = 2 ** 20;
