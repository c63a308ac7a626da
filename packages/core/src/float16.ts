// IEEE 754 binary16: a sign, 5 exponent bits and 10 fraction bits. Node.js 20 has no Float16Array.

const NOT_A_NUMBER = 0x7e00;
const INFINITY = 0x7c00;
const SIGN = 0x8000;

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

export function fromFloat16Bits(bits: number): number {
  const sign = bits & SIGN ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (1024 + fraction) * 2 ** (exponent - 25);
}

/** Truncates, which is exact for a value that binary16 holds. */
export function toFloat16Bits(value: number): number {
  if (Number.isNaN(value)) return NOT_A_NUMBER;
  single[0] = value;
  const sign = (singleBits[0] >>> 16) & SIGN;
  const exponent = ((singleBits[0] >>> 23) & 255) - 127;
  if (exponent > 15) return sign | INFINITY;
  if (exponent < -14) return sign | (Math.abs(value) * 2 ** 24);
  return sign | ((exponent + 15) << 10) | ((singleBits[0] >>> 13) & 1023);
}

/** To the nearest binary16, with ties to even. */
export function roundToFloat16(value: number): number {
  const magnitude = Math.abs(value);
  if (!(magnitude < 65_520)) return value * Number.POSITIVE_INFINITY;
  // The last bit of an f64 of this size is worth as much as that of the result.
  const carrier = (1 << (31 - Math.clz32((magnitude * 2 ** 14) | 1))) * 2 ** 28;
  return Math.sign(value) * (magnitude + carrier - carrier);
}
