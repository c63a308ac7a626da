import type { NumericArray } from '@trefoil/core';

export function sumOfIntegers(values: NumericArray): bigint {
  let sum = 0n;
  for (let i = 0; i < values.length; i++) sum += BigInt(values[i]);
  return sum;
}

/** By halves, as in NumPy. One running total would lose three digits of the sample's double sum. */
export function sumOfFloats(values: NumericArray, start = 0, end = values.length): number {
  if (end - start > 128) {
    const middle = Math.floor((start + end) / 2);
    return sumOfFloats(values, start, middle) + sumOfFloats(values, middle, end);
  }
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i];
  return sum;
}

/** The true sum of finite values, in units of the smallest f64. */
export function sumInUnits(values: NumericArray): bigint {
  const double = new DataView(new ArrayBuffer(8));
  let sum = 0n;
  for (let i = 0; i < values.length; i++) {
    double.setFloat64(0, Math.abs(values[i]));
    const bits = double.getBigUint64(0);
    const exponent = bits >> 52n;
    const fraction = BigInt.asUintN(52, bits);
    const units = exponent === 0n ? fraction : (2n ** 52n + fraction) << (exponent - 1n);
    sum += values[i] < 0 ? -units : units;
  }
  return sum;
}

export function dotOfIntegers(a: NumericArray, b: NumericArray): bigint {
  let sum = 0n;
  for (let i = 0; i < a.length; i++) sum += BigInt(a[i]) * BigInt(b[i]);
  return sum;
}

export function dotOfFloats(a: NumericArray, b: NumericArray): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Σ (x − mean)², in two passes. Measuring from the first element keeps a large mean from drowning the spread. */
export function squaredDeviations(values: NumericArray): number {
  const origin = values[0];
  let shiftedSum = 0;
  for (let i = 0; i < values.length; i++) shiftedSum += values[i] - origin;
  const shiftedMean = shiftedSum / values.length;

  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - origin - shiftedMean;
    squares += deviation * deviation;
  }
  return squares;
}

/** The first NaN unless they are skipped, else the first extreme element, else −1. */
export function indexOfExtreme(values: NumericArray, largest: boolean, skipNaN: boolean): number {
  let best = -1;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) {
      if (!skipNaN) return i;
    } else if (best < 0 || (largest ? values[i] > values[best] : values[i] < values[best])) {
      best = i;
    }
  }
  return best;
}
