// f16 and bf16. Their values travel in a Float32Array, and take two bytes only in a kernel's own memory.
import { type NumericArray, STORED_ARRAYS, type StoredType } from '@trefoil/core';
import { fromFloat16Bits, roundToFloat16, toFloat16Bits } from '@trefoil/core/internal';

export type NarrowFloat = 'f16' | 'bf16';
export type FloatType = NarrowFloat | 'f32' | 'f64';
export type TensorType = StoredType | NarrowFloat;

export interface FloatFormat {
  /** The largest relative error of rounding to nearest. */
  roundoff: number;
  /** Anything smaller may be flushed to zero. */
  leastNormal: number;
  most: number;
  round(value: number): number;
}

const [single, singleBits] = ((own) => [own, new Uint32Array(own.buffer)] as const)(new Float32Array(1));

function roundToBfloat16(value: number): number {
  single[0] = value;
  if (!Number.isNaN(value))
    singleBits[0] = (singleBits[0] + 0x7fff + ((singleBits[0] >>> 16) & 1)) & 0xffff0000;
  return single[0];
}

export const FLOAT_FORMATS: Readonly<Record<FloatType, FloatFormat>> = {
  f16: { roundoff: 2 ** -11, leastNormal: 2 ** -14, most: 65_504, round: roundToFloat16 },
  bf16: { roundoff: 2 ** -8, leastNormal: 2 ** -126, most: 2 ** 128 - 2 ** 120, round: roundToBfloat16 },
  f32: { roundoff: 2 ** -24, leastNormal: 2 ** -126, most: 2 ** 128 - 2 ** 104, round: Math.fround },
  f64: { roundoff: 2 ** -53, leastNormal: 2 ** -1022, most: Number.MAX_VALUE, round: Number },
};

export const isFloat = (type: TensorType): type is FloatType => type in FLOAT_FORMATS;
export const isNarrow = (type: TensorType): type is NarrowFloat => type === 'f16' || type === 'bf16';

/** As a signature has it. */
export function storageOf(type: TensorType): { type: StoredType; format?: NarrowFloat } {
  return isNarrow(type) ? { type: 'f32', format: type } : { type };
}

/** The elements as a kernel's memory holds them. */
export function encode(values: ArrayLike<number>, type: TensorType): NumericArray {
  if (!isNarrow(type)) return new STORED_ARRAYS[type](values);
  const bits = new Uint16Array(values.length);
  for (let i = 0; i < bits.length; i++) {
    single[0] = FLOAT_FORMATS[type].round(values[i]);
    bits[i] = type === 'f16' ? toFloat16Bits(single[0]) : singleBits[0] >>> 16;
  }
  return bits;
}

export function decode(stored: NumericArray, type: TensorType): NumericArray {
  if (!isNarrow(type)) return stored;
  if (type === 'f16') return new Float32Array(stored).map(fromFloat16Bits);
  return new Float32Array(new Uint32Array(stored).map((bits) => bits << 16).buffer);
}

/** The class of what `encode` gives. */
export function arrayOf(type: TensorType): (typeof STORED_ARRAYS)[StoredType] {
  return STORED_ARRAYS[isNarrow(type) ? 'u16' : type];
}
