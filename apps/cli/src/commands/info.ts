import { layoutOf } from '@trefoil/core';
import { isNetpbm, isNpy } from '@trefoil/formats';
import { Command } from 'commander';
import {
  type DataFile,
  noteAssumptions,
  parseDataFile,
  type TextFlags,
  withTextFlags,
} from '../data-file.js';
import { nameOf, streamFile } from '../files.js';
import { withPixelLimit } from '../image/flags.js';
import { decodeImage, sharpFormatOf } from '../image/read.js';
import type { ImageFile, ReadOptions } from '../image/types.js';
import { shapeOf } from '../image/write.js';
import { fieldsOfMatrix } from '../matrix-facts.js';
import { isMatrixFile, type MatrixFlags, parseMatrix, withEmptyRowLimit } from '../matrix-file.js';
import { examples, type OutputFlags, withJsonFlag } from '../options.js';
import { align, note, print, printJson } from '../output.js';

const DTYPES = { u8: 'uint8', u16: 'uint16', f32: 'float32' };

function isImage(path: string, bytes: Uint8Array): boolean {
  if (sharpFormatOf(bytes) || /\.(png|jpe?g|webp|tiff?|p[bgpnaf]m)$/i.test(path)) return !isNpy(bytes);
  // A table's first cell may be P1.
  return isNetpbm(bytes) && !/\.(csv|tsv|txt|dat)$/i.test(path);
}

function fieldsOfImage({ format, image, maxval }: ImageFile): Record<string, unknown> {
  const { type, width, height, channels, alpha } = layoutOf(image);
  return { format, shape: shapeOf(image), dtype: DTYPES[type], width, height, channels, alpha, maxval };
}

function fieldsOf(file: DataFile): Record<string, unknown> {
  if (file.format === 'npy') {
    const { shape, dtype, descr, fortranOrder, version, data } = file.array;
    return { format: 'npy', shape, dtype, count: data.length, descr, fortranOrder, version };
  }
  const { rowCount, columnCount, names, delimiter } = file.table;
  // One column is a vector, as in NumPy's loadtxt.
  if (columnCount === 1) return { format: 'text', shape: [rowCount], dtype: 'float64', columns: names };
  return { format: 'text', shape: [rowCount, columnCount], dtype: 'float64', columns: names, delimiter };
}

/** JSON would quote the words, and turn NaN and the infinities into null. */
function showField(name: string, value: unknown): string {
  if (name === 'diagonalRange') return `[${value}]`;
  return /^(format|dtype|descr|sum|layout|field|symmetry)$/.test(name) ? `${value}` : JSON.stringify(value);
}

async function info(path: string, flags: TextFlags & ReadOptions & MatrixFlags & OutputFlags): Promise<void> {
  const fields = await streamFile(path, async (input) => {
    if (isMatrixFile(input)) return fieldsOfMatrix(await parseMatrix(input, flags));
    const bytes = await input.bytes();
    if (isImage(path, bytes)) {
      const file = await decodeImage(bytes, flags);
      for (const line of file.notes) note(`${nameOf(path)}: ${line}`);
      return fieldsOfImage(file);
    }
    const file = parseDataFile(path, bytes, flags);
    noteAssumptions(path, file);
    return fieldsOf(file);
  });
  if (flags.json) {
    printJson(fields);
    return;
  }
  const rows = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, showField(name, value)]);
  print(...align(rows));
}

export function infoCommand(): Command {
  const command = new Command('info')
    .description('Show what a data file holds')
    .argument('<file>', 'an image, .npy, .mtx, .mtx.gz, CSV or other text; - for standard input');
  return withTextFlags(withEmptyRowLimit(withPixelLimit(withJsonFlag(command))))
    .addHelpText(
      'after',
      examples('info weights.npy', 'info photo.jpg', 'info stiffness.mtx.gz', 'info prices.csv --json'),
    )
    .action(info);
}
