// The text in a Netpbm file: words between white space, and comments from # to the end of the line.
import { TrefoilError } from '@trefoil/core';

export const LF = 0x0a;
export const CR = 0x0d;
const HASH = 0x23;
const ZERO = 0x30;
/** No word of the format is near this long, and a longer one is only quoted in a message. */
const LONGEST_WORD = 256;

export function isSpace(byte: number): boolean {
  return byte === 0x20 || (byte >= 0x09 && byte <= CR);
}

export function endsWord(byte: number | undefined): boolean {
  return byte === undefined || byte === HASH || isSpace(byte);
}

export function truncated(detail: string): TrefoilError {
  return new TrefoilError('invalid-file', `the file is truncated: ${detail}; copy or save it again`);
}

export class Scanner {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at: number) {
    this.bytes = bytes;
    this.at = at;
  }

  get remaining(): number {
    return this.bytes.length - this.at;
  }

  /** Stops before the line break. */
  skipLine(): void {
    while (this.remaining > 0 && this.bytes[this.at] !== LF && this.bytes[this.at] !== CR) this.at++;
  }

  /** Moves to the next word, and says whether there is one. */
  advance(): boolean {
    while (this.remaining > 0) {
      const byte = this.bytes[this.at];
      if (byte === HASH) this.skipLine();
      else if (isSpace(byte)) this.at++;
      else return true;
    }
    return false;
  }

  /** The text from `start` to here. */
  textFrom(start: number): string {
    return String.fromCharCode(...this.bytes.subarray(start, Math.min(this.at, start + LONGEST_WORD)));
  }

  word(): string {
    const start = this.at;
    while (!endsWord(this.bytes[this.at])) this.at++;
    return this.textFrom(start);
  }

  /** The word's value if it is all digits. Otherwise -1, without moving. */
  digits(): number {
    let value = 0;
    let end = this.at;
    for (; !endsWord(this.bytes[end]); end++) {
      const digit = this.bytes[end] - ZERO;
      if (digit < 0 || digit > 9) return -1;
      value = 10 * value + digit;
    }
    this.at = end;
    return value;
  }

  /** An error on the current line. */
  invalid(message: string): TrefoilError {
    let line = 1;
    for (let i = 0; i < this.at; i++) {
      if (this.bytes[i] === LF || (this.bytes[i] === CR && this.bytes[i + 1] !== LF)) line++;
    }
    return new TrefoilError('invalid-file', `line ${line}: ${message}`);
  }
}
