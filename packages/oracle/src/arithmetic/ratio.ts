import { invalidArgument } from '@trefoil/core/internal';

const scratch = new DataView(new ArrayBuffer(8));

/** Every double, and every midpoint of two, has at most this many decimals. */
const DECIMALS = 1075;
const DECIMAL_SCALE = 10n ** BigInt(DECIMALS);

export type Exact = Ratio | number | bigint;

/** An exact rational, so that a truth and its bound never round, overflow or underflow. */
export class Ratio {
  readonly numerator: bigint;
  /** Positive. */
  readonly denominator: bigint;

  private constructor(numerator: bigint, denominator: bigint) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  static of(value: Exact): Ratio {
    if (value instanceof Ratio) return value;
    if (typeof value === 'bigint' || Number.isInteger(value)) return new Ratio(BigInt(value), 1n);
    if (!Number.isFinite(value)) throw invalidArgument('value', value, 'finite');
    scratch.setFloat64(0, Math.abs(value));
    const bits = scratch.getBigUint64(0);
    const position = Math.max(Number(bits >> 52n), 1) - 1;
    const significand = bits - (BigInt(position) << 52n);
    return Ratio.scaled(value < 0 ? -significand : significand, position - 1074);
  }

  /** integer × 2^exponent. */
  static scaled(integer: bigint, exponent: number): Ratio {
    return exponent >= 0
      ? new Ratio(integer << BigInt(exponent), 1n)
      : new Ratio(integer, 1n << BigInt(-exponent));
  }

  plus(other: Exact): Ratio {
    const { numerator, denominator } = Ratio.of(other);
    return new Ratio(
      this.numerator * denominator + numerator * this.denominator,
      this.denominator * denominator,
    );
  }

  minus(other: Exact): Ratio {
    return this.plus(Ratio.of(other).times(-1n));
  }

  times(other: Exact): Ratio {
    const { numerator, denominator } = Ratio.of(other);
    return new Ratio(this.numerator * numerator, this.denominator * denominator);
  }

  over(other: Exact): Ratio {
    const { numerator, denominator } = Ratio.of(other);
    if (numerator === 0n) throw invalidArgument('the divisor', 0, 'other than 0');
    const sign = numerator < 0n ? -1n : 1n;
    return new Ratio(sign * this.numerator * denominator, sign * this.denominator * numerator);
  }

  abs(): Ratio {
    return this.numerator < 0n ? this.times(-1n) : this;
  }

  /** Negative, zero or positive as this is below, equal to or above `other`. */
  compare(other: Exact): number {
    const { numerator } = this.minus(other);
    return Number(numerator > 0n) - Number(numerator < 0n);
  }

  /** The nearest double, ties to even. The engine's decimal parser rounds, so no backend shares this code. */
  toNumber(): number {
    const scaled = this.abs().numerator * DECIMAL_SCALE;
    const trace = scaled % this.denominator === 0n ? 0 : 1;
    const magnitude = Number(`${scaled / this.denominator}${trace}e-${DECIMALS + 1}`);
    return this.numerator < 0n ? -magnitude : magnitude;
  }

  /** The nearest f32, ties to even. */
  toFloat32(): number {
    const nearest = this.toNumber();
    const side = Number.isFinite(nearest) ? this.compare(nearest) : 0;
    // Rounding twice is safe once an inexact double is made odd, for then it is no midpoint of two f32.
    scratch.setFloat64(0, nearest);
    const bits = scratch.getBigUint64(0);
    if (side !== 0 && nearest !== 0 && bits % 2n === 0n)
      scratch.setBigUint64(0, bits + BigInt(side * Math.sign(nearest)));
    return Math.fround(scratch.getFloat64(0));
  }
}
