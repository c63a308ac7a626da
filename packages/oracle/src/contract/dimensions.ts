import type { NumericArray } from '@trefoil/core';
import { fieldsOf } from './signature.js';

/** By dimension, such as `{ width: 3, height: 2 }`. */
export type Sizes = Readonly<Record<string, number>>;

export interface Dimension<Input> {
  of(input: Input): number;
  /** The input without `count` positions from `start` on. It must still be within the contract. */
  cut(input: Input, start: number, count: number): Input;
  least: number;
  /** A size that gives a kernel no trouble. */
  usual: number;
}

export type Dimensions<Input> = Readonly<Record<string, Dimension<Input>>>;

export function sizesOf<Input>(dimensions: Dimensions<Input> | undefined, input: Input): Sizes {
  return Object.fromEntries(Object.entries(dimensions ?? {}).map(([name, { of }]) => [name, of(input)]));
}

export function usualSizes<Input>(dimensions: Dimensions<Input> | undefined): Sizes {
  return Object.fromEntries(Object.entries(dimensions ?? {}).map(([name, { usual }]) => [name, usual]));
}

/** Cuts the same elements out of each of `rowCount` rows. */
function cutRows(array: NumericArray, rowCount: number, start: number, count: number): NumericArray {
  const length = array.length / rowCount;
  const result = array.slice(0, rowCount * (length - count));
  for (let row = 0; row < rowCount; row++) {
    const [from, to] = [row * length, row * (length - count)];
    result.set(array.subarray(from, from + start), to);
    result.set(array.subarray(from + start + count, from + length), to + start);
  }
  return result;
}

/** The length of these input arrays, which have the same. */
export function lengthDimension<Input extends object>(...names: (keyof Input & string)[]): Dimension<Input> {
  const arrayOf = (input: Input, name: string): NumericArray => fieldsOf<NumericArray>(input)[name];
  return {
    of: (input) => arrayOf(input, names[0]).length,
    cut: (input, start, count) => ({
      ...input,
      ...Object.fromEntries(names.map((name) => [name, cutRows(arrayOf(input, name), 1, start, count)])),
    }),
    least: 0,
    usual: 1024,
  };
}

/** The two sides of an input array that is stored row by row. Each side is a parameter, and names its dimension. */
export function gridDimensions<Input extends object>(
  name: keyof Input & string,
  width: keyof Input & string,
  height: keyof Input & string,
): Dimensions<Input> {
  const side = (own: string): Dimension<Input> => ({
    of: (input) => fieldsOf<number>(input)[own],
    cut(input, start, count) {
      const sides = fieldsOf<number>(input);
      const array = fieldsOf<NumericArray>(input)[name];
      const rowCount = own === width ? sides[height] : 1;
      const step = array.length / rowCount / sides[own];
      return {
        ...input,
        [name]: cutRows(array, rowCount, start * step, count * step),
        [own]: sides[own] - count,
      };
    },
    least: 1,
    usual: 64,
  });
  return { [width]: side(width), [height]: side(height) };
}
