// Empty cells after the last column are trailing delimiters. Any other difference in width is an error.

import { show, type TrefoilError } from '@trefoil/core';
import { advice } from '../advice.js';
import { counted, invalidLine } from './messages.js';
import type { Piece } from './pieces.js';
import type { Records, Row } from './records.js';
import { lineAt } from './split.js';

/** Takes a table's rows from the top down, whole or in parts. */
export class Widths {
  readonly #headerLine: number | undefined;
  readonly #delimiter: string;
  /** The most columns that there may be. Once a part is read, no more than its narrowest row has. */
  #widest: number;
  #count: number;

  constructor(header: Pick<Row, 'line' | 'filled'> | undefined, widest: number, delimiter: string) {
    this.#headerLine = header?.line;
    this.#delimiter = delimiter;
    this.#widest = widest;
    this.#count = Math.max(1, header?.filled ?? 0);
  }

  /** The table's columns so far, with the records from `start` on. */
  countColumns(records: Records, start: number, { text, firstLine }: Piece): number {
    let count = this.#count;
    for (let index = start; index < records.count && count < this.#widest; index++) {
      count = Math.max(count, Math.min(this.#widest, records.filled(index)));
    }
    this.#count = count;
    for (let index = start; index < records.count; index++) {
      const width = records.width(index);
      this.#widest = Math.min(this.#widest, width);
      if (width === count || (width > count && records.filled(index) <= count)) continue;
      throw this.#ragged(records.line(index), lineAt(text, records.line(index) - firstLine + 1), width);
    }
    return count;
  }

  #ragged(line: number, text: string, width: number): TrefoilError {
    const [count, delimiter] = [this.#count, this.#delimiter];
    const expected = this.#headerLine ? `the header on line ${this.#headerLine} has` : 'the other rows have';
    const fix =
      width < count
        ? 'add the missing cells, or start the line with "# " if it is not data'
        : count === 1 && delimiter === ','
          ? `remove the extra cells, or ${advice.decimal} to "," if that is a decimal comma`
          : `remove the extra cells, name their columns, quote any cell that holds ${show(delimiter)}, or ${advice.delimiter}`;
    return invalidLine(line, `${show(text)} has ${counted(width, 'cell')}, but ${expected} ${count}; ${fix}`);
  }
}
