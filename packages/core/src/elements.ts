import { invalidArgument, refusal, TrefoilError, tagOf } from './errors.js';

export const ELEMENT_TYPES = ['i32', 'u32', 'f32', 'f64'] as const;
export type ElementType = (typeof ELEMENT_TYPES)[number];

export interface ElementArrays {
  i32: Int32Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
}
export type ElementArray = ElementArrays[ElementType];
export type FloatArray = Float32Array | Float64Array;
export type IntegerArray =
  Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array | Uint8ClampedArray;
export type NumericArray = IntegerArray | FloatArray;

/** A new array of the same built-in class: a Node.js `Buffer` gives a plain `Uint8Array`. */
export type Like<Values extends NumericArray | BigInt64Array | BigUint64Array> = Values extends Uint8Array
  ? ReturnType<Uint8Array['slice']>
  : ReturnType<Values['slice']>;

/** Counts and indices are 32-bit words on every backend. */
export const MAX_COUNT: number = 2 ** 32 - 1;

export const ELEMENT_BYTES: Readonly<Record<ElementType, number>> = { i32: 4, u32: 4, f32: 4, f64: 8 };

export const ELEMENT_ARRAYS = {
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
} as const;

/** What kernels can keep in memory: the element types, and the narrow ones of images. */
export interface StoredArrays extends ElementArrays {
  u8: Uint8Array;
  u16: Uint16Array;
}
export type StoredType = keyof StoredArrays;
export const STORED_ARRAYS = { ...ELEMENT_ARRAYS, u8: Uint8Array, u16: Uint16Array } as const;

const TYPE_OF_TAG: Readonly<Record<string, ElementType | undefined>> = {
  Int8Array: 'i32',
  Int16Array: 'i32',
  Int32Array: 'i32',
  Uint8Array: 'u32',
  Uint8ClampedArray: 'u32',
  Uint16Array: 'u32',
  Uint32Array: 'u32',
  Float32Array: 'f32',
  Float64Array: 'f64',
};

export function isFloatType(type: ElementType | 'i64' | 'u64'): type is 'f32' | 'f64' {
  return type === 'f32' || type === 'f64';
}

/** Such an array looks empty. Node.js 20 has no `detached` to ask. */
export function checkNotDetached(name: string, { byteLength, buffer }: ArrayBufferView): void {
  try {
    if (byteLength === 0) new Uint8Array(buffer, 0, 0);
  } catch {
    throw refusal(
      `${name}'s buffer is detached: it was transferred, or it is WASM memory that has grown since`,
    );
  }
}

/** The type that `values` is computed in: narrow integers widen and keep their signedness. */
export function elementTypeOf(values: unknown, name = 'values'): ElementType {
  const type = TYPE_OF_TAG[tagOf(values)];
  if (!type) {
    const hint = Array.isArray(values) ? '; convert it with Float64Array.from' : '';
    throw invalidArgument(
      name,
      values,
      `a Float32Array, a Float64Array or a typed array of 8- to 32-bit integers${hint}`,
    );
  }
  const { length } = values as NumericArray;
  checkNotDetached(name, values as NumericArray);
  if (length > MAX_COUNT) {
    throw new TrefoilError(
      'limit-exceeded',
      `${name} has ${length} elements, but may have at most ${MAX_COUNT}`,
    );
  }
  return type;
}

export function viewOf<Type extends StoredType>(
  type: Type,
  buffer: ArrayBufferLike,
  byteOffset: number,
  length: number,
): StoredArrays[Type] {
  return new STORED_ARRAYS[type](buffer as ArrayBuffer, byteOffset, length) as StoredArrays[Type];
}

/** An input that was detached after it was checked must not read as empty, or as zeros. */
export function checkStillThere(input: { length: number }, length: number): void {
  if (input.length < length) {
    throw refusal("an input's buffer was detached or shrunk during the call");
  }
}
