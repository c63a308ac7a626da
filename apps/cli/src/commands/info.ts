import { layoutOf } from '@trefoil/core';
import {
  checkTableLimit,
  isNetpbm,
  isNpy,
  MAX_NPY_HEADER_BYTES,
  readNpyChunks,
  readNpyHeader,
  readTable,
  type Table,
} from '@trefoil/formats';
import { checkManifestLimit, isManifest, readManifest } from '@trefoil/manifest';
import { Command } from 'commander';
import { examples, type OutputFlags, withJsonFlag } from '../compute/options.js';
import { isNpyFile, type TextFlags, tableOptionsOf, withTextFlags } from '../files/data-file.js';
import { isMatrixFile, type MatrixFlags, parseMatrix, withMatrixLimits } from '../files/matrix-file.js';
import { noteAbout, type OpenFile, peek, streamFile } from '../files/read.js';
import { withPixelLimit } from '../image/flags.js';
import { decodeImage, sharpFormatOf } from '../image/read.js';
import type { ImageFile, ReadOptions } from '../image/types.js';
import { shapeOf } from '../image/write.js';
import { fieldsOfMatrix } from '../show/matrix-facts.js';
import { align, print, printJson } from '../show/output.js';
import { printPortingReport } from '../show/porting-report.js';

const DTYPES = { u8: 'uint8', u16: 'uint16', f32: 'float32' };

function isImage(path: string, bytes: Uint8Array): boolean {
  if (sharpFormatOf(bytes) || /\.(png|jpe?g|webp|tiff?|p[bgpnaf]m)$/i.test(path)) return !isNpy(bytes);
  // A table's first cell may be P1.
  return isNetpbm(bytes) && !/\.(csv|tsv|txt|dat)$/i.test(path);
}

function fieldsOfImage({ format, image, maxval, colour }: ImageFile): Record<string, unknown> {
  const { type, width, height, channels, alpha } = layoutOf(image);
  return {
    format,
    shape: shapeOf(image),
    dtype: DTYPES[type],
    width,
    height,
    channels,
    alpha,
    maxval,
    scale: colour?.scale,
  };
}

/** A file's length shows whether it is whole. A pipe has to be read through. */
async function fieldsOfNpy({ size, chunks: rest }: OpenFile): Promise<Record<string, unknown>> {
  const { head, chunks } = await peek(rest, MAX_NPY_HEADER_BYTES);
  const { shape, dtype, count, descr, fortranOrder, version } = readNpyHeader(head, size);
  if (size === undefined) for await (const _ of readNpyChunks(chunks));
  return { format: 'npy', shape, dtype, count, descr, fortranOrder, version };
}

function fieldsOfTable({ rowCount, columnCount, names, delimiter }: Table): Record<string, unknown> {
  // One column is a vector, as in NumPy's loadtxt.
  if (columnCount === 1) return { format: 'text', shape: [rowCount], dtype: 'float64', columns: names };
  return { format: 'text', shape: [rowCount, columnCount], dtype: 'float64', columns: names, delimiter };
}

/** JSON would quote the words, and turn NaN and the infinities into null. */
function showField(name: string, value: unknown): string {
  if (name === 'diagonalRange') return `[${value}]`;
  return /^(format|dtype|descr|sum|layout|field|symmetry)$/.test(name) ? `${value}` : JSON.stringify(value);
}

function printFields(fields: object, { json }: OutputFlags): void {
  if (json) {
    printJson(fields);
    return;
  }
  const rows = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, showField(name, value)]);
  print(...align(rows));
}

async function info(path: string, flags: TextFlags & ReadOptions & MatrixFlags & OutputFlags): Promise<void> {
  const fields = await streamFile(path, async (input) => {
    if (isMatrixFile(input)) return fieldsOfMatrix(await parseMatrix(input, flags));
    if (isImage(path, input.head)) {
      const file = await decodeImage(await input.bytes(), flags);
      noteAbout(path, file.notes);
      return fieldsOfImage(file);
    }
    if (isNpyFile(path, input.head)) return fieldsOfNpy(input);
    // A damaged .xml must be reported as one, not tried as a table.
    if (isManifest(input.head) || /\.xml$/i.test(path)) {
      checkManifestLimit(input.size ?? 0);
      printPortingReport(readManifest(await input.bytes()), flags);
      return undefined;
    }
    checkTableLimit(input.size ?? 0);
    const table = readTable(await input.bytes(), tableOptionsOf(flags));
    noteAbout(path, table.notes);
    return fieldsOfTable(table);
  });
  if (fields) printFields(fields, flags);
}

export function infoCommand(): Command {
  const command = new Command('info')
    .description('Show what a data file holds, or what it takes to port a CUDA sample from its manifest')
    .argument(
      '<file>',
      'an image, .npy, .mtx, .mtx.gz, CSV, other text or NsightEclipse.xml; - for standard input',
    );
  return withTextFlags(withMatrixLimits(withPixelLimit(withJsonFlag(command))))
    .addHelpText(
      ...examples(
        'info weights.npy',
        'info photo.jpg',
        'info stiffness.mtx.gz',
        'info prices.csv --json',
        'info NsightEclipse.xml',
      ),
    )
    .action(info);
}
