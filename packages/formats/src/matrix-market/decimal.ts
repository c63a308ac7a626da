// From a decimal significand and exponent to the nearest f64, several times as fast as Number().

/** `high` is below 10 times this, and so exact. */
export const HIGH_FULL = 1e14;
/** The most that `scale` may be, so that `low` and a product's error add exactly. */
export const MAX_SCALE = 1e7;

/** Within this, no product or error term overflows or is subnormal. */
const MAX_POWER = 250;
/** The largest power of ten that f64 holds exactly. */
const MAX_EXACT_POWER = 22;
/** Relative. Digits dropped after the 22nd cost under 10^-21 < 2^-69, and the arithmetic under 2^-100. */
const ERROR_BOUND = 2 ** -68;
const SPLITTER = 2 ** 27 + 1;

/** Each power of ten as a sum of two doubles, at `power + MAX_POWER`. Filled on first use. */
const heads = new Float64Array(2 * MAX_POWER + 1);
const tails = new Float64Array(2 * MAX_POWER + 1);

function fillPower(power: number): void {
  const ten = 10n ** BigInt(Math.abs(power));
  // Leaves a quotient of at least 120 bits.
  const unit = power < 0 ? 1n << BigInt(120 + Math.ceil(-power * Math.log2(10))) : 1n;
  const scaled = power < 0 ? unit / ten : ten;
  const head = Number(scaled);
  heads[power + MAX_POWER] = head / Number(unit);
  tails[power + MAX_POWER] = Number(scaled - BigInt(head)) / Number(unit);
}

function powerAt(power: number): number {
  if (heads[power + MAX_POWER] === 0) fillPower(power);
  return power + MAX_POWER;
}

/** Dekker's: exactly what rounding took from a × b. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** (high × scale + low) × 10^power, correctly rounded; or NaN if it is extreme, or too near a tie to be sure. */
export function toDouble(high: number, scale: number, low: number, power: number): number {
  if (scale === 1 && Math.abs(power) <= MAX_EXACT_POWER) {
    // Clinger's case: both operands are exact, so the one operation rounds correctly.
    const ten = heads[powerAt(Math.abs(power))];
    return power < 0 ? high / ten : high * ten;
  }
  if (Math.abs(power) > MAX_POWER) return Number.NaN;

  // The significand, exactly, as head + tail.
  const rest = productError(high, scale) + low;
  const head = high * scale + rest;
  const tail = rest - (head - high * scale);

  const at = powerAt(power);
  const product = head * heads[at];
  const correction = productError(head, heads[at]) + (head * tails[at] + tail * heads[at]);

  // Rounding is monotonic: if both ends of the interval round alike, so does the true value.
  const margin = product * ERROR_BOUND;
  const below = product + (correction - margin);
  return below === product + (correction + margin) ? below : Number.NaN;
}
