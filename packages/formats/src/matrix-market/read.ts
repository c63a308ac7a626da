import { invalidArgument } from '@trefoil/core/internal';
import { checkEmptyRows, checkEntryCount, type Limits, limitsOf } from '../matrix-limits.js';
import { invalidLine } from '../table/messages.js';
import { assemble } from './assemble.js';
import { parseEntries } from './parser.js';
import type {
  Header,
  MatrixMarketMatrix,
  MatrixMarketSource,
  ReadMatrixMarketOptions,
  ReadMatrixMarketVectorOptions,
} from './types.js';

function checkSize(header: Header, length: number, limits: Limits): void {
  const { rowCount, columnCount, entryCount, symmetry, line } = header;
  checkEntryCount(`line ${line}: the size line promises`, entryCount, limits);
  const empty = length - (symmetry === 'general' ? 1 : 2) * entryCount;
  checkEmptyRows(`line ${line}: the size ${rowCount} × ${columnCount}`, empty, limits);
}

/** The whole matrix: mirrored as the banner says, with repeated coordinates added. */
export async function readMatrixMarket(
  source: MatrixMarketSource,
  options: ReadMatrixMarketOptions = {},
): Promise<MatrixMarketMatrix> {
  const limits = limitsOf(options);
  const { entries, notes } = await parseEntries(source, (header) =>
    checkSize(header, header.rowCount, limits),
  );
  const { layout, field, symmetry, entryCount } = entries.header;
  return { ...assemble(entries, notes), layout, field, symmetry, entryCount, notes };
}

/** The elements of an n × 1 or 1 × n matrix. */
export async function readMatrixMarketVector(
  source: MatrixMarketSource,
  options: ReadMatrixMarketVectorOptions = {},
): Promise<Float64Array<ArrayBuffer>> {
  const limits = limitsOf(options);
  const { onNote = (): void => {} } = options;
  if (typeof onNote !== 'function') throw invalidArgument('onNote', onNote, 'a function');
  const { entries, notes } = await parseEntries(source, (header) => {
    const { rowCount, columnCount, line } = header;
    if (rowCount !== 1 && columnCount !== 1) {
      throw invalidLine(line, `the size is ${rowCount} × ${columnCount}, but a vector's is n × 1 or 1 × n`);
    }
    checkSize(header, rowCount * columnCount, limits);
  });

  const { layout, rowCount, columnCount } = entries.header;
  let vector = entries.values;
  if (layout === 'coordinate' || vector.length < rowCount * columnCount) {
    const { rowOffsets, columns, values } = assemble(entries, notes);
    vector = new Float64Array(rowCount * columnCount);
    for (let row = 0; row < rowCount; row++) {
      // One of the two indices is always 0.
      for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) vector[row + columns[k]] = values[k];
    }
  }
  for (const note of notes) onNote(note);
  return vector;
}
