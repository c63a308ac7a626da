// Sorts the first records into titles, a header and data. When in doubt a record is data or an error:
// a title read as data fails loudly, but data taken for a title would be lost unseen.

import { show, type TrefoilError } from '@trefoil/core';
import { advice } from '../advice.js';
import { isLabel, isMissing, isValue } from './cells.js';
import { ambiguousLine } from './messages.js';
import { isNumber } from './numbers.js';
import { mode, type Row } from './records.js';

export interface Top {
  readonly titles: Row[];
  readonly header: Row | undefined;
  /** The header looks like any row of data, and is one only because the caller said that there is a header. */
  readonly isForced?: boolean;
}

/** What most data rows look like. */
interface Form {
  readonly delimiter: string;
  readonly filled: number;
  readonly width: number;
  /** The columns that mostly hold values. A label in one of them is the sign of a header. */
  readonly valueColumns: number[];
}

const YEAR = /^(?:19|20)\d\d$/;
/** Lines such as "Year,2024" are taken for a preamble only this near the top. */
const MOST_PROPERTIES = 20;
/** So many columns are enough to tell a header from data. */
const MOST_COLUMNS = 1000;

function formOf(rows: readonly Row[], delimiter: string): Form {
  const withValues = rows.filter(({ cells }) => cells.some(isValue));
  const body = withValues.length > 0 ? withValues : rows;
  // From the bottom up, so that a tie goes against the titles.
  const width = mode(body.map(({ cells }) => cells.length).reverse());
  const full = body.filter(({ cells }) => cells.length === width);
  const later = full.slice(full.length > 2 ? full.length >> 1 : 0);
  const filled = Math.max(...later.map((row) => row.filled));
  const valueColumns = Array.from({ length: Math.min(filled, MOST_COLUMNS) }, (_, column) => column).filter(
    (column) => {
      const present = full.map(({ cells }) => cells[column]).filter((cell) => !isMissing(cell));
      return present.length > 0 && 2 * present.filter(isValue).length >= present.length;
    },
  );
  return { delimiter, filled, width, valueColumns };
}

function overValues({ cells }: Row, form: Form): string[] {
  return form.valueColumns.map((column) => cells[column] ?? '');
}

function isHeaderLike(row: Row, form: Form): boolean {
  const fits = row.cells.length >= form.filled && (row.filled <= form.width || form.delimiter !== ' ');
  // A spreadsheet pads a title to the table's width.
  const isPadded = form.filled > 1 && (row.filled === 1 || (row.filled === 2 && form.filled > 3));
  const cells = form.valueColumns.length > 0 ? overValues(row, form) : row.cells;
  return fits && !isPadded && cells.some(isLabel) && !cells.some(isNumber);
}

/** Whether the record is data, whatever follows it. */
function isSurelyData(row: Row, rows: readonly Row[], form: Form): boolean {
  const [first] = row.cells;
  if (isNumber(first)) return true;
  if (!overValues(row, form).some(isNumber)) return false;
  if (form.delimiter === ' ' && (row.filled !== form.filled || form.valueColumns[0] === 0)) return false;
  if (row.filled > 2) return true;

  // A property of the file: too short for a row, or in a block that is set off from a header below.
  if (form.filled > 2 || first.endsWith(':')) return false;
  const end = rows.slice(row.index, MOST_PROPERTIES).find(({ gap }) => gap > 0);
  const next = end && rows[end.index + 1];
  return !(next && next.gap < end.gap && isHeaderLike(next, form));
}

function isSentence(row: Row, below: Row): boolean {
  return row.spaced && !below.spaced;
}

