import type { NumericArray, Options } from '@trefoil/core';
import { reduce } from './reduce.js';
import type { DotOf, ReductionOptions, SumOf, SumOptions, VarianceOptions } from './types.js';

export { type Backend, type Options, TrefoilError } from '@trefoil/core';
export { Accumulator, type ChunkOptions } from './accumulator.js';
export * from './types.js';

/** Integers give a bigint, never wrapped. Floats give a double, never rounded to f32. Empty input gives 0. */
export function sum<Values extends NumericArray>(
  values: Values,
  options: Options & SumOptions = {},
): Promise<SumOf<Values>> {
  return reduce('sum', [values], options) as Promise<SumOf<Values>>;
}

/** The element at `argmin`. */
export function min(values: NumericArray, options: Options & ReductionOptions = {}): Promise<number> {
  return reduce('min', [values], options) as Promise<number>;
}

/** The element at `argmax`. */
export function max(values: NumericArray, options: Options & ReductionOptions = {}): Promise<number> {
  return reduce('max', [values], options) as Promise<number>;
}

/** The index of the first NaN or, without one, of the first smallest element. Empty input is an error. */
export function argmin(values: NumericArray, options: Options & ReductionOptions = {}): Promise<number> {
  return reduce('argmin', [values], options) as Promise<number>;
}

/** The index of the first NaN or, without one, of the first largest element. Empty input is an error. */
export function argmax(values: NumericArray, options: Options & ReductionOptions = {}): Promise<number> {
  return reduce('argmax', [values], options) as Promise<number>;
}

/** Empty input gives NaN. */
export function mean(values: NumericArray, options: Options & SumOptions = {}): Promise<number> {
  return reduce('mean', [values], options) as Promise<number>;
}

/** Σ (x − mean)² / (count − ddof). Empty input gives NaN. */
export function variance(values: NumericArray, options: Options & VarianceOptions = {}): Promise<number> {
  return reduce('variance', [values], options) as Promise<number>;
}

/** Σ a[i] × b[i]: a bigint if both hold integers, else a double. Empty input gives 0. */
export function dot<A extends NumericArray, B extends NumericArray>(
  a: A,
  b: B,
  options: Options & ReductionOptions = {},
): Promise<DotOf<A, B>> {
  return reduce('dot', [a, b], options) as Promise<DotOf<A, B>>;
}
