// Cuts the rectangle of data out of the text, and notes what is left behind.

import { show, TrefoilError } from '@trefoil/core';
import { advice } from '../advice.js';
import { isLabel } from './cells.js';
import { namesInComment, removeComments } from './comments.js';
import { findTop } from './header.js';
import { isNumber } from './numbers.js';
import { mode, type Row } from './records.js';
import { Skipped } from './skipped.js';
import { lineAt, type Split, split } from './split.js';
import type { Grid, Note } from './types.js';
import { Widths } from './widths.js';

/** The line that Markdown and SQL shells draw under a header. */
function isRule({ cells }: Row, delimiter: string): boolean {
  return (delimiter === '|' || delimiter === ' ') && cells.every((cell) => /^(?::?[-=+]{3,}:?)?$/.test(cell));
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

/** The top of a table, or all of it, with what it takes to read on. */
export interface TableTop {
  readonly grid: Grid;
  readonly parts: Split;
  readonly widths: Widths;
  readonly skipped: Skipped;
}

/** If more text follows, the caller notes what was skipped, at its end. */
export function readGrid(
  text: string,
  delimiter: string,
  hasHeader: boolean | undefined,
  note: Note,
  isWhole: boolean,
): TableTop {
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
  const widest = headerRow?.cells.length ?? mode(records.sample(start).map(({ cells }) => cells.length));
  const widths = new Widths(headerRow, widest, delimiter);
  const columnCount = widths.countColumns(records, start, (line) => lineAt(text, line));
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
  const skipped = new Skipped();
  const remarks = comments.filter((line) => line !== header?.line);
  skipped.add(
    grid,
    remarks,
    parts.emptyLines.filter((line) => line > grid.line(0)),
  );
  if (isWhole) skipped.report(note);
  // A first line of several names needs no remark. One name might have been a value.
  if (header && (commentNames || (hasHeader === undefined && (columnCount === 1 || top.titles.length > 0)))) {
    note(`took line ${header.line} as the header: ${show(lineAt(text, header.line))}`);
  }
  if (!header && hasHeader === undefined && first.cells.some(isLabel)) {
    note(`found no header, so line ${first.line} is data; ${advice.firstLineIsHeader} if it holds the names`);
  }

  // One text cell and one number make a row. Otherwise a word among the numbers is a bad value in the list.
  const isList = isWhole && !header && grid.rowCount <= 1 && columnCount > (isLabel(first.cells[0]) ? 2 : 1);
  if (isList) note(`read the ${columnCount} cells on line ${first.line} as one column`);
  return { grid: isList ? asList(grid) : grid, parts, widths, skipped };
}
