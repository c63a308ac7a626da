import { invalidArgument } from '@trefoil/core/internal';
import { Ratio } from './ratio.js';

const double = new DataView(new ArrayBuffer(8));

/** Cells add 32-bit words in doubles, which is exact this many times. */
const ADDS_BETWEEN_FLUSHES = 2 ** 20;

/** Totals count in units of the smallest product of two doubles. */
const UNIT_EXPONENT = -2148;
const POSITIONS = 2046;
/** The position whose low word counts ones. */
const UNIT_POSITION = 1074;

function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The exact sum of finite terms, and what bounds on it need: their magnitude and their grain. */
export class ExactSum {
  /** Every term is a multiple of 2^grain. Infinite while all are zero. */
  grain = Number.POSITIVE_INFINITY;
  /** The positive terms' total, and the negative terms' magnitude. */
  readonly #totals = [0n, 0n];
  /** Low and high significand words, for each sign and exponent. */
  readonly #cells = new Float64Array(4 * POSITIONS);
  /** Products too wide for a double, for each sign and exponent. */
  readonly #wide = [new Map<number, bigint>(), new Map<number, bigint>()];
  #adds = 0;

  add(term: number): void {
    if (term === 0) return;
    const sign = term < 0 ? 2 : 0;
    // The longest inputs are of small whole numbers, which need no splitting.
    if ((term | 0) === term) {
      this.#cells[4 * UNIT_POSITION + sign] += Math.abs(term);
      this.grain = Math.min(this.grain, lowestBit(term));
    } else {
      const { position, low, high } = split(term);
      this.#cells[4 * position + sign] += low;
      this.#cells[4 * position + sign + 1] += high;
      this.grain = Math.min(this.grain, grainOf(position, low, high));
    }
    if (++this.#adds % ADDS_BETWEEN_FLUSHES === 0) this.#flush();
  }

  addProduct(a: number, b: number): void {
    if (a === 0 || b === 0) return;
    // Two f32 multiply exactly in a double.
    if (Math.fround(a) === a && Math.fround(b) === b) {
      this.add(a * b);
      return;
    }
    const [x, y] = [split(a), split(b)];
    const wide = this.#wide[Number(a < 0 !== b < 0)];
    const position = x.position + y.position;
    const product = BigInt(x.high * 2 ** 32 + x.low) * BigInt(y.high * 2 ** 32 + y.low);
    wide.set(position, (wide.get(position) ?? 0n) + product);
    this.grain = Math.min(
      this.grain,
      grainOf(x.position, x.low, x.high) + grainOf(y.position, y.low, y.high),
    );
  }

  /** Σ term. */
  get value(): Ratio {
    this.#flush();
    return Ratio.scaled(this.#totals[0] - this.#totals[1], UNIT_EXPONENT);
  }

  /** Σ |term|. */
  get magnitude(): Ratio {
    this.#flush();
    return Ratio.scaled(this.#totals[0] + this.#totals[1], UNIT_EXPONENT);
  }

  /**
   * Whether every order of additions is exact in a format with this precision and smallest step. Any partial
   * sum is a multiple of the grain, between the negative terms' total and the positive terms'.
   */
  isExactInAnyOrder(precision: number, leastExponent: number): boolean {
    if (this.grain === Number.POSITIVE_INFINITY) return true;
    const reach = this.magnitude.plus(this.value.abs()).over(2);
    return this.grain >= leastExponent && reach.compare(Ratio.scaled(1n, this.grain + precision)) <= 0;
  }

  #flush(): void {
    for (let cell = 0; cell < this.#cells.length; cell++) {
      if (this.#cells[cell] === 0) continue;
      const shift = (cell >> 2) + 32 * (cell & 1) + 1074;
      this.#totals[(cell >> 1) & 1] += BigInt(this.#cells[cell]) << BigInt(shift);
      this.#cells[cell] = 0;
    }
    this.#wide.forEach((wide, sign) => {
      for (const [position, total] of wide) this.#totals[sign] += total << BigInt(position);
      wide.clear();
    });
  }
}

/** |value| = (high × 2^32 + low) × 2^(position − 1074). */
function split(value: number): { position: number; low: number; high: number } {
  double.setFloat64(0, value);
  const top = double.getUint32(0) & 0x7fffffff;
  const position = Math.max(top >>> 20, 1) - 1;
  if (position >= POSITIONS) throw invalidArgument('a term', value, 'finite');
  return { position, low: double.getUint32(4), high: top - (position << 20) };
}

function grainOf(position: number, low: number, high: number): number {
  return position - 1074 + (low === 0 ? 32 + lowestBit(high) : lowestBit(low));
}
