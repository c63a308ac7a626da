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

export function listed<T>(items: readonly T[], format: (item: T) => string, count = items.length): string {
  const more = count > MOST_LISTED ? ` and ${count - MOST_LISTED} more` : '';
  return `${items.slice(0, MOST_LISTED).map(format).join(', ')}${more}`;
}

/** Counts lines, and keeps only as many as a message lists. */
export class LineTally {
  count = 0;
  readonly #first: number[] = [];

  add(line: number): void {
    if (this.count++ < MOST_LISTED) this.#first.push(line);
  }

  /** Moves the lines of `later` here. */
  take(later: LineTally): void {
    this.#first.push(...later.#first.splice(0).slice(0, MOST_LISTED - this.#first.length));
    this.count += later.count;
    later.count = 0;
  }

  toString(): string {
    return `on line${this.count === 1 ? '' : 's'} ${listed(this.#first, String, this.count)}`;
  }
}

export function columnLabels({ header }: Grid, columns: readonly number[]): string {
  return listed(columns, (at) => (header?.names[at] ? `${at + 1} (${show(header.names[at])})` : `${at + 1}`));
}

/** A cell's value and column, as the subject of a message. */
export function showCell(grid: Grid, row: number, column: number): string {
  const cell = grid.cell(row, column);
  return `${cell === '' ? 'the empty cell' : show(cell)} in column ${columnLabels(grid, [column])}`;
}
