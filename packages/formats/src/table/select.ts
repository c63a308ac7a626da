import { show, TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import { advice } from '../advice.js';
import { isAmount, isMissing } from './cells.js';
import { ambiguousLine, columnLabel, invalidLine, listed } from './messages.js';
import { isNumber } from './numbers.js';
import { SAMPLE_ROWS } from './records.js';
import type { Grid, Note } from './types.js';

function allColumns(grid: Grid): number[] {
  return Array.from({ length: grid.columnCount }, (_, column) => column);
}

function listColumns(grid: Grid, columns: readonly number[]): string {
  return listed(columns, (column) => columnLabel(grid, column));
}

/** A column of damaged numbers counts too, or the column of ids beside it would be read in its place. */
function isNumeric(grid: Grid, column: number): boolean {
  let balance = 0;
  for (let row = 0; row < grid.rowCount; row++) {
    const cell = grid.cell(row, column);
    if (isNumber(cell)) {
      // Nan is also a name.
      if (/\d/.test(cell)) return true;
      balance++;
    } else if (row < SAMPLE_ROWS && !isMissing(cell)) balance += isAmount(cell) ? 1 : -1;
  }
  return balance > 0;
}

function severalNumeric(grid: Grid, columns: readonly number[]): TrefoilError {
  return ambiguousLine(
    grid.header?.line ?? grid.line(0),
    `columns ${listColumns(grid, columns)} hold numbers; ${advice.column} to choose one`,
  );
}

/** For rows below those in which `column` was the only numeric one. */
export function refuseRivalColumns(grid: Grid, column: number): void {
  for (let other = grid.header?.names[0] === '' ? 1 : 0; other < grid.columnCount; other++) {
    if (other === column) continue;
    for (let row = 0; row < grid.rowCount; row++) {
      const cell = grid.cell(row, other);
      if (/\d/.test(cell) && isNumber(cell))
        throw severalNumeric(grid, [Math.min(column, other), Math.max(column, other)]);
    }
  }
}

function onlyNumericColumn(grid: Grid, note: Note, taken?: ReadonlySet<number>): number {
  if (grid.rowCount === 0) {
    const { line, names } = grid.header as NonNullable<Grid['header']>;
    throw invalidLine(
      line,
      `no rows follow the header ${show(names.join(grid.delimiter))}; give a file that holds numbers`,
    );
  }
  if (grid.columnCount === 1) return 0;

  const numeric = allColumns(grid).filter((column) => !taken?.has(column) && isNumeric(grid, column));
  if (numeric[0] === 0 && grid.header?.names[0] === '') {
    numeric.shift();
    note('set aside column 1, which has no name, as an index');
  }
  if (numeric.length === 0) {
    const row = show(
      allColumns(grid)
        .map((column) => grid.cell(0, column))
        .join(grid.delimiter),
    );
    throw invalidLine(
      grid.line(0),
      `no column holds numbers, from ${row} on; ${advice.delimiter} if the cells are split wrongly, or ${advice.column}`,
    );
  }
  if (numeric.length > 1) throw severalNumeric(grid, numeric);
  note(`read column ${columnLabel(grid, numeric[0])}, the only numeric one`);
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
  if (typeof which === 'string') {
    const matches = columnsNamed(grid, which);
    if (matches.length === 1) return matches[0];
    if (header && matches.length > 1) {
      const numbers = listed(matches, (column) => String(column + 1));
      throw ambiguousLine(
        header.line,
        `columns ${numbers} are each named ${show(which)}; ${advice.column} to one of those numbers`,
      );
    }
  } else if (typeof which !== 'number') throw invalidArgument('column', which, 'a name or a number');

  const number = /^\d+$/.test(String(which)) ? Number(which) : 0;
  if (number >= 1 && number <= grid.columnCount) return number - 1;
  throw new TrefoilError(
    'invalid-argument',
    header
      ? `line ${header.line}: the header has no column ${show(which)}; ${advice.column} to one of ${listColumns(grid, allColumns(grid))}`
      : `line ${grid.line(0)}: there is no column ${show(which)} and no header; ${advice.column} to a number from 1 to ${grid.columnCount}`,
  );
}