/** Of two records that could each be the header, whether the upper is a title. If not, the lower is a bad row. */
function isTitleOver(upper: Row, lower: Row, form: Form): boolean {
  if (isSentence(upper, lower) || upper.cells[0].endsWith(':')) return true;
  const isSetOff = upper.gap > lower.gap;
  if (isSetOff && (upper.filled <= 2 || form.delimiter === ' ')) return true;
  // Several words make a title, but not a name with its unit.
  if (form.filled === 1) return /\s/.test(upper.cells[0].replace(/[([].*/, '').trimEnd());
  // One bad value does not make a whole row of different words. Merged cells leave gaps in a line of headings.
  const isLoose = form.delimiter === ' ' || upper.cells.slice(1, form.filled).includes('');
  return isLoose && new Set(overValues(lower, form).filter(isLabel)).size > 1;
}

/** Whether a record with no good number could be a row whose values are bad or missing. */
function couldBeBadRow(row: Row, header: Row | undefined, form: Form): boolean {
  if (form.filled === 1)
    return row.filled > 0 && row.gap === 0 && !/\s\p{L}{4}|\p{L}{4}\s/u.test(row.cells[0]);
  return header !== undefined && row.cells.length >= form.filled && !isTitleOver(header, row, form);
}

function findHeader(rows: readonly Row[], form: Form): Row | undefined {
  let header: Row | undefined;
  for (const row of rows) {
    if (isHeaderLike(row, form)) {
      if (header && !isTitleOver(header, row, form)) break;
      header = row;
    } else if (isSurelyData(row, rows, form) || couldBeBadRow(row, header, form)) break;
  }
  return header;
}

/** With no header below it, a title must be something that no row of this table could be. */
function isLoneTitle(row: Row, form: Form): boolean {
  const [first] = row.cells;
  if (form.filled === 1) return isLabel(first) && row.gap > 0;
  if (isNumber(first) || isMissing(first)) return false;
  const startsWithValue = form.valueColumns[0] === 0;
  if (form.delimiter === ' ') {
    const isRow = !startsWithValue && overValues(row, form).some(isNumber) && row.gap === 0;
    return row.filled !== form.filled && isLabel(first) && !isRow;
  }
  return row.filled === 1 && (row.gap > 0 || (startsWithValue && isLabel(first)));
}

/** pandas names columns 0, 1, 2 and so on, and leaves the index's name empty. */
export function countsFromZero(cells: readonly string[]): boolean {
  return cells.length > 0 && cells.every((cell, i) => cell === String(i));
}

/** Judges a first row that is not plainly names: it is a header, data, or in doubt, which the error explains. */
function isUnusualHeader(row: Row, below: readonly Row[], form: Form): boolean | TrefoilError {
  if (below.length === 0) return false;
  const cells = overValues(row, form);
  const under = below.flatMap((other) => overValues(other, form));
  const isIndexed = row.cells[0] === '' && below.every((other) => other.cells[0] !== '');
  if (isIndexed && countsFromZero(row.cells.slice(1, row.filled))) return true;
  // Names of the wrong count: the rows will be reported as ragged.
  if (form.delimiter !== ' ' && row.filled > 1 && row.cells.slice(0, row.filled).every(isLabel)) return true;

  const isOdd = (column: number): boolean => {
    const cell = row.cells[column] ?? '';
    if (isLabel(cell)) return true;
    return !isNumber(cell) && !isMissing(cell) && below.some((other) => isNumber(other.cells[column] ?? ''));
  };
  const odd = form.valueColumns.find(isOdd);
  const numbers = cells.filter(isNumber);
  const isYears =
    form.filled > 1 &&
    numbers.length > 0 &&
    numbers.every((cell) => YEAR.test(cell)) &&
    !under.some((cell) => YEAR.test(cell));
  const isCounting =
    cells.length > 1 && countsFromZero(cells) && below.every((other) => !/^\d+$/.test(other.cells[0]));
  if (odd === undefined && !isYears && !isCounting) return false;

  const value = odd === undefined ? row.cells.join(form.delimiter) : row.cells[odd];
  const reading = odd === undefined ? 'names or values' : 'a name or a bad value';
  return ambiguousLine(
    row.line,
    `${show(value)} could be ${reading}; ${odd === undefined ? '' : 'correct it, or '}${advice.header} to say whether this line is the header`,
  );
}

/** `rows` are the file's first records, so a row's index is its place among them. */
export function findTop(rows: readonly Row[], delimiter: string, hasHeader: boolean | undefined): Top {
  const form = formOf(rows, delimiter);
  const named = hasHeader === false ? undefined : findHeader(rows, form);
  if (named) return { titles: rows.slice(0, named.index), header: named };

  const start = Math.max(
    0,
    rows.findIndex((row) => !isLoneTitle(row, form)),
  );
  const verdict = isUnusualHeader(rows[start], rows.slice(start + 1), form);
  const isHeader = hasHeader ?? verdict;
  if (typeof isHeader !== 'boolean') throw isHeader;
  return {
    titles: rows.slice(0, start),
    header: isHeader ? rows[start] : undefined,
    isForced: isHeader && verdict === false,
  };
}
