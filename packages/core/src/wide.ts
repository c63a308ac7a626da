// 64-bit integers beside the other element types. JavaScript gives their elements as bigints.
import {
  checkNotDetached,
  ELEMENT_ARRAYS,
  ELEMENT_TYPES,
  type ElementType,
  elementTypeOf,
  type NumericArray,
} from './elements.js';
import { invalidArgument, TrefoilError, tagOf } from './errors.js';

export const ANY_TYPES = [...ELEMENT_TYPES, 'i64', 'u64'] as const;
export type AnyType = (typeof ANY_TYPES)[number];

export type BigIntArray = BigInt64Array | BigUint64Array;
export type AnyArray = NumericArray | BigIntArray;

export const ANY_ARRAYS = { ...ELEMENT_ARRAYS, i64: BigInt64Array, u64: BigUint64Array } as const;

export function bytesOf(type: AnyType): 4 | 8 {
  return type.endsWith('64') ? 8 : 4;
}

export function isBigIntType(type: AnyType): type is 'i64' | 'u64' {
  return type === 'i64' || type === 'u64';
}

export function isBigIntArray(values: unknown): values is BigIntArray {
  return /^Big(Int|Uint)64Array$/.test(tagOf(values));
}

/** As `elementTypeOf`, which refuses these. */
export function anyTypeOf(values: unknown, name = 'values'): AnyType {
  if (isBigIntArray(values)) {
    checkNotDetached(name, values);
    elementTypeOf(carrierOf(values), name);
    return tagOf(values) === 'BigInt64Array' ? 'i64' : 'u64';
  }
  if (/^(Int|Uint|Float(?!16))\d+(Clamped)?Array$/.test(tagOf(values))) return elementTypeOf(values, name);
  const hint = Array.isArray(values) ? '; convert it with Float64Array.from' : '';
  throw invalidArgument(name, values, `a Float32Array, a Float64Array or a typed array of integers${hint}`);
}

/** 64-bit integers travel as the f64 of the same bits, which a copy between two arrays of that class keeps. */
export function carrierOf(values: AnyArray): NumericArray {
  if (!isBigIntArray(values)) return values;
  // A detached buffer allows no view.
  return values.length > 0
    ? new Float64Array(values.buffer, values.byteOffset, values.length)
    : new Float64Array();
}

export function carrierTypeOf(type: AnyType): ElementType {
  return isBigIntType(type) ? 'f64' : type;
}

/** Of the same built-in class: a Node.js `Buffer` gives a plain `Uint8Array`. */
export function createLike<Values extends AnyArray>(values: Values, length: number): Values {
  return new (Reflect.get(globalThis, tagOf(values)))(length);
}

/** The sums of many parts of an array. */
export type SumsOf<Values> = Values extends Float32Array | Float64Array
  ? Float64Array<ArrayBuffer>
  : Values extends Int8Array | Int16Array | Int32Array | BigInt64Array
    ? BigInt64Array<ArrayBuffer>
    : BigUint64Array<ArrayBuffer>;

export function sumTypeOf(type: AnyType): 'f64' | 'i64' | 'u64' {
  return `${type[0] as 'f' | 'i' | 'u'}64`;
}

/** A sum of 64-bit integers may not fit 64 bits, and is never wrapped. */
export function checkSumFits(type: AnyType, sum: bigint, index: number): bigint {
  const isSigned = type[0] === 'i';
  if (sum === (isSigned ? BigInt.asIntN : BigInt.asUintN)(64, sum)) return sum;
  throw new TrefoilError(
    'limit-exceeded',
    `sum ${index} is ${sum}, which does not fit a ${isSigned ? 'BigInt64Array' : 'BigUint64Array'}; convert the values to f64`,
  );
}
