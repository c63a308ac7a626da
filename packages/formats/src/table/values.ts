import { show, TrefoilError } from '@trefoil/core';
import { advice } from '../advice.js';
import { isAmount, isLabel, isMissing } from './cells.js';
import type { Decimal } from './decimal.js';
import { ambiguousLine, counted, invalidLine, type LineTally, showCell } from './messages.js';
import { isNumber, lossOf, toLiteral } from './numbers.js';
import type { Grid, Note } from './types.js';

function badCell(grid: Grid, row: number, column: number, { mark, proof }: Decimal): TrefoilError {
  const cell = grid.cell(row, column);
  const line = grid.line(row);
  const subject = showCell(grid, row, column);
  if (isMissing(cell)) {
    return invalidLine(
      line,
      `${subject} is a missing value; fill it in${advice.missing && `, or ${advice.missing}`}`,
    );
  }
  if (isNumber(cell)) {
    return proof
      ? ambiguousLine(
          line,
          `${subject} and ${show(proof.cell)} on line ${proof.line} use different decimal marks; write both the same way`,
        )
      : invalidLine(
          line,
          `${subject} is not a number with the decimal mark "${mark}"; correct it, or ${advice.decimal} to the other mark`,
        );
  }
  let fix =
    grid.columnCount > 1
      ? `correct it, or ${advice.column} to another`
      : 'correct it, or start the line with "# " if it is not data';
  if (isAmount(cell))
    fix = 'write it in decimal digits with any minus in front, and no units, percent or currency';
  else if (row === 0 && grid.header && isLabel(cell)) {
    fix = `correct it, or if this line is the header, start line ${grid.header.line} with "# "`;
  }
  return invalidLine(line, `${subject} is not a number; ${fix}`);
}

export function noteMissing(lines: LineTally, note: Note): void {
  if (lines.count > 0) note(`read ${counted(lines.count, 'missing value')} as NaN, ${lines}`);
}

export function readValues(
  grid: Grid,
  column: number,
  decimal: Decimal,
  missing: 'error' | 'nan',
  missingLines: LineTally,
): Float64Array<ArrayBuffer> {
  const values = new Float64Array(grid.rowCount);
  for (let row = 0; row < values.length; row++) {
    const cell = grid.cell(row, column);
    const literal = toLiteral(cell, decimal.mark);
    if (literal === undefined) {
      if (missing === 'error' || !isMissing(cell)) throw badCell(grid, row, column, decimal);
      values[row] = Number.NaN;
      missingLines.add(grid.line(row));
      continue;
    }
    values[row] = Number(literal);
    const loss = lossOf(literal, values[row]);
    if (loss) {
      throw new TrefoilError(
        'lossy-conversion',
        `line ${grid.line(row)}: ${showCell(grid, row, column)} ${loss}; rescale the column, or write the value that f64 holds`,
      );
    }
  }
  return values;
}
