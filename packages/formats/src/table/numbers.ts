// The grammar of a number. A cell matches as a whole or not at all: Number() would take "" and "0x1F",
// and parseFloat() would read 0.25D+03 as 0.25.
import type { DecimalMark } from './types.js';

const MINUS = '\u2212\u2013\uff0d';
const SIGN = `[-+${MINUS}]?`;
/** Apostrophes and spaces group thousands, and are never a decimal mark. */
const GROUPERS = "'\u2019 \u00a0\u2009\u202f";

function grammar(decimal: DecimalMark, thousands: DecimalMark): RegExp {
  const western = `[1-9]\\d{0,2}([${thousands}${GROUPERS}])\\d{3}(?:\\1\\d{3})*`;
  const indian = decimal === '.' ? '|[1-9]\\d?(?:,\\d\\d)+,\\d{3}' : '';
  // Python writes 1.0 as "1.", but "1," is a number and a delimiter.
  const fraction = decimal === '.' ? '\\.\\d*' : ',\\d+';
  const plain = `(?:\\d+(?:${fraction})?|[${decimal}]\\d+)(?:[eEdD]${SIGN}\\d+)?`;
  return new RegExp(`^${SIGN}(?:${plain}|(?:${western}${indian})(?:${fraction})?)$`);
}

const GRAMMARS: Readonly<Record<DecimalMark, RegExp>> = { '.': grammar('.', ','), ',': grammar(',', '.') };
/** The part of each grammar that nearly every cell is in, and that needs next to no rewriting. */
const PLAIN: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?$/,
  ',': /^-?\d+(?:,\d+)?(?:[eE][-+]?\d+)?$/,
};
const SEPARATORS: Readonly<Record<DecimalMark, RegExp>> = {
  '.': new RegExp(`[,${GROUPERS}]`, 'g'),
  ',': new RegExp(`[.${GROUPERS}]`, 'g'),
};
const MINUS_SIGNS = new RegExp(`[${MINUS}]`, 'g');
const NOT_FINITE = new RegExp(`^${SIGN}(?:nan|inf|infinity|∞)$`, 'i');

const CODES =
  'USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|HKD|SGD|INR|KRW|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BGN|TRY|BRL|MXN|ZAR';
const BEFORE = `[A-Z]{0,2}\\p{Sc}|(?:${CODES}|kr\\.?|Fr\\.)(?=\\s)|CHF(?=-)`;
const AFTER = `\\p{Sc}|(?<=\\s)(?:${CODES}|kr\\.?|zł|Kč|Ft|lei|лв\\.)`;
/** A currency at either end of an amount, inside or outside its sign or brackets. */
const MONEY = new RegExp(
  `^([-+(${MINUS}]?)\\s*(?:(${BEFORE})\\s*(.+)|(\\d(?:.*[\\d)-])?|)\\s*(${AFTER})(\\)?))$`,
  'u',
);
/** Spares most text the longer tests. */
const MAY_BE_MONEY = /^\P{L}|^\p{L}{1,3}[-.\s\p{Sc}]/u;

export function currencyOf(cell: string): string | undefined {
  return MONEY.test(cell) ? cell.replace(MONEY, '$2$5') : undefined;
}

/** Without the currency. Accounts put a negative amount in brackets or its minus last, and write 0 as a dash. */
export function bareAmount(cell: string): string {
  const amount = cell.replace(MONEY, '$1$3$4$6');
  if (amount !== cell && /^[-\u2013]$/.test(amount)) return '0';
  return amount.replace(/^\(([\d.,].*?) ?\)$|^(\d.*[.,]\d\d)-$/, '-$1$2');
}

export function readsWith(cell: string, decimal: DecimalMark): boolean {
  return GRAMMARS[decimal].test(MAY_BE_MONEY.test(cell) ? bareAmount(cell) : cell);
}

/** Whether the cell is a number under either decimal mark. */
export function isNumber(cell: string): boolean {
  return readsWith(cell, '.') || readsWith(cell, ',') || NOT_FINITE.test(cell);
}

/** The cell as Number() reads it, or undefined if it is not a number. */
export function toLiteral(cell: string, decimal: DecimalMark): string | undefined {
  if (PLAIN[decimal].test(cell)) return decimal === '.' ? cell : cell.replace(',', '.');
  if (GRAMMARS[decimal].test(cell)) {
    return cell
      .replace(SEPARATORS[decimal], '')
      .replace(',', '.')
      .replace(MINUS_SIGNS, '-')
      .replace(/d/i, 'e');
  }
  if (!NOT_FINITE.test(cell)) return undefined;
  if (/nan/i.test(cell)) return 'NaN';
  return /^[+i∞]/i.test(cell) ? 'Infinity' : '-Infinity';
}

/** Nothing unless the cell is a whole number in plain digits. */
export function integerOf(cell: string, decimal: DecimalMark): bigint | undefined {
  const digits = /^([-+]?\d+)(?:\.0*)?$/.exec(toLiteral(bareAmount(cell), decimal) ?? '')?.[1];
  return digits === undefined ? undefined : BigInt(digits);
}

/** How `value` fails to be the literal, beyond the rounding that any decimal fraction needs. */
export function lossOf(literal: string, value: number): string | undefined {
  if (value === 0)
    return /^[^eE]*[1-9]/.test(literal) ? 'is too small for f64 and would become 0' : undefined;
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return undefined;
  if (!Number.isFinite(value)) return /\d/.test(literal) ? 'is too large for f64' : undefined;
  if ((integerOf(literal, '.') ?? BigInt(value)) === BigInt(value)) return undefined;
  return `is an integer beyond 2^53 and would become ${BigInt(value)} in f64`;
}
