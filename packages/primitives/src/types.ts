import type { IntegerArray, NumericArray, Like as NumericLike } from '@trefoil/core';

export const KEY_TYPES = ['i32', 'u32', 'f32', 'f64', 'i64', 'u64'] as const;
export type KeyType = (typeof KEY_TYPES)[number];

export const SCAN_OPERATIONS = ['sum', 'min', 'max'] as const;
export type ScanOperation = (typeof SCAN_OPERATIONS)[number];

/** An index then fits an i32, and the words of a 64-bit array can be counted in a u32. */
export const MAX_LENGTH: number = 2 ** 31 - 1;

export type AnyArray = NumericArray | BigInt64Array | BigUint64Array;
export type Indices = IntegerArray | BigInt64Array | BigUint64Array;

/** A new array of the same built-in class. */
export type Like<Values extends AnyArray> = Values extends NumericArray
  ? NumericLike<Values>
  : ReturnType<Values['slice']>;

export interface ScanOptions {
  /** The default is `sum`. */
  op?: ScanOperation | undefined;
  /** Whether an element is part of its own result, as by default. */
  inclusive?: boolean | undefined;
}

export interface SortOptions {
  /** The reverse order, with NaN first. Ties still keep their order. */
  descending?: boolean | undefined;
}

export interface Sorted<Keys, Values> {
  keys: Keys;
  values: Values;
}

export interface Top<Values> {
  values: Values;
  indices: Uint32Array<ArrayBuffer>;
}

/** Run i has the key `keys[i]`, and goes from `offsets[i]` up to `offsets[i + 1]`. */
export interface Runs<Keys> {
  keys: Keys;
  offsets: Uint32Array<ArrayBuffer>;
}
