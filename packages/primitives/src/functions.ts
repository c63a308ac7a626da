// The eight functions, as the main entry, `/reference` and `/wasm` all have them.
import { JOBS, type Jobs, type Operation } from './jobs.js';
import type { AnyArray, Indices, Like, Runs, ScanOptions, Sorted, SortOptions, Top } from './types.js';

type Result<IsAsync, Value> = IsAsync extends true ? Promise<Value> : Value;

/** The order is that of `TypedArray.prototype.sort`: −0 before +0, and NaN last. Ties keep their order. */
export interface Primitives<IsAsync extends boolean, Common> {
  /** Running sums, minima or maxima, in the input's class. Integer sums wrap, and float sums are added in f64. */
  scan<Values extends AnyArray>(
    values: Values,
    options?: Common & ScanOptions,
  ): Result<IsAsync, Like<Values>>;
  /** A sorted copy. */
  sort<Keys extends AnyArray>(keys: Keys, options?: Common & SortOptions): Result<IsAsync, Like<Keys>>;
  /** The indices that would sort the keys. */
  argsort(keys: AnyArray, options?: Common & SortOptions): Result<IsAsync, Uint32Array<ArrayBuffer>>;
  /** Sorts the keys, and moves each value with its key. */
  sortByKey<Keys extends AnyArray, Values extends AnyArray>(
    keys: Keys,
    values: Values,
    options?: Common & SortOptions,
  ): Result<IsAsync, Sorted<Like<Keys>, Like<Values>>>;
  /** The first k of the descending order, in which NaN comes first. */
  topK<Values extends AnyArray>(
    values: Values,
    k: number,
    options?: Common,
  ): Result<IsAsync, Top<Like<Values>>>;
  /** As `numpy.quantile`: 0.5 gives the median, between the two middle values if there are two. */
  quantiles(
    values: AnyArray,
    fractions: ArrayLike<number>,
    options?: Common,
  ): Result<IsAsync, Float64Array<ArrayBuffer>>;
  /** `values[index]` for each index. One out of range is an error. */
  gather<Values extends AnyArray>(
    values: Values,
    indices: Indices,
    options?: Common,
  ): Result<IsAsync, Like<Values>>;
  /** The runs of equal keys, by `Object.is`. On sorted keys, these are the groups. */
  runLengths<Keys extends AnyArray>(keys: Keys, options?: Common): Result<IsAsync, Runs<Like<Keys>>>;
}

/** How many arguments come before the options. */
const ARGUMENTS = {
  scan: 1,
  sort: 1,
  argsort: 1,
  sortByKey: 2,
  topK: 2,
  quantiles: 2,
  gather: 2,
  runLengths: 1,
};

/** `run` calls `check`, so that it can turn an error into a rejection. */
export function createFunctions<IsAsync extends boolean, Common>(
  run: <Name extends Operation>(operation: Name, check: () => Jobs[Name], options: Common) => unknown,
): Primitives<IsAsync, Common> {
  const entries = Object.entries(ARGUMENTS).map(([name, count]) => {
    const call = (...args: unknown[]): unknown => {
      const [operation, options = {}] = [name as Operation, args[count]];
      const given = [args[0], args[1]].slice(0, count).concat([options]);
      return run(operation, () => JOBS[operation](...(given as never[])), options as Common);
    };
    return [name, Object.defineProperty(call, 'name', { value: name })];
  });
  return Object.fromEntries(entries);
}
