// One column of a table of any length. The top settles the table's form, and the rest is held to it.
import { checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { type ByteSource, chunksOf } from '../chunks.js';
import { plainRows, removeComments } from './comments.js';
import { type Decimal, findDecimal, needsDecimal } from './decimal.js';
import { checkMissing, checkTableOptions, findDelimiter, readTop } from './form.js';
import { LineTally } from './messages.js';
import { type Piece, Pieces } from './pieces.js';
import { tableOf } from './read.js';
import { refuseRivalColumns, selectColumn } from './select.js';
import { lineAt, split } from './split.js';
import { checkTop, textChunks } from './text.js';
import { TotalsCheck } from './totals.js';
import type { ColumnOptions, Grid, Note, TableOptions } from './types.js';
import { noteMissing, readValues } from './values.js';

export interface ReadColumnChunksOptions extends TableOptions, ColumnOptions {
  /** As for a table's `column`. */
  column?: string | number | undefined;
  /** Is told what a table's `notes` would hold. */
  onNote?: ((note: string) => void) | undefined;
  /** How many characters are split at once. The top is 16 times as long. */
  pieceLength?: number | undefined;
}

const PIECE_LENGTH = 2 ** 18;
const PIECES_IN_TOP = 16;

function lastRowOf(grid: Grid): string[] {
  if (grid.rowCount === 0) return [];
  return Array.from({ length: grid.columnCount }, (_, column) => grid.cell(grid.rowCount - 1, column));
}

/** The top's rows, and then those of each later piece that has any. A later grid's row −1 is the one above it. */
async function* gridsOf(
  pieces: Pieces,
  pieceLength: number,
  options: TableOptions,
  note: Note,
): AsyncGenerator<Grid, void> {
  pieces.held = checkTop(pieces.held);
  const delimiter = findDelimiter(pieces.held.slice(0, pieces.held.lastIndexOf('\n') + 1), options);
  const take = (): Promise<Piece | undefined> => pieces.take(pieceLength, delimiter);
  const {
    grid: top,
    parts: topParts,
    widths,
    skipped,
  } = readTop((await pieces.take(pieceLength, delimiter, true))?.text ?? '', delimiter, options, note, false);
  const plain = plainRows(topParts);
  let lastRow = lastRowOf(top);
  yield top;

  for (let piece = await take(); piece; piece = await take()) {
    const { text, firstLine } = piece;
    const above = lastRow;
    const parts = split(text, delimiter, firstLine, above.length);
    if (parts.error) throw parts.error;
    const { records, lines } = removeComments(parts, delimiter, plain);
    const grid: Grid = {
      ...top,
      rowCount: records.count,
      columnCount: widths.countColumns(records, 0, (line) => lineAt(text, line - firstLine + 1)),
      cell: (row, column) => (row < 0 ? (above[column] ?? '') : records.cell(row, column)),
      line: (row) => records.line(row),
    };
    skipped.add(grid, lines, parts.emptyLines);
    if (grid.rowCount === 0) continue;
    lastRow = lastRowOf(grid);
    yield grid;
  }
  skipped.report(note);
}

async function* valuesOf(
  grids: AsyncIterable<Grid>,
  options: ReadColumnChunksOptions,
  note: Note,
): AsyncGenerator<Float64Array<ArrayBuffer>, void> {
  const missing = checkMissing(options);
  const missingLines = new LineTally();
  let decimal: Decimal | undefined = options.decimal && { mark: options.decimal };
  let last: { grid: Grid; values: Float64Array; column: number; totals: TotalsCheck } | undefined;
  for await (const grid of grids) {
    // Only now is it known that the part before was not the last.
    last?.totals.add(last.grid, last.values, false);
    const column = last?.column ?? selectColumn(grid, options.column, note);
    if (last && options.column === undefined) refuseRivalColumns(grid, column);
    if (!decimal && needsDecimal(grid, column)) decimal = findDecimal(grid, column, note);
    const values = readValues(grid, column, decimal ?? { mark: '.' }, missing, missingLines);
    last = { grid, values, column, totals: last?.totals ?? new TotalsCheck(column, note) };
    // A copy, since the totals are yet to be checked.
    yield values.slice();
  }
  noteMissing(missingLines, note);
  last?.totals.add(last.grid, last.values, true);
}

/** One column, in parts of no fixed length. An error may follow parts that were good. */
export async function* readColumnChunks(
  source: ByteSource,
  options: ReadColumnChunksOptions = {},
): AsyncGenerator<Float64Array<ArrayBuffer>, void> {
  checkOptionNames(options, ['column', 'onNote', 'pieceLength'], { col: 'column', usecols: 'column' });
  const form = checkTableOptions(options);
  const missing = checkMissing(options);
  const pieceLength = checkInteger('pieceLength', options.pieceLength ?? PIECE_LENGTH, 1, 2 ** 22);
  const { onNote = (): void => {} } = options;
  if (typeof onNote !== 'function') throw invalidArgument('onNote', onNote, 'a function');

  const chunks = chunksOf(source);
  try {
    const pieces = new Pieces(textChunks(chunks));
    await pieces.fillTop(PIECES_IN_TOP * pieceLength);
    if (pieces.isAtEnd) {
      const table = tableOf(checkTop(pieces.held), form);
      const values = table.column(options.column, { missing });
      for (const note of table.notes) onNote(note);
      yield values;
    } else {
      yield* valuesOf(gridsOf(pieces, pieceLength, form, onNote), options, onNote);
    }
  } finally {
    await chunks.return();
  }
}
