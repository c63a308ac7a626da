import {
  ANY_TYPES,
  type AnyArray,
  type AnyType,
  type BigIntArray,
  type IntegerArray,
  type Like,
} from '@trefoil/core';

export type { AnyArray, Like };

export const KEY_TYPES: typeof ANY_TYPES = ANY_TYPES;
export type KeyType = AnyType;

export const SCAN_OPERATIONS = ['sum', 'min', 'max'] as const;
export type ScanOperation = (typeof SCAN_OPERATIONS)[number];

/** An index then fits an i32, and the words of a 64-bit array can be counted in a u32. */
export const MAX_LENGTH: number = 2 ** 31 - 1;

export type Indices = IntegerArray | BigIntArray;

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
