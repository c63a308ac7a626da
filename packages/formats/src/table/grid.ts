// Cuts the rectangle of data out of the text, and notes what is left behind.

import { show, TrefoilError } from '@trefoil/core';
import { advice } from '../advice.js';
import { isLabel } from './cells.js';
import { namesInComment, plainRows, removeComments } from './comments.js';
import { SEP_LINE } from './delimiter.js';
import { countsFromZero, findTop } from './header.js';
import { counted, LineTally } from './messages.js';
import { isNumber } from './numbers.js';
import type { Piece } from './pieces.js';
import { mode, type Records, type Row } from './records.js';
import { shortHeader } from './row-names.js';
import { lineAt, split } from './split.js';
import type { Grid, Note } from './types.js';
import { columnCounter } from './widths.js';

/** The line that Markdown and SQL shells draw under a header. */
function isRule({ cells }: Row, delimiter: string): boolean {
  return (delimiter === '|' || delimiter === ' ') && cells.every((cell) => /^(?::?[-=+]{3,}:?)?$/.test(cell));
}

/** In the `next` grid, row −1 is the one above it. `end` notes what was skipped, and gives the top as a table. */
export function readTop(
  source: string,
  delimiter: string,
  hasHeader: boolean | undefined,
  note: Note,
): { grid: Grid; next(piece: Piece): Grid; end(): Grid } {
  const text = source.replace(SEP_LINE, '');
  const parts = split(text, delimiter);
  if (parts.error) throw parts.error;
  const { records, lines: comments } = removeComments(parts, delimiter);
  const onlyComments = 'the file has only comments and empty rows; give one that holds numbers';
  if (records.count === 0) throw new TrefoilError('invalid-file', onlyComments);

  const sample = records.sample();
  const short = hasHeader === false ? undefined : shortHeader(sample, text, delimiter, hasHeader);
  const top = findTop(sample, delimiter, hasHeader, short);
  const shift = short ? 1 : 0;

  // numpy.savetxt writes its header as the last comment above the data.
  const first = sample[top.titles.length];
  const comment = hasHeader === false || short ? undefined : comments.findLast((line) => line < first.line);
  const mayBeData = !top.header || top.isForced || first.cells.slice(0, first.filled).every(isNumber);
  const commentNames = comment && mayBeData && namesInComment(text, comment, delimiter, first.filled);
  const named = commentNames ? undefined : top.header;

  let start = top.titles.length + (named ? 1 : 0);
  if (named && start < sample.length && isRule(sample[start], delimiter)) start++;
  const widest = named?.cells.length ?? mode(records.sample(start).map(({ cells }) => cells.length));
  const countColumns = columnCounter((named?.filled || 1) + shift, widest + shift, delimiter, named?.line);
  const names = commentNames || named?.cells;
  // Empty rows are holes only if another row follows.
  const [remarks, holes, trailing] = [new LineTally(), new LineTally(), new LineTally()];
  let above: readonly string[] = [];

  function gridOf(own: Records, from: number, piece: Piece, commentLines: number[], empty: number[]): Grid {
    const [rowCount, before] = [own.count - from, above];
    const length = countColumns(own, from, piece) - shift;
    const line = named?.line ?? (comment as number);
    const header = names && { line, names: Array.from({ length }, (_, column) => names[column] ?? '') };
    if (rowCount > 0) {
      holes.take(trailing);
      above = own.row(own.count - 1).cells;
    }
    for (const at of commentLines) if (at !== header?.line) remarks.add(at);
    for (const at of empty) (rowCount > 0 && at < own.line(own.count - 1) ? holes : trailing).add(at);
    const cell = (row: number, column: number): string =>
      row < 0 ? (before[column + shift] ?? '') : own.cell(from + row, column + shift);
    const shape = { rowCount, columnCount: length, firstColumn: -shift };
    return { header, delimiter, ...shape, cell, line: (row) => own.line(from + row) };
  }
  const emptyLines = parts.emptyLines.filter((line) => line > records.line(start));
  const grid = gridOf(records, start, { text, firstLine: 1 }, comments, emptyLines);
  const { header, rowCount, columnCount } = grid;

  for (const { line } of top.titles.filter(({ filled }) => filled > 0))
    note(`skipped the title on line ${line}: ${show(lineAt(text, line))}`);
  if (!header && hasHeader === undefined && shortHeader(sample, text, delimiter, true))
    note(`${advice.firstLineIsHeader} if that is R's header, which leaves out the column of row names`);
  // A first line of several names needs no remark. One name might have been a value.
  if (header && (commentNames || (hasHeader === undefined && (columnCount === 1 || top.titles.length > 0))))
    note(`took line ${header.line} as the header: ${show(lineAt(text, header.line))}`);
  if (short) note("the header is one cell short, as R writes it, so each row's first cell is its name");
  if (header?.names.some((name) => name.includes('\ufffd')))
    note(`the header on line ${header.line} is not UTF-8, so some of its letters show as \ufffd`);
  const isCounting = rowCount > 1 && countsFromZero(first.cells.slice(0, first.filled));
  if (!header && hasHeader === undefined && (isCounting || !first.cells[0] || first.cells.some(isLabel))) {
    const doubt = isCounting ? 'it is the header that pandas gives unnamed columns' : 'it holds the names';
    note(`found no header, so line ${first.line} is data; ${advice.firstLineIsHeader} if ${doubt}`);
  }

  let plain: Row[] | undefined;
  return {
    grid,
    next(piece) {
      const own = split(piece.text, delimiter, piece.firstLine, above.length);
      if (own.error) throw own.error;
      plain ??= plainRows(parts);
      const kept = removeComments(own, delimiter, plain);
      return gridOf(kept.records, 0, piece, kept.lines, own.emptyLines);
    },
    end() {
      if (remarks.count > 0) note(`skipped ${counted(remarks.count, 'comment')} ${remarks}`);
      if (holes.count > 0) note(`skipped ${counted(holes.count, 'empty row')} ${holes}`);
      // One text cell and one number make a row. Otherwise a word among the numbers is a bad value in the list.
      if (plain || header || rowCount > 1 || columnCount <= (isLabel(first.cells[0]) ? 2 : 1)) return grid;
      note(`read the ${columnCount} cells on line ${first.line} as one column`);
      const cell = (row: number): string => grid.cell(0, row);
      return { ...grid, rowCount: columnCount, columnCount: 1, cell, line: () => first.line };
    },
  };
}
