import { show, TrefoilError } from '@trefoil/core';
import { advice } from '../advice.js';
import { isAmount, isLabel, isMissing } from './cells.js';
import { type Decimal, findDecimal } from './decimal.js';
import { ambiguousLine, counted, invalidLine, LineTally, showCell } from './messages.js';
import { bareAmount, currencyOf, integerOf, isNumber, lossOf, readsWith, toLiteral } from './numbers.js';
import { TotalsCheck } from './totals.js';
import type { ExactColumn, ExactColumnOptions, Grid, Note, TableOptions } from './types.js';

function badCell(grid: Grid, row: number, column: number, { mark, proof }: Decimal): TrefoilError {
  const [cell, line, subject] = [grid.cell(row, column), grid.line(row), showCell(grid, row, column)];
  const skip = advice.missing && `, or ${advice.missing}`;
  if (isMissing(cell)) return invalidLine(line, `${subject} is a missing value; fill it in${skip}`);
  if (isNumber(cell) && proof) {
    const both = `${subject} and ${show(proof.cell)} on line ${proof.line}`;
    return ambiguousLine(line, `${both} use different decimal marks; write both the same way`);
  }
  let fix =
    grid.columnCount > 1 ? `${advice.column} to another` : 'start the line with "# " if it is not data';
  if (isNumber(cell)) fix = `${advice.decimal} to the other mark`;
  else if (isAmount(cell)) fix = 'write it in decimal digits, with no units or percent';
  else if (row === 0 && grid.header && isLabel(cell))
    fix = `if this line is the header, start line ${grid.header.line} with "# "`;
  const how = isNumber(cell) ? ` with the decimal mark "${mark}"` : '';
  return invalidLine(line, `${subject} is not a number${how}; correct it, or ${fix}`);
}

function lossy(grid: Grid, row: number, column: number, fault: string): TrefoilError {
  return new TrefoilError(
    'lossy-conversion',
    `line ${grid.line(row)}: ${showCell(grid, row, column)} ${fault}`,
  );
}

/** Takes a column from the top down, whole or in parts. What one part settles holds for the rest. */
export class ColumnReader {
  readonly #column: number;
  readonly #options: ExactColumnOptions;
  readonly #note: Note;
  readonly #missing = new LineTally();
  readonly #negatives = new LineTally();
  readonly #totals: TotalsCheck;
  #decimal: Decimal | undefined;
  #dtype: ExactColumnOptions['dtype'];
  #currency: string | undefined;

  constructor(column: number, options: ExactColumnOptions & TableOptions, note: Note) {
    [this.#column, this.#options, this.#note, this.#dtype] = [column, options, note, options.dtype];
    this.#decimal = options.decimal && { mark: options.decimal };
    this.#totals = new TotalsCheck(column, note);
  }

  read(grid: Grid): ExactColumn {
    const column = this.#column;
    this.#decimal ??= findDecimal(grid, column, this.#note);
    const decimal: Decimal = this.#decimal ?? { mark: '.' };
    const [values, lines] = [new Float64Array(grid.rowCount), new Float64Array(grid.rowCount)];
    const other = this.#options.dtype ? '' : `, or if it holds 64-bit integers, ${advice.dtype}`;
    let loss: TrefoilError | undefined;
    for (let row = 0; row < values.length; row++) {
      const literal = toLiteral(grid.cell(row, column), decimal.mark) ?? this.#unusual(grid, row, decimal);
      values[row] = Number(literal);
      lines[row] = grid.line(row);
      const fault = loss ? undefined : lossOf(literal, values[row]);
      if (fault) loss = lossy(grid, row, column, `${fault}; rescale the column${other}`);
    }
    this.#totals.add(grid, values);

    const isGap = (value: number): boolean => Number.isNaN(value) && this.#options.missing === 'nan';
    const integerAt = (row: number): bigint | undefined =>
      isGap(values[row]) ? 0n : integerOf(grid.cell(row, column), decimal.mark);
    const allFit = (wrap: (bits: number, whole: bigint) => bigint): boolean =>
      values.every((_, row) => wrap(64, integerAt(row) ?? 0n) === integerAt(row));
    if (!this.#dtype && values.every((value) => !(Math.abs(value) >= 2 ** 53))) this.#dtype = 'float64';
    this.#dtype ??= allFit(BigInt.asIntN) ? 'int64' : allFit(BigInt.asUintN) ? 'uint64' : 'float64';
    if (this.#dtype === 'float64' && loss) throw loss;
    if (this.#dtype === 'float64') return { values, lines };
    const integers = new (this.#dtype === 'int64' ? BigInt64Array : BigUint64Array)(values.length);
    for (let row = 0; row < values.length; row++) {
      const whole = integerAt(row);
      integers[row] = whole ?? 0n;
      if (integers[row] === whole) continue;
      throw lossy(grid, row, column, `is no ${this.#dtype}; correct it, or ${advice.dtype} to another type`);
    }
    const gaps = values.some(isGap) ? Uint8Array.from(values, (value) => Number(isGap(value))) : undefined;
    return { values: integers, lines, gaps };
  }

  end(): void {
    const [missing, negatives] = [this.#missing, this.#negatives];
    if (missing.count > 0) this.#note(`read ${counted(missing.count, 'missing value')} as NaN, ${missing}`);
    if (negatives.count > 0) this.#note(`read brackets as a minus, ${negatives}`);
    this.#totals.end();
  }

  /** The literal for a missing value or an amount of money. */
  #unusual(grid: Grid, row: number, decimal: Decimal): string {
    const cell = grid.cell(row, this.#column);
    if (this.#options.missing === 'nan' && isMissing(cell)) {
      this.#missing.add(grid.line(row));
      return 'NaN';
    }
    if (!readsWith(cell, decimal.mark)) throw badCell(grid, row, this.#column, decimal);
    if (cell.includes('(')) this.#negatives.add(grid.line(row));
    const currency = currencyOf(cell) ?? this.#currency;
    this.#currency ??= currency;
    if (currency === this.#currency) return toLiteral(bareAmount(cell), decimal.mark) as string;
    const fault = `is in ${currency}, but a row above is in ${this.#currency}; convert them to one currency`;
    throw invalidLine(grid.line(row), `${showCell(grid, row, this.#column)} ${fault}`);
  }
}
