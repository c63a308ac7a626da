// Which of "." and "," is the decimal mark. 1,5 and 1,234.5 read one way only, and so prove it. 1,234 does not.

import { show } from '@trefoil/core';
import { advice } from '../advice.js';
import { isMissing } from './cells.js';
import { ambiguousLine, showCell } from './messages.js';
import { isNumber, readsWith } from './numbers.js';
import type { DecimalMark, Grid, Note } from './types.js';

export interface Decimal {
  readonly mark: DecimalMark;
  /** The cell that proved it, if one did. */
  readonly proof?: { readonly line: number; readonly cell: string };
}

/** Stops at the first proof. A later cell that contradicts it fails when it is read. */
function survey(grid: Grid, column: number): { proven?: Decimal; doubtfulRow?: number } {
  let doubtfulRow: number | undefined;
  for (let row = 0; row < grid.rowCount; row++) {
    const cell = grid.cell(row, column);
    if (!cell.includes('.') && !cell.includes(',')) continue;
    const point = readsWith(cell, '.');
    if (point !== readsWith(cell, ',')) {
      return { proven: { mark: point ? '.' : ',', proof: { line: grid.line(row), cell } } };
    }
    if (point) doubtfulRow ??= row;
  }
  return { doubtfulRow };
}

/** Whether any cell of the column reads otherwise with the other mark. */
export function needsDecimal(grid: Grid, column: number): boolean {
  const { proven, doubtfulRow } = survey(grid, column);
  return proven !== undefined || doubtfulRow !== undefined;
}

/** Columns with text are no witnesses: their 1.2 may be a section, and their 1,2 a list. */
function provenElsewhere(grid: Grid, column: number): Decimal[] {
  const proofs: Decimal[] = [];
  for (let other = 0; other < grid.columnCount; other++) {
    const proven = other === column ? undefined : survey(grid, other).proven;
    if (!proven || proofs.some(({ mark }) => mark === proven.mark)) continue;
    let row = 0;
    while (row < grid.rowCount && (isNumber(grid.cell(row, other)) || isMissing(grid.cell(row, other))))
      row++;
    if (row === grid.rowCount) proofs.push(proven);
  }
  return proofs;
}

/**
 * 01.02 may be a date, 1.2 a section and 1,2 a list, so they say nothing of other columns. 1,234.5 can only be
 * a number, and 1,5 has a second sign in semicolons. Each holds a comma, so `findDecimal` notes it.
 */
function speaksForFile({ mark, proof }: Decimal, delimiter: string): boolean {
  if (!proof?.cell.includes(',')) return false;
  return proof.cell.includes('.') || (mark === ',' && delimiter === ';');
}

function infer(grid: Grid, column: number, note: Note): Decimal {
  const { proven, doubtfulRow: row } = survey(grid, column);
  if (proven) return proven;
  if (row === undefined) return { mark: '.' };

  const cell = grid.cell(row, column);
  const hasPoint = cell.includes('.');
  const proofs = provenElsewhere(grid, column);
  if (proofs.length === 1 && speaksForFile(proofs[0], grid.delimiter)) return proofs[0];

  // Semicolons are what a spreadsheet writes where 1.234 means 1234. Elsewhere a point is a point.
  if (hasPoint && grid.delimiter !== ';' && proofs.every(({ mark }) => mark === '.')) {
    note(
      `took the point in ${show(cell)} on line ${grid.line(row)} as a decimal mark; ${advice.decimal} to "," if it groups thousands`,
    );
    return { mark: '.' };
  }
  const readings = `${cell.replace(',', '.')} or ${cell.replace(/[.,]/, '')}`;
  throw ambiguousLine(
    grid.line(row),
    `${showCell(grid, row, column)} could be ${readings}; ${advice.decimal} to "." or ","`,
  );
}

export function findDecimal(grid: Grid, column: number, note: Note): Decimal {
  const decimal = infer(grid, column, note);
  const { mark, proof } = decimal;
  if (proof && (mark === ',' || proof.cell.includes(','))) {
    note(
      `took commas as ${mark === ',' ? 'decimal marks' : 'thousands separators'}, as ${show(proof.cell)} on line ${proof.line} shows`,
    );
  }
  return decimal;
}
