import { show } from '@trefoil/core';
import { isLabel } from './cells.js';
import { ambiguousLine } from './messages.js';
import { isNumber } from './numbers.js';
import type { Records, Row } from './records.js';
import { lineAt, type Split, split } from './split.js';

function couldBeRow({ cells }: Row): boolean {
  return /^#\S/.test(cells[0]) && cells.slice(1).some(isNumber);
}

/** Takes out the lines that start with #, unless the # belongs to the first column's values. */
export function removeComments(
  { records, hashed, commentLines }: Split,
  delimiter: string,
): { records: Records; lines: number[] } {
  const doubtful = hashed.map((index) => records.row(index)).filter(couldBeRow);
  const comments = new Set(hashed);
  let rest = records.without(comments);

  if (doubtful.length > 0) {
    const plain = rest.sample().findLast(({ cells }) => cells.some(isNumber));
    const rival = doubtful.find(({ cells }) => cells.length === plain?.cells.length);
    if (!plain) {
      for (const { index } of doubtful) comments.delete(index);
      rest = records.without(comments);
    } else if (rival && !isNumber(plain.cells[0])) {
      throw ambiguousLine(
        rival.line,
        `${show(rival.cells.join(delimiter))} could be a comment or a row; put a space after the # for a comment, or quote the first cell for a row`,
      );
    }
  }
  const lines = [...commentLines, ...Array.from(comments, (index) => records.line(index))];
  return { records: rest, lines: lines.sort((a, b) => a - b) };
}

/** The names in a comment such as numpy.savetxt's header, if it has one for each column. */
export function namesInComment(
  text: string,
  line: number,
  delimiter: string,
  columnCount: number,
): string[] | undefined {
  const comment = lineAt(text, line).replace(/^#+ */, '');
  // Words are not counted as names in a comment over one column, which would take any remark for a header.
  for (const separator of columnCount === 1 ? [' '] : [delimiter, ',', ' ']) {
    const { records, error } = split(comment, separator);
    if (error || records.count === 0) continue;
    const { cells, filled } = records.row(0);
    if (filled === columnCount && cells.some(isLabel) && !cells.some(isNumber)) return cells.slice(0, filled);
  }
  return undefined;
}
