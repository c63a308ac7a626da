import { checkChoice, checkFlag, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { findDecimal } from './decimal.js';
import { detectDelimiter } from './delimiter.js';
import { readGrid } from './grid.js';
import { selectColumn } from './select.js';
import { toText } from './text.js';
import { checkTotals } from './totals.js';
import type { ColumnOptions, Table, TableOptions } from './types.js';
import { readValues } from './values.js';

/** Excel's way of declaring the delimiter. The line break stays, so that lines keep their numbers. */
const SEP_LINE = /^"?sep=([^\n"#])"?[,;\t ]*(?=\n|$)/i;

/** These are hard to type in a shell. */
const DELIMITER_NAMES = new Map<unknown, string>([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
]);

function checkDelimiter(value: unknown): string {
  const delimiter = DELIMITER_NAMES.get(value) ?? value;
  if (typeof delimiter === 'string' && /^[^\p{L}\d\r\n"#.+\ufeff-]$/u.test(delimiter)) return delimiter;
  throw invalidArgument(
    'delimiter',
    value,
    '"tab", "space" or one character that is not a letter, a quote, # or part of a number',
  );
}

export function readTable(input: Uint8Array | string, options: TableOptions = {}): Table {
  checkOptionNames(options, ['delimiter', 'decimal', 'header']);
  const { decimal, header } = options;
  if (decimal !== undefined && decimal !== '.' && decimal !== ',')
    throw invalidArgument('decimal', decimal, '"." or ","');
  checkFlag('header', header);
  const given = options.delimiter === undefined ? undefined : checkDelimiter(options.delimiter);

  const notes: string[] = [];
  const note = (text: string): void => {
    if (!notes.includes(text)) notes.push(text);
  };
  const source = toText(input);
  const text = source.replace(SEP_LINE, '');
  const delimiter = given ?? SEP_LINE.exec(source)?.[1] ?? detectDelimiter(text, options);
  const grid = readGrid(text, delimiter, header, note);
  if (grid.header?.names.some((name) => name.includes('\ufffd'))) {
    note(`the header on line ${grid.header.line} is not UTF-8, so some of its letters show as \ufffd`);
  }

  return {
    names: grid.header?.names.slice(),
    rowCount: grid.rowCount,
    columnCount: grid.columnCount,
    delimiter,
    notes,
    column(which?: string | number, columnOptions: ColumnOptions = {}): Float64Array {
      checkOptionNames(columnOptions, ['missing']);
      const missing = checkChoice('missing', columnOptions.missing ?? 'error', ['error', 'nan']);
      const column = selectColumn(grid, which, note);
      const values = readValues(
        grid,
        column,
        decimal ? { mark: decimal } : findDecimal(grid, column, note),
        missing,
        note,
      );
      checkTotals(grid, column, values, note);
      return values;
    },
  };
}
