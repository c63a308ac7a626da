import { show } from '@trefoil/core';
import { isLabel } from './cells.js';
import { ambiguousLine } from './messages.js';
import { isNumber } from './numbers.js';
import type { Records, Row } from './records.js';
import { lineAt, type Split, split } from './split.js';

const NUMBERED = /^#\d/;

/** Whether the record has the width of `model`, trailing delimiters aside. */
function fits(row: Row, model: Row): boolean {
  return row.cells.length > 1 && row.cells.length >= model.filled && row.filled <= model.cells.length;
}

/** A bad or missing value counts: a row must not turn into a comment by being damaged. */
function holdsValues({ cells }: Row): boolean {
  return NUMBERED.test(cells[0]) || (/^#+[^#]/.test(cells[0]) && !cells.slice(1).every(isLabel));
}

/** Where only hashed records hold numbers, the # is part of the first column, from this line down. */
function firstHashedRow(hashed: readonly Row[], plain: readonly Row[]): number {
  const model = hashed.findLast(({ cells }) => /^#\S/.test(cells[0]) && cells.slice(1).some(isNumber));
  if (!model) return Infinity;
  const first = hashed.find((row) => fits(row, model) && holdsValues(row)) ?? model;
  return Math.min(first.line, plain.find((row) => fits(row, model))?.line ?? first.line);
}

/** Among rows without a #, a hashed record of their form may be one of them, or one that was commented out. */
function refuseRivals(hashed: readonly Row[], plain: readonly Row[], model: Row, delimiter: string): void {
  const top = plain.find((row) => fits(row, model)) ?? model;
  const isHeaded = top.cells.slice(0, top.filled).every(isLabel);
  const startsWithText = !isNumber(model.cells[0]);
  const rival = hashed.find((row) => {
    if (!fits(row, model)) return false;
    if (row.line < top.line) {
      return !isHeaded && holdsValues(row) && (startsWithText || NUMBERED.test(row.cells[0]));
    }
    return holdsValues(row) || (startsWithText && delimiter !== ' ' && !row.spaced && row.filled > 1);
  });
  if (!rival) return;
  throw ambiguousLine(
    rival.line,
    `${show(rival.cells.join(delimiter))} could be a comment or a row; put a space after the # for a comment, or quote the first cell for a row`,
  );
}

/** Takes out the lines that start with #, unless the # belongs to the first column. Below a file's top, give its `plainRows`. */
export function removeComments(
  parts: Split,
  delimiter: string,
  plainAtTop?: readonly Row[],
): { records: Records; lines: number[] } {
  const { records, hashed, commentLines } = parts;
  if (hashed.length === 0) return { records, lines: commentLines };
  const rows = hashed.map((index) => records.row(index));
  const plain = plainAtTop ?? plainRows(parts);
  const model = plain.findLast(({ cells }) => cells.some(isNumber));

  // A lone # is a cell, and the usual name of a column of row numbers.
  const isName = (row: Row): boolean => row.cells[0] === '#' && row.filled > 1 && fits(row, model ?? row);
  const undecided = rows.filter((row) => !isName(row));
  if (model) refuseRivals(undecided, plain, model, delimiter);
  const top = model ? Infinity : plainAtTop ? 0 : firstHashedRow(rows, plain);
  const comments = new Set(undecided.filter(({ line }) => line < top).map(({ index }) => index));
  const lines = [...commentLines, ...Array.from(comments, (index) => records.line(index))];
  return { records: records.without(comments), lines: lines.sort((a, b) => a - b) };
}

/** The first records that do not start with #. */
export function plainRows({ records, hashed }: Split): Row[] {
  return records.without(new Set(hashed)).sample();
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
