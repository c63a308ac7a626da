// Empty cells after the last column are trailing delimiters. Any other difference in width is an error.

import { show } from '@trefoil/core';
import { advice } from '../advice.js';
import { counted, invalidLine } from './messages.js';
import type { Piece } from './pieces.js';
import type { Records } from './records.js';
import { lineAt } from './split.js';

/** Takes a table's rows from the top down, whole or in parts, and gives the number of columns so far. */
type CountColumns = (records: Records, start: number, piece: Piece) => number;

/** There are `least` to `most` columns, and once a part is read, no more than its narrowest row has. */
export function columnCounter(least: number, most: number, delimiter: string, header?: number): CountColumns {
  let [count, widest] = [least, most];
  return (records, start, { text, firstLine }) => {
    for (let index = start; index < records.count && count < widest; index++)
      count = Math.max(count, Math.min(widest, records.filled(index)));
    for (let index = start; index < records.count; index++) {
      const [width, line] = [records.width(index), records.line(index)];
      widest = Math.min(widest, width);
      if (width === count || (width > count && records.filled(index) <= count)) continue;

      let fix = `remove the extra cells, quote any cell that holds ${show(delimiter)}, or ${advice.delimiter}`;
      if (width < count) fix = 'add the missing cells, or start the line with "# " if it is not data';
      else if (count === 1 && delimiter === ',')
        fix = `remove the extra cells, or ${advice.decimal} to "," if that is a decimal comma`;
      else if (header && width === count + 1) fix += '; if rows start with their names, name that column';
      const found = `${show(lineAt(text, line - firstLine + 1))} has ${counted(width, 'cell')}`;
      const expected = header ? `the header on line ${header} has` : 'the other rows have';
      throw invalidLine(line, `${found}, but ${expected} ${count}; ${fix}`);
    }
    return count;
  };
}
