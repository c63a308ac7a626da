// One column of a table of any length. The top settles the table's form, and the rest is held to it.
import { checkInteger, checkOptionNames, invalidArgument } from '@trefoil/core/internal';
import { type ByteSource, chunksOf } from '../chunks.js';
import { findDelimiter } from './delimiter.js';
import { readTop } from './grid.js';
import { checkColumnOptions, checkTableOptions } from './options.js';
import { type Piece, Pieces } from './pieces.js';
import { readTable } from './read.js';
import { refuseRivalColumns, selectColumn } from './select.js';
import { checkTop, textChunks } from './text.js';
import type { ColumnOptions, ExactColumn, ExactColumnOptions, TableOptions } from './types.js';
import { ColumnReader } from './values.js';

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

/** One column, in parts of no fixed length. The first settles their type. An error may follow parts that were good. */
export async function* readExactColumnChunks(
  source: ByteSource,
  options: ReadColumnChunksOptions & ExactColumnOptions = {},
): AsyncGenerator<ExactColumn, void> {
  checkOptionNames(options, ['column', 'onNote', 'pieceLength'], { col: 'column', usecols: 'column' });
  const [form, own] = [checkTableOptions(options, ['dtype']), checkColumnOptions(options, true)];
  const pieceLength = checkInteger('pieceLength', options.pieceLength ?? PIECE_LENGTH, 1, 2 ** 22);
  const { onNote = (): void => {} } = options;
  if (typeof onNote !== 'function') throw invalidArgument('onNote', onNote, 'a function');

  const chunks = chunksOf(source);
  try {
    const pieces = new Pieces(textChunks(chunks));
    await pieces.fillTop(PIECES_IN_TOP * pieceLength);
    if (pieces.isAtEnd) {
      const table = readTable(pieces.held, form);
      const whole = table.exactColumn(options.column, own);
      for (const note of table.notes) onNote(note);
      yield whole;
      return;
    }
    pieces.held = checkTop(pieces.held);
    const delimiter = findDelimiter(pieces.held.slice(0, pieces.held.lastIndexOf('\n') + 1), form);
    const take = (isTop?: boolean): Promise<Piece | undefined> => pieces.take(pieceLength, delimiter, isTop);
    const top = readTop((await take(true))?.text ?? '', delimiter, form.header, onNote);
    const column = selectColumn(top.grid, options.column, onNote);
    const reader = new ColumnReader(column, { ...own, ...form }, onNote);
    yield reader.read(top.grid);
    for (let piece = await take(); piece; piece = await take()) {
      const grid = top.next(piece);
      if (options.column === undefined) refuseRivalColumns(grid, column);
      if (grid.rowCount > 0) yield reader.read(grid);
    }
    top.end();
    reader.end();
  } finally {
    await chunks.return();
  }
}

/** As `readExactColumnChunks`, but the values alone, in f64. */
export async function* readColumnChunks(
  source: ByteSource,
  options: ReadColumnChunksOptions = {},
): AsyncGenerator<Float64Array<ArrayBuffer>, void> {
  const own = { ...options, ...checkColumnOptions(options, false) };
  for await (const { values } of readExactColumnChunks(source, own))
    yield values as Float64Array<ArrayBuffer>;
}
