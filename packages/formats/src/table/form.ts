// What the top of a table settles for all of it: the delimiter and the header.
import { checkChoice, checkFlag, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { detectDelimiter } from './delimiter.js';
import { COLUMN_NAMES, TABLE_NAMES } from './foreign-names.js';
import { readGrid, type TableTop } from './grid.js';
import type { ColumnOptions, Note, TableOptions } from './types.js';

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

/** Gives them with the delimiter as a character. */
export function checkTableOptions(options: TableOptions): TableOptions {
  checkOptionNames(options, ['delimiter', 'decimal', 'header'], TABLE_NAMES);
  const { delimiter, decimal, header } = options;
  if (decimal !== undefined && decimal !== '.' && decimal !== ',')
    throw invalidArgument('decimal', decimal, '"." or ","');
  checkFlag('header', header);
  return { delimiter: delimiter === undefined ? undefined : checkDelimiter(delimiter), decimal, header };
}

export function checkMissing(options: ColumnOptions): 'error' | 'nan' {
  checkOptionNames(options, ['missing'], COLUMN_NAMES);
  return checkChoice('missing', options.missing ?? 'error', ['error', 'nan']);
}

export function findDelimiter(source: string, options: TableOptions): string {
  return options.delimiter ?? SEP_LINE.exec(source)?.[1] ?? detectDelimiter(source, options);
}

export function readTop(
  source: string,
  delimiter: string,
  { header }: TableOptions,
  note: Note,
  isWhole: boolean,
): TableTop {
  const top = readGrid(source.replace(SEP_LINE, ''), delimiter, header, note, isWhole);
  if (top.grid.header?.names.some((name) => name.includes('\ufffd'))) {
    note(`the header on line ${top.grid.header.line} is not UTF-8, so some of its letters show as \ufffd`);
  }
  return top;
}
