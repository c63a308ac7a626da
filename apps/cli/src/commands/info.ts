import {
  checkTableLimit,
  isNetpbm,
  isSparseNpz,
  MAX_NPY_HEADER_BYTES,
  type NpyHeader,
  openNpz,
  readNpyChunks,
  readNpyHeader,
  readSparseNpz,
  readTable,
  refuseOtherFormat,
  type Table,
} from '@trefoil/formats';
import { checkManifestLimit, isManifest, readManifest } from '@trefoil/manifest';
import { Command } from 'commander';
import { examples, type OutputFlags, withJsonFlag } from '../compute/options.js';
import { isNpyFile, type TextFlags, tableOptionsOf, withTextFlags } from '../files/data-file.js';
import { isMatrixFile, type MatrixFlags, parseMatrix, withMatrixLimits } from '../files/matrix-file.js';
import { isNpzFile, withNpzFlags } from '../files/npz-file.js';
import { noteAbout, type OpenFile, peek, streamFile } from '../files/read.js';
import { withPixelLimit } from '../image/flags.js';
import { decodeStored, isImageFile } from '../image/read.js';
import { FULL_RANGE } from '../image/samples.js';
import type { ReadOptions, StoredImage } from '../image/types.js';
import { shapeOf } from '../image/write.js';
import { fieldsOfMatrix } from '../show/matrix-facts.js';
import { align, print, printJson } from '../show/output.js';
import { printPortingReport } from '../show/porting-report.js';

/** A table's first cell may be P1. */
function isImage(path: string, head: Uint8Array): boolean {
  return isImageFile(path, head) || (isNetpbm(head) && !/\.(csv|tsv|txt|dat)$/i.test(path));
}

function fieldsOfImage({ format, image, maxval, colour, noData }: StoredImage): Record<string, unknown> {
  const { data, width, height, channels, alpha } = image;
  const dtype = data.constructor.name.replace('Array', '').toLowerCase();
  return {
    format,
    shape: shapeOf(image),
    dtype,
    width,
    height,
    channels,
    alpha,
    maxval: maxval ?? { uint8: FULL_RANGE.u8, uint16: FULL_RANGE.u16 }[dtype],
    scale: colour?.scale,
    noData,
  };
}

function fieldsOfHeader({
  shape,
  dtype,
  count,
  descr,
  fortranOrder,
  version,
}: NpyHeader): Record<string, unknown> {
  return { shape, dtype, count, descr, fortranOrder, version };
}

/** An archive of several arrays is described by their names, until one is chosen. */
async function fieldsOfNpz(bytes: Uint8Array, flags: MatrixFlags): Promise<Record<string, unknown>> {
  const { array: name, maxBytes, maxEmptyRows, maxEntries } = flags;
  const npz = await openNpz(bytes, { maxBytes });
  if (name === undefined && isSparseNpz(npz))
    return {
      ...(await fieldsOfMatrix(await readSparseNpz(npz, { maxEmptyRows, maxEntries }))),
      format: 'npz',
    };
  const listing = { format: 'npz', arrays: npz.names };
  if (name === undefined && npz.names.length > 1) return listing;
  const array = npz.array(name);
  return { ...listing, ...fieldsOfHeader(readNpyHeader(await array.head(), array.byteLength)) };
}

/** A file's length shows whether it is whole. A pipe has to be read through. */
async function fieldsOfNpy({ size, chunks: rest }: OpenFile): Promise<Record<string, unknown>> {
  const { head, chunks } = await peek(rest, MAX_NPY_HEADER_BYTES);
  const header = readNpyHeader(head, size);
  if (size === undefined) for await (const _ of readNpyChunks(chunks));
  return { format: 'npy', ...fieldsOfHeader(header) };
}

function fieldsOfTable({ rowCount, columnCount, names, delimiter }: Table): Record<string, unknown> {
  // One column is a vector, as in NumPy's loadtxt.
  if (columnCount === 1) return { format: 'text', shape: [rowCount], dtype: 'float64', columns: names };
  return { format: 'text', shape: [rowCount, columnCount], dtype: 'float64', columns: names, delimiter };
}

/** JSON would quote the words, and turn NaN and the infinities into null. */
function showField(name: string, value: unknown): string {
  if (name === 'diagonalRange') return `[${value}]`;
  return /^(format|dtype|descr|sum|layout|field|symmetry|noData)$/.test(name)
    ? `${value}`
    : JSON.stringify(value);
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
    if (isNpzFile(input.head, flags)) return fieldsOfNpz(await input.bytes(), flags);
    if (isMatrixFile(input)) return fieldsOfMatrix(await parseMatrix(input, flags));
    if (isImage(path, input.head)) {
      const file = await decodeStored(await input.bytes(), flags);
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
    refuseOtherFormat(input.head, 'a format that Trefoil reads');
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
      'an image, .npy, .npz, .mtx, .mtx.gz, CSV, other text or NsightEclipse.xml; - for standard input',
    );
  return withTextFlags(withMatrixLimits(withNpzFlags(withPixelLimit(withJsonFlag(command)))))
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
