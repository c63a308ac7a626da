import type { AnyArray, BigIntArray, IntegerArray, Options } from '@trefoil/core';
import { axisJob, segmentsJob } from './parts/job.js';
import { reduceParts } from './parts/reduce.js';
import { reduce } from './reduce.js';
import type {
  AxisOptions,
  DotOf,
  ElementOf,
  PartOperation,
  PartOptions,
  ReductionOptions,
  ResultsOf,
  SumOf,
  SumOptions,
  VarianceOptions,
} from './types.js';

export { type Backend, type Options, TrefoilError } from '@trefoil/core';
export { Accumulator, type ChunkOptions } from './accumulator.js';
export * from './types.js';

/** Integers give a bigint, never wrapped. Floats give a double, never rounded to f32. Empty input gives 0. */
export function sum<Values extends AnyArray>(
  values: Values,
  options: Options & SumOptions = {},
): Promise<SumOf<Values>> {
  return reduce('sum', [values], options) as Promise<SumOf<Values>>;
}

/** The element at `argmin`. */
export function min<Values extends AnyArray>(
  values: Values,
  options: Options & ReductionOptions = {},
): Promise<ElementOf<Values>> {
  return reduce('min', [values], options) as Promise<ElementOf<Values>>;
}

/** The element at `argmax`. */
export function max<Values extends AnyArray>(
  values: Values,
  options: Options & ReductionOptions = {},
): Promise<ElementOf<Values>> {
  return reduce('max', [values], options) as Promise<ElementOf<Values>>;
}

/** The index of the first NaN or, without one, of the first smallest element. Empty input is an error. */
export function argmin(values: AnyArray, options: Options & ReductionOptions = {}): Promise<number> {
  return reduce('argmin', [values], options) as Promise<number>;
}

/** The index of the first NaN or, without one, of the first largest element. Empty input is an error. */
export function argmax(values: AnyArray, options: Options & ReductionOptions = {}): Promise<number> {
  return reduce('argmax', [values], options) as Promise<number>;
}

/** Empty input gives NaN. */
export function mean(values: AnyArray, options: Options & SumOptions = {}): Promise<number> {
  return reduce('mean', [values], options) as Promise<number>;
}

/** Σ (x − mean)² / (count − ddof). Empty input gives NaN. */
export function variance(values: AnyArray, options: Options & VarianceOptions = {}): Promise<number> {
  return reduce('variance', [values], options) as Promise<number>;
}

/** Σ a[i] × b[i]: a bigint if both hold integers, else a double. Empty input gives 0. */
export function dot<A extends AnyArray, B extends AnyArray>(
  a: A,
  b: B,
  options: Options & ReductionOptions = {},
): Promise<DotOf<A, B>> {
  return reduce('dot', [a, b], options) as Promise<DotOf<A, B>>;
}

/** Reduces along one axis, as NumPy does. The results are in C order, in the shape without that axis. */
export async function reduceAxis<Values extends AnyArray, Op extends PartOperation>(
  values: Values,
  options: Options & AxisOptions<Op>,
): Promise<ResultsOf<Values, Op>> {
  return (await reduceParts(axisJob(values, options), options)) as ResultsOf<Values, Op>;
}

/** One result for each `values.subarray(offsets[i], offsets[i + 1])`. An index counts from its segment's start. */
export async function reduceSegments<Values extends AnyArray, Op extends PartOperation>(
  values: Values,
  offsets: IntegerArray | BigIntArray,
  options: Options & PartOptions<Op>,
): Promise<ResultsOf<Values, Op>> {
  return (await reduceParts(segmentsJob(values, offsets, options), options)) as ResultsOf<Values, Op>;
}
