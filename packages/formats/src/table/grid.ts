// Cuts the rectangle of data out of the text, and notes what is left behind.
import { show, TrefoilError } from '@trefoil/core';
import { isLabel } from './cells.js';
import { namesInComment, removeComments } from './comments.js';
import { findTop } from './header.js';
import { counted, invalidLine, onLines } from './messages.js';
import { isNumber } from './numbers.js';
import { mode, type Records, type Row } from './records.js';
import { lineAt, split } from './split.js';
import type { Grid, Note } from './types.js';

/** The line that Markdown and SQL shells draw under a header. */
function isRule({ cells }: Row, delimiter: string): boolean {
  return (delimiter === '|' || delimiter === ' ') && cells.every((cell) => /^(?::?[-=+]{3,}:?)?$/.test(cell));
}

/** Empty cells after the last column are trailing delimiters. Any other difference in width is an error. */
function countColumns(
  records: Records,
  start: number,
  header: Row | undefined,
  text: string,
  delimiter: string,
): number {
  const widest = header?.cells.length ?? mode(records.sample(start).map(({ cells }) => cells.length));
  let count = Math.max(1, header?.filled ?? 0);
  for (let index = start; index < records.count && count < widest; index++) {
    count = Math.max(count, Math.min(widest, records.filled(index)));
  }
  for (let index = start; index < records.count; index++) {
    const width = records.width(index);
    if (width === count || (width > count && records.filled(index) <= count)) continue;
    const line = records.line(index);
    const expected = header ? `the header on line ${header.line} has` : 'the other rows have';
    const fix =
      width < count
        ? 'add the missing cells, or start the line with "# " if it is not data'
        : count === 1 && delimiter === ','
          ? 'remove the extra cells, or set decimal to "," if that is a decimal comma'
          : `remove the extra cells, quote any cell that holds ${show(delimiter)}, or set delimiter`;
    throw invalidLine(
      line,
      `${show(lineAt(text, line))} has ${counted(width, 'cell')}, but ${expected} ${count}; ${fix}`,
    );
  }
  return count;
}

function asList(grid: Grid): Grid {
  return {
    ...grid,
    rowCount: grid.columnCount,
    columnCount: 1,
    cell: (row) => grid.cell(0, row),
    line: () => grid.line(0),
  };
}

export function readGrid(text: string, delimiter: string, hasHeader: boolean | undefined, note: Note): Grid {
  const parts = split(text, delimiter);
  if (parts.error) throw parts.error;
  const { records, lines: comments } = removeComments(parts, delimiter);
  if (records.count === 0) {
    throw new TrefoilError(
      'invalid-file',
      'the file has only comments and empty rows; give one that holds numbers',
    );
  }

  const sample = records.sample();
  const top = findTop(sample, delimiter, hasHeader);
  let { header: headerRow } = top;

  // numpy.savetxt writes its header as the last comment above the data.
  const first = sample[top.titles.length];
  const comment = hasHeader === false ? undefined : comments.findLast((line) => line < first.line);
  const startsWithNumbers = first.cells.slice(0, first.filled).every(isNumber);
  const commentNames =
    comment !== undefined && (!headerRow || top.isForced || startsWithNumbers)
      ? namesInComment(text, comment, delimiter, first.filled)
      : undefined;
  if (commentNames) headerRow = undefined;

  let start = top.titles.length + (headerRow ? 1 : 0);
  if (headerRow && start < sample.length && isRule(sample[start], delimiter)) start++;
  const columnCount = countColumns(records, start, headerRow, text, delimiter);
  const names = headerRow?.cells ?? commentNames;
  const header = names && {
    line: headerRow?.line ?? (comment as number),
    names: Array.from({ length: columnCount }, (_, column) => names[column] ?? ''),
  };
  const grid: Grid = {
    header,
    delimiter,
    rowCount: records.count - start,
    columnCount,
    cell: (row, column) => records.cell(start + row, column),
    line: (row) => records.line(start + row),
  };

  for (const { line } of top.titles.filter(({ filled }) => filled > 0))
    note(`skipped the title on line ${line}: ${show(lineAt(text, line))}`);
  const remarks = comments.filter((line) => line !== header?.line);
  if (remarks.length > 0) note(`skipped ${counted(remarks.length, 'comment')} ${onLines(remarks)}`);
  const holes = parts.emptyLines.filter((line) => line > grid.line(0) && line < grid.line(grid.rowCount - 1));
  if (holes.length > 0) note(`skipped ${counted(holes.length, 'empty row')} ${onLines(holes)}`);
  // A first line of several names needs no remark. One name might have been a value.
  if (header && (commentNames || (hasHeader === undefined && (columnCount === 1 || top.titles.length > 0)))) {
    note(`took line ${header.line} as the header: ${show(lineAt(text, header.line))}`);
  }
  if (!header && hasHeader === undefined && first.cells.some(isLabel)) {
    note(`found no header, so line ${first.line} is data; set header if it holds the names`);
  }

  if (header || grid.rowCount > 1 || columnCount === 1) return grid;
  // One text cell and one number make a row. Otherwise a word among the numbers is a bad value in the list.
  if (columnCount === 2 && isLabel(first.cells[0])) return grid;
  note(`read the ${columnCount} cells on line ${first.line} as one column`);
  return asList(grid);
}
