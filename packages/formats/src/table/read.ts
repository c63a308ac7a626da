import { findDecimal } from './decimal.js';
import { checkMissing, checkTableOptions, findDelimiter, readTop } from './form.js';
import { LineTally } from './messages.js';
import { selectColumn } from './select.js';
import { toText } from './text.js';
import { TotalsCheck } from './totals.js';
import type { ColumnOptions, Table, TableOptions } from './types.js';
import { noteMissing, readValues } from './values.js';

export function readTable(input: Uint8Array | string, options: TableOptions = {}): Table {
  const checked = checkTableOptions(options);
  return tableOf(toText(input), checked);
}

/** Of text and options that have been checked. */
export function tableOf(text: string, options: TableOptions): Table {
  const notes: string[] = [];
  const note = (line: string): void => {
    if (!notes.includes(line)) notes.push(line);
  };
  const { grid } = readTop(text, findDelimiter(text, options), options, note, true);
  const labelled = new Set<number>();
  return {
    names: grid.header?.names.slice(),
    rowCount: grid.rowCount,
    columnCount: grid.columnCount,
    delimiter: grid.delimiter,
    notes,
    column(which?: string | number, columnOptions: ColumnOptions = {}): Float64Array<ArrayBuffer> {
      const missing = checkMissing(columnOptions);
      const column = selectColumn(grid, which, note, labelled);
      const decimal = options.decimal ? { mark: options.decimal } : findDecimal(grid, column, note);
      const missingLines = new LineTally();
      const values = readValues(grid, column, decimal, missing, missingLines);
      noteMissing(missingLines, note);
      new TotalsCheck(column, note).add(grid, values, true);
      return values;
    },
    labels(which) {
      const column = selectColumn(grid, which ?? 0, note);
      labelled.add(column);
      return Array.from({ length: grid.rowCount }, (_, row) => grid.cell(row, column));
    },
  };
}
