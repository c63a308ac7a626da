const PRECISION = 53;

/** The smallest f64 is 2^LEAST_EXPONENT. Exact sums count in that unit. */
export const LEAST_EXPONENT = -1074;

function bitLength(value: bigint): number {
  return value.toString(2).length;
}

/** The f64 nearest to integer × 2^exponent ÷ divisor, ties to even. A divisor of 0 is an empty mean's: NaN. */
export function roundOnce(integer: bigint, exponent: number, divisor: number): number {
  if (divisor === 0) return Number.NaN;
  if (integer < 0n) return -roundOnce(-integer, exponent, divisor);

  // The last place is this or the next: the first at which the quotient fits the precision.
  const estimate = bitLength(integer) - bitLength(BigInt(divisor)) + exponent - PRECISION;
  for (let place = Math.max(estimate, LEAST_EXPONENT); ; place++) {
    const numerator = integer << BigInt(Math.max(exponent - place, 0));
    const denominator = BigInt(divisor) << BigInt(Math.max(place - exponent, 0));
    const quotient = numerator / denominator;
    if (bitLength(quotient) > PRECISION) continue;
    const excess = 2n * (numerator % denominator) - denominator;
    const roundsUp = excess > 0n || (excess === 0n && quotient % 2n === 1n);
    return Number(roundsUp ? quotient + 1n : quotient) * 2 ** place;
  }
}

const double = new DataView(new ArrayBuffer(8));

/** A finite f64 in units of the least one. */
export function unitsOf(value: number): bigint {
  double.setFloat64(0, Math.abs(value));
  const bits = double.getBigUint64(0);
  const [exponent, fraction] = [bits >> 52n, BigInt.asUintN(52, bits)];
  const units = exponent === 0n ? fraction : (2n ** 52n + fraction) << (exponent - 1n);
  return value < 0 ? -units : units;
}
