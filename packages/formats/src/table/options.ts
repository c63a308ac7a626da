// The options, checked.
import { checkChoice, checkFlag, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { COLUMN_NAMES, TABLE_NAMES } from './foreign-names.js';
import type { ExactColumnOptions, TableOptions } from './types.js';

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
export function checkTableOptions(options: TableOptions, more: string[] = []): TableOptions {
  checkOptionNames(options, ['delimiter', 'decimal', 'header', ...more], TABLE_NAMES);
  const { delimiter, decimal, header } = options;
  if (decimal !== undefined && decimal !== '.' && decimal !== ',')
    throw invalidArgument('decimal', decimal, '"." or ","');
  checkFlag('header', header);
  return { delimiter: delimiter === undefined ? undefined : checkDelimiter(delimiter), decimal, header };
}

/** Unless the column `isExact`, it is float64. */
export function checkColumnOptions(options: ExactColumnOptions, isExact: boolean): ExactColumnOptions {
  checkOptionNames(options, isExact ? ['missing', 'dtype'] : ['missing'], COLUMN_NAMES);
  const missing = checkChoice('missing', options.missing ?? 'error', ['error', 'nan']);
  const dtype = isExact ? options.dtype : 'float64';
  return { missing, dtype: dtype && checkChoice('dtype', dtype, ['float64', 'int64', 'uint64']) };
}
