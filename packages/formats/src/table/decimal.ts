// Which of "." and "," is the decimal mark. 1,5 and 1,234.5 read one way only, and so prove it. 1,234 does not.

import { show } from '@trefoil/core';
import { advice } from '../advice.js';
import { isMissing, someCell } from './cells.js';
import { ambiguousLine, showCell } from './messages.js';
import { bareAmount, currencyOf, isNumber, readsWith } from './numbers.js';
import type { DecimalMark, Grid, Note } from './types.js';

export interface Decimal {
  readonly mark: DecimalMark;
  /** The cell that proved it, if one did. */
  readonly proof?: { readonly line: number; readonly cell: string };
}
type Proven = Required<Decimal>;
/** Those who put these signs first write a decimal point. R$ and € are not among them. */
const POINT_CURRENCY = /^[^\p{L}\d]*[$£¥￥₹]/u;

/** Stops at the first proof. A later cell that contradicts it fails when it is read. */
function survey(grid: Grid, column: number): { proven?: Proven; doubtfulRow?: number } {
  let doubtfulRow: number | undefined;
  for (let row = 0; row < grid.rowCount; row++) {
    const cell = grid.cell(row, column);
    if (!cell.includes('.') && !cell.includes(',')) continue;
    const point = readsWith(cell, '.');
    if (point !== readsWith(cell, ','))
      return { proven: { mark: point ? '.' : ',', proof: { line: grid.line(row), cell } } };
    if (point && /[.,]/.test(bareAmount(cell))) doubtfulRow ??= row;
  }
  return { doubtfulRow };
}

/** Columns with text are no witnesses: their 1.2 may be a section, and their 1,2 a list. */
function provenElsewhere(grid: Grid, column: number): Proven[] {
  const proofs: Proven[] = [];
  for (let other = 0; other < grid.columnCount; other++) {
    const proven = other === column ? undefined : survey(grid, other).proven;
    if (!proven || proofs.some(({ mark }) => mark === proven.mark)) continue;
    if (!someCell(grid, other, (cell) => !isNumber(cell) && !isMissing(cell))) proofs.push(proven);
  }
  return proofs;
}

/**
 * 01.02 may be a date, 1.2 a section and 1,2 a list, so they say nothing of other columns. 1,234.5 can only be
 * a number, and 1,5 has a second sign in semicolons. Each holds a comma, so `findDecimal` notes it.
 */
function speaksForFile({ mark, proof: { cell } }: Proven, delimiter: string): boolean {
  return cell.includes(',') && (cell.includes('.') || (mark === ',' && delimiter === ';'));
}

/** Nothing if every cell reads the same with either mark. */
export function findDecimal(grid: Grid, column: number, note: Note): Decimal | undefined {
  const { proven, doubtfulRow: row } = survey(grid, column);
  if (row === undefined) return proven && noted(proven, note);
  const proofs = provenElsewhere(grid, column);
  if (proofs.length === 1 && speaksForFile(proofs[0], grid.delimiter)) return noted(proofs[0], note);

  // Semicolons are what a spreadsheet writes where 1.234 means 1234. Elsewhere a point is a point, money aside.
  const [written, line] = [grid.cell(row, column), grid.line(row)];
  const cell = bareAmount(written);
  const isPoint = cell.includes('.') ? !currencyOf(written) : POINT_CURRENCY.test(written);
  if (isPoint && grid.delimiter !== ';' && proofs.every(({ mark }) => mark === '.')) {
    const [mark, role] = cell.includes('.') ? ['point', 'a decimal mark'] : ['comma', 'grouping thousands'];
    note(`took the ${mark} in ${show(written)} on line ${line} as ${role}; if not, ${advice.decimal} to ","`);
    return { mark: '.' };
  }
  const readings = `${cell.replace(',', '.')} or ${cell.replace(/[.,]/, '')}`;
  const fix = `${advice.decimal} to "." or ","`;
  throw ambiguousLine(line, `${showCell(grid, row, column)} could be ${readings}; ${fix}`);
}

function noted(decimal: Proven, note: Note): Decimal {
  const role = decimal.mark === ',' ? 'decimal marks' : 'thousands separators';
  const { cell, line } = decimal.proof;
  if (decimal.mark === ',' || cell.includes(','))
    note(`took commas as ${role}, as ${show(cell)} on line ${line} shows`);
  return decimal;
}
