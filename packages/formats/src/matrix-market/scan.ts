// The fast path, for entries in plain ASCII that are in range. It raises no errors: it leaves any other line
// to `fields.ts`. The bytes end in a line break, which stops every loop here.
import { HIGH_FULL, MAX_SCALE, toDouble } from './decimal.js';
import type { Entries } from './entries.js';
import { isBreak } from './lines.js';

const TAB = 9;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LOWER_CASE_BIT = 32;
const LOWER_D = 100;
const LOWER_E = 101;

function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

/** The loops over digits copy their constants, as V8 loads and checks a module's on every turn. */
export class Scanner {
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Adds the entry on the line at `start` and gives the place of its line break, or adds nothing and gives -1. */
  scanEntry(start: number, entries: Entries, line: number): number {
    const { layout, field, rowCount, columnCount } = entries.header;
    this.at = start;
    let row = 0;
    let column = 0;
    if (layout === 'coordinate') {
      row = this.index();
      column = this.index();
      if (row < 1 || row > rowCount || column < 1 || column > columnCount) return -1;
    }
    const value = field === 'pattern' ? 1 : this.value();
    if (field === 'integer' ? !Number.isSafeInteger(value) : Number.isNaN(value)) return -1;
    this.skipBlanks();
    if (!isBreak(this.bytes[this.at]) || entries.isFull) return -1;
    entries.add(row - 1, column - 1, value, line);
    return this.at;
  }

  private skipBlanks(): void {
    while (isBlank(this.bytes[this.at])) this.at++;
  }

  /** Exact below 2^53, and out of every range above. */
  private digits(): number {
    const { bytes } = this;
    let { at } = this;
    let whole = 0;
    const zero = ZERO;
    for (let digit = bytes[at] - zero; digit >= 0 && digit <= 9; digit = bytes[++at] - zero)
      whole = 10 * whole + digit;
    this.at = at;
    return whole;
  }

  private sign(): number {
    const code = this.bytes[this.at];
    if (code === MINUS || code === PLUS) this.at++;
    return code === MINUS ? -1 : 1;
  }

  /** 0 unless the field is all digits. */
  private index(): number {
    this.skipBlanks();
    const index = this.digits();
    const code = this.bytes[this.at];
    return isBlank(code) || isBreak(code) ? index : 0;
  }

  /** 0 if there is none, and NaN if it has no digits. */
  private exponent(): number {
    const letter = this.bytes[this.at] | LOWER_CASE_BIT;
    if (letter !== LOWER_E && letter !== LOWER_D) return 0;
    this.at++;
    const sign = this.sign();
    const start = this.at;
    const exponent = sign * this.digits();
    return this.at > start ? exponent : Number.NaN;
  }

  /** NaN unless a decimal number is next that `toDouble` is sure of. */
  private value(): number {
    this.skipBlanks();
    const sign = this.sign();
    const { bytes, at: start } = this;
    let at = start;
    let point = -1;
    let high = 0;
    let scale = 1;
    let low = 0;
    let dropped = 0;
    const zero = ZERO;
    const highFull = HIGH_FULL;
    for (; ; at++) {
      const digit = bytes[at] - zero;
      if (digit < 0 || digit > 9) {
        if (bytes[at] !== POINT || point >= 0) break;
        point = at;
      } else if (high < highFull) {
        high = 10 * high + digit;
      } else if (scale < MAX_SCALE) {
        low = 10 * low + digit;
        scale *= 10;
      } else {
        dropped++;
      }
    }
    if (at - start === (point < 0 ? 0 : 1)) return Number.NaN;
    this.at = at;
    const power = this.exponent() + dropped - (point < 0 ? 0 : at - point - 1);
    return Number.isNaN(power) ? Number.NaN : sign * toDouble(high, scale, low, power);
  }
}
