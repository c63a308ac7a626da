import { show, TrefoilError } from '@trefoil/core';
import type { Grid } from './types.js';

const MOST_LISTED = 12;

export function invalidLine(line: number, message: string): TrefoilError {
  return new TrefoilError('invalid-file', `line ${line}: ${message}`);
}

export function ambiguousLine(line: number, message: string): TrefoilError {
  return new TrefoilError('ambiguous-file', `line ${line}: ${message}`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function listed<Item>(items: readonly Item[], format: (item: Item) => string = String): string {
  const more = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : '';
  return `${items.slice(0, MOST_LISTED).map(format).join(', ')}${more}`;
}

export function onLines(lines: readonly number[]): string {
  return `on line${lines.length === 1 ? '' : 's'} ${listed(lines)}`;
}

export function columnLabel(grid: Grid, column: number): string {
  const name = grid.header?.names[column];
  return name ? `${column + 1} (${show(name)})` : `${column + 1}`;
}

/** A cell's value and column, as the subject of a message. */
export function showCell(grid: Grid, row: number, column: number): string {
  const cell = grid.cell(row, column);
  return `${cell === '' ? 'the empty cell' : show(cell)} in column ${columnLabel(grid, column)}`;
}
