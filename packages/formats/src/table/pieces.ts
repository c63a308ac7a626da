// Cuts a stream of text into pieces of whole records.
import { TrefoilError } from '@trefoil/core';
import { SAMPLE_ROWS } from './records.js';
import { wholeRecordsLength } from './split.js';
import { countBreaks, refuseBinary } from './text.js';

/** The most text that is held at once. Splitting it takes many times as much. */
const MOST_HELD = 2 ** 26;
/** Enough to tell a header from the data below it. */
const FEWEST_TOP_LINES = 3;
/** A top of this length needs fewer lines, since wide tables are sampled by size. */
const LONG_TOP = 2 ** 22;
const WIDE_TOP_LINES = 32;

export interface Piece {
  readonly text: string;
  readonly firstLine: number;
}

/** Lines that are neither blank nor comments, counted up to `most`. */
function countFilledLines(text: string, most: number): number {
  let count = 0;
  for (const _ of text.matchAll(/^(?!# )[ \t]*\S/gm)) if (++count > most) break;
  return count - 1;
}

export class Pieces {
  /** What has been read and not yet taken. */
  held = '';
  isAtEnd = false;
  #line = 1;
  readonly #chunks: AsyncIterator<string, void>;

  constructor(chunks: AsyncIterator<string, void>) {
    this.#chunks = chunks;
  }

  /** Reads on until `held` has this length and shows the table's form, or is the whole text. */
  async fillTop(length: number): Promise<void> {
    for (let wanted = length; ; wanted *= 2) {
      await this.#fill(wanted);
      if (this.isAtEnd) return;
      const isFull = this.held.length > MOST_HELD;
      const needed = isFull ? FEWEST_TOP_LINES : this.held.length > LONG_TOP ? WIDE_TOP_LINES : SAMPLE_ROWS;
      if (countFilledLines(this.held, needed) >= needed) return;
      if (isFull)
        throw this.#tooLong(`the first ${needed} rows take`, 'put each number on a line of its own');
    }
  }

  /** Whole records, of about this length if there are so many; or nothing at the end. */
  async take(length: number, delimiter: string, isTop = false): Promise<Piece | undefined> {
    for (let wanted = length; ; wanted *= 2) {
      await this.#fill(wanted);
      const end = this.isAtEnd ? this.held.length : wholeRecordsLength(this.held, delimiter);
      // An open quote may leave too little of the top to show the table's form.
      const isCutShort = isTop && end < this.held.length / 2 && this.held.includes('\n', end);
      if (end > 0 && !isCutShort) return this.#cut(end);
      if (this.isAtEnd) return undefined;
      if (this.held.length <= MOST_HELD) continue;
      this.#cut(end);
      throw this.#tooLong('the row takes', 'look for a quote that is never closed');
    }
  }

  async #fill(length: number): Promise<void> {
    while (!this.isAtEnd && this.held.length <= Math.min(length, MOST_HELD)) {
      const next = await this.#chunks.next();
      if (next.done) this.isAtEnd = true;
      else this.held += next.value;
    }
  }

  #cut(end: number): Piece {
    const piece = { text: this.held.slice(0, end), firstLine: this.#line };
    refuseBinary(piece.text, this.#line);
    this.held = this.held.slice(end);
    this.#line += countBreaks(piece.text);
    return piece;
  }

  #tooLong(subject: string, fix: string): TrefoilError {
    refuseBinary(this.held, this.#line);
    return new TrefoilError(
      'limit-exceeded',
      `line ${this.#line}: ${subject} over ${MOST_HELD} characters, the most that is held at once; ${fix}`,
    );
  }
}
