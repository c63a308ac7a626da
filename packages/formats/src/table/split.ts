// Text to records, through Papa Parse. Every rewrite keeps the line breaks, so line numbers stay the file's own.
import { show, type TrefoilError } from '@trefoil/core';
import Papa from 'papaparse';
import { isMissing } from './cells.js';
import { invalidLine } from './messages.js';
import { Records } from './records.js';

export interface Split {
  readonly records: Records;
  /** The records that start with an unquoted # and no space: comments, or rows such as "#12,4.5". */
  readonly hashed: number[];
  readonly commentLines: number[];
  readonly emptyLines: number[];
  /** The first fault in the quoting. Records after it mean nothing. */
  readonly error: TrefoilError | undefined;
}

/** Stands in for the delimiter '', since text with control characters has been refused. */
const ABSENT = '\x1f';
const NUMBERS_THEN_COMMENT = /^([-+\d.,;|eE \t]*\d) +# .*/gm;

function cellStart(delimiter: string): string {
  return `^|\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function prepare(text: string, delimiter: string): string {
  const bare = text.includes('# ') ? text.replace(NUMBERS_THEN_COMMENT, '$1') : text;
  if (delimiter === ' ') return bare.includes('\t') ? bare.replaceAll('\t', ' ') : bare;
  if (!bare.includes(' "') && !bare.includes('" ')) return bare;
  // Papa Parse sees a quote only as a cell's first character.
  return bare.replace(new RegExp(`(${cellStart(delimiter)}) *("[^"]*(?:""[^"]*)*") *`, 'gm'), '$1$2');
}

export function lineAt(text: string, line: number): string {
  return text.split('\n', line)[line - 1].trim();
}

function quoteError(text: string, { code, index }: Papa.ParseError, firstLine: number): TrefoilError {
  const line = text.slice(0, index).split('\n').length;
  const fault = code === 'MissingQuotes' ? 'is never closed' : 'is not closed at the end of its cell';
  return invalidLine(
    firstLine + line - 1,
    `a quote in ${show(lineAt(text, line))} ${fault}; close it, and write a quote inside a cell as ""`,
  );
}

/** How much of the text is whole records, by the quoting that `split` reads. */
export function wholeRecordsLength(text: string, delimiter: string): number {
  const lines = text.slice(0, text.lastIndexOf('\n') + 1);
  if (!lines.includes('"')) return lines.length;
  const before = delimiter === ' ' ? '(?:^|[ \\t])' : `(?:${cellStart(delimiter || ABSENT)}) *`;
  const quoted = `"(?<=${before}")[^"]*(?:""[^"]*)*"?`;
  let length = 0;
  let from = 0;
  const passTo = (end: number): void => {
    const lastBreak = lines.slice(from, end).lastIndexOf('\n');
    if (lastBreak >= 0) length = from + lastBreak + 1;
  };
  for (const match of lines.matchAll(new RegExp(`^# .*|${NUMBERS_THEN_COMMENT.source}|${quoted}`, 'gm'))) {
    passTo(match.index);
    from = match.index + match[0].length;
  }
  passTo(lines.length);
  return length;
}

/** For text from the middle of a file, give its first line's number and the width of the record above it. */
export function split(source: string, delimiter: string, firstLine = 1, widthAbove = 0): Split {
  const separator = delimiter || ABSENT;
  const text = prepare(source, separator);
  const records = new Records();
  const hashed: number[] = [];
  const commentLines: number[] = [];
  const emptyLines: number[] = [];
  let error: TrefoilError | undefined;
  let lastWidth = widthAbove;

  // `offset` is where `line` starts.
  let offset = 0;
  let line = firstLine;
  const nextLine = (): void => {
    offset = text.indexOf('\n', offset) + 1 || text.length;
    line++;
  };
  const passComments = (): void => {
    for (; text[offset] === '#' && text[offset + 1] === ' '; nextLine()) commentLines.push(line);
  };
  const isBlank = (cell: string): boolean =>
    delimiter === '' ? /^[\s,;|]*$/.test(cell) : cell.trim() === '';

  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    // Not a bare #, which would drop a row that starts with #N/A.
    comments: '# ',
    fastMode: false,
    step: ({ data, errors, meta }) => {
      passComments();
      // Each extra space in a run leaves an empty cell.
      const cells = delimiter === ' ' ? (data.some(Boolean) ? data.filter(Boolean) : ['']) : data;
      if (errors.length > 0) error ??= quoteError(text, errors[0], firstLine);
      const quoted = text[offset] === '"';

      // A lone "" is how pandas writes a missing value in a file of one column.
      const isLoneQuotes = quoted && cells.length === 1 && lastWidth <= 1;
      if (!isLoneQuotes && cells.every(isBlank)) {
        if (offset < text.length) emptyLines.push(line);
      } else if (text[offset] === ' ' && /^ +# /.test(text.slice(offset, meta.cursor))) {
        commentLines.push(line);
      } else {
        const first = cells[0].trim();
        if (first[0] === '#' && !quoted && !isMissing(first)) hashed.push(records.count);
        records.add(line, cells);
        lastWidth = cells.length;
      }
      while (offset < meta.cursor) nextLine();
    },
  });
  passComments();
  return { records, hashed, commentLines, emptyLines, error };
}
