// IEEE 754 binary16: a sign, 5 exponent bits and 10 fraction bits. Node.js 20 has no Float16Array.

const NOT_A_NUMBER = 0x7e00;
const INFINITY = 0x7c00;
const SIGN = 0x8000;

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

function decode(bits: number): number {
  const sign = bits & SIGN ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (1024 + fraction) * 2 ** (exponent - 25);
}

let table: Float32Array | undefined;

/** The value of every bit pattern. */
function values(): Float32Array {
  table ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => decode(bits));
  return table;
}

/** Truncates, which is exact for the values that `isFloat16` accepts. */
function encode(value: number): number {
  if (Number.isNaN(value)) return NOT_A_NUMBER;
  single[0] = value;
  const sign = (singleBits[0] >>> 16) & SIGN;
  const exponent = ((singleBits[0] >>> 23) & 255) - 127;
  if (exponent > 15) return sign | INFINITY;
  if (exponent < -14) return sign | (Math.abs(value) * 2 ** 24);
  return sign | ((exponent + 15) << 10) | ((singleBits[0] >>> 13) & 1023);
}

export function isFloat16(value: number): boolean {
  return Object.is(values()[encode(value)], value);
}

export function decodeFloat16(bits: Uint16Array): Float32Array<ArrayBuffer> {
  const lookup = values();
  const result = new Float32Array(bits.length);
  for (let i = 0; i < bits.length; i++) result[i] = lookup[bits[i]];
  return result;
}

export function encodeFloat16(data: Float32Array): Uint16Array {
  const result = new Uint16Array(data.length);
  for (let i = 0; i < data.length; i++) result[i] = encode(data[i]);
  return result;
}
