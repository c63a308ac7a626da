// Arrays of binary16, which Node.js 20 has no class for.
import { fromFloat16Bits, toFloat16Bits } from '@trefoil/core/internal';

let table: Float32Array | undefined;

/** The value of every bit pattern. */
function values(): Float32Array {
  table ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromFloat16Bits(bits));
  return table;
}

export function isFloat16(value: number): boolean {
  return Object.is(values()[toFloat16Bits(value)], value);
}

export function decodeFloat16(bits: Uint16Array): Float32Array<ArrayBuffer> {
  const lookup = values();
  const result = new Float32Array(bits.length);
  for (let i = 0; i < bits.length; i++) result[i] = lookup[bits[i]];
  return result;
}

export function encodeFloat16(data: Float32Array): Uint16Array {
  const result = new Uint16Array(data.length);
  for (let i = 0; i < data.length; i++) result[i] = toFloat16Bits(data[i]);
  return result;
}
