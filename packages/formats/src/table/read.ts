import { findDelimiter } from './delimiter.js';
import { readTop } from './grid.js';
import { checkColumnOptions, checkTableOptions } from './options.js';
import { selectColumn } from './select.js';
import { toText } from './text.js';
import type { ExactColumn, ExactColumnOptions, Table, TableOptions } from './types.js';
import { ColumnReader } from './values.js';

export function readTable(input: Uint8Array | string, options: TableOptions = {}): Table {
  const checked = checkTableOptions(options);
  const text = toText(input);
  const notes: string[] = [];
  const note = (line: string): void => void (notes.includes(line) || notes.push(line));
  const grid = readTop(text, findDelimiter(text, checked), checked.header, note).end();
  const labelled = new Set<number>();
  const read = (which: string | number | undefined, own: ExactColumnOptions): ExactColumn => {
    const reader = new ColumnReader(selectColumn(grid, which, note, labelled), { ...own, ...checked }, note);
    const column = reader.read(grid);
    reader.end();
    return column;
  };
  return {
    names: grid.header?.names.slice(),
    rowCount: grid.rowCount,
    columnCount: grid.columnCount,
    delimiter: grid.delimiter,
    notes,
    column: (which, own = {}) =>
      read(which, checkColumnOptions(own, false)).values as Float64Array<ArrayBuffer>,
    exactColumn: (which, own = {}) => read(which, checkColumnOptions(own, true)),
    labels(which) {
      const column = selectColumn(grid, which ?? 0, note);
      labelled.add(column);
      return Array.from({ length: grid.rowCount }, (_, row) => grid.cell(row, column));
    },
  };
}
