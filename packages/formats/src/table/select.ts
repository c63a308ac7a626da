import { show, TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { advice } from '../advice.js';
import { isAmount, isMissing, someCell } from './cells.js';
import { ambiguousLine, columnLabels, invalidLine, listed } from './messages.js';
import { isNumber } from './numbers.js';
import { SAMPLE_ROWS } from './records.js';
import type { Grid, Note } from './types.js';

function allColumns(grid: Grid): number[] {
  return Array.from({ length: grid.columnCount }, (_, column) => column);
}

/** Nan is also a name, so it takes a digit. */
function hasNumber(grid: Grid, column: number): boolean {
  return someCell(grid, column, (cell) => /\d/.test(cell) && isNumber(cell));
}

/** A column of damaged numbers counts too, or the column of ids beside it would be read in its place. */
function isNumeric(grid: Grid, column: number): boolean {
  if (hasNumber(grid, column)) return true;
  const top = Array.from({ length: Math.min(grid.rowCount, SAMPLE_ROWS) }, (_, row) =>
    grid.cell(row, column),
  );
  const amounts = top.filter((cell) => isNumber(cell) || isAmount(cell));
  return 2 * amounts.length > top.filter((cell) => !isMissing(cell)).length;
}

function severalNumeric(grid: Grid, columns: readonly number[]): TrefoilError {
  const message = `columns ${columnLabels(grid, columns)} hold numbers; ${advice.column} to choose one`;
  return ambiguousLine(grid.header?.line ?? grid.line(0), message);
}

/** For rows below those in which `column` was the only numeric one. */
export function refuseRivalColumns(grid: Grid, column: number): void {
  for (let other = grid.header?.names[0] === '' ? 1 : 0; other < grid.columnCount; other++) {
    if (other !== column && hasNumber(grid, other))
      throw severalNumeric(
        grid,
        [column, other].sort((a, b) => a - b),
      );
  }
}

function onlyNumericColumn(grid: Grid, note: Note, taken?: ReadonlySet<number>): number {
  const { header, delimiter } = grid;
  if (header && grid.rowCount === 0) {
    const names = show(header.names.join(delimiter));
    throw invalidLine(header.line, `no rows follow the header ${names}; give a file that holds numbers`);
  }
  if (grid.columnCount === 1) return 0;

  const numeric = allColumns(grid).filter((column) => !taken?.has(column) && isNumeric(grid, column));
  if (numeric[0] === 0 && header?.names[0] === '') {
    numeric.shift();
    note('set aside column 1, which has no name, as an index');
  }
  if (numeric.length === 0) {
    const row = allColumns(grid).map((column) => grid.cell(0, column));
    const fix = `${advice.delimiter} if the cells are split wrongly, or ${advice.column}`;
    throw invalidLine(grid.line(0), `no column holds numbers, from ${show(row.join(delimiter))} on; ${fix}`);
  }
  if (numeric.length > 1) throw severalNumeric(grid, numeric);
  note(`read column ${columnLabels(grid, numeric)}, the only numeric one`);
  return numeric[0];
}

/** In this case if any, or else in any case. Letters that did not decode match any letters outside ASCII. */
function columnsNamed(grid: Grid, name: string): number[] {
  const plain = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();
  const masked = (text: string): string => plain(text).replace(/[^ -~]+/g, '\ufffd');
  const names = grid.header?.names ?? [];
  const matches = (fold: (text: string) => string): number[] =>
    names.flatMap((other, column) => {
      const key = other.includes('\ufffd') ? masked : plain;
      return fold(key(other)) === fold(key(name)) ? [column] : [];
    });
  const exact = matches((text) => text);
  return exact.length > 0 ? exact : matches((text) => text.toLowerCase());
}

/** Returns the column's index, counted from 0. */
export function selectColumn(
  grid: Grid,
  which: string | number | undefined,
  note: Note,
  taken?: ReadonlySet<number>,
): number {
  if (which === undefined) return onlyNumericColumn(grid, note, taken);
  const { header } = grid;
  if (!/^(string|number)$/.test(typeof which)) throw invalidArgument('column', which, 'a name or a number');
  const matches = typeof which === 'string' ? columnsNamed(grid, which) : [];
  if (matches.length === 1) return matches[0];
  if (header && matches.length > 1) {
    const fault = `columns ${listed(matches, (column) => String(column + 1))} are each named ${show(which)}`;
    throw ambiguousLine(header.line, `${fault}; ${advice.column} to one of those numbers`);
  }

  const number = /^\d+$/.test(String(which)) ? Number(which) : 0;
  if (number >= 1 && number <= grid.columnCount) return number - 1;
  throw new TrefoilError(
    'invalid-argument',
    header
      ? `line ${header.line}: the header has no column ${show(which)}; ${advice.column} to one of ${columnLabels(grid, allColumns(grid))}`
      : `line ${grid.line(0)}: there is no column ${show(which)} and no header; ${advice.column} to a number from 1 to ${grid.columnCount}, or ${advice.firstLineIsHeader} if there is one`,
  );
}
