// The matrices of scipy.sparse.save_npz, in each of the five layouts that it writes.
import { csrFromTriplets, type SortedCsrMatrix, TrefoilError, type Triplets } from '@trefoil/core';
import { convertElements } from '../convert.js';
import { excerpt } from '../excerpt.js';
import { checkEmptyRows, checkEntryCount, limitsOf } from '../matrix-limits.js';
import type { ReadMatrixMarketOptions } from '../matrix-market/types.js';
import { formatShape, readHeader } from '../npy/header.js';
import { readNpyHeader } from '../npy/read.js';
import type { Npz } from './archive.js';

/** The matrix's size, and its array "data". */
interface Stored {
  rowCount: number;
  columnCount: number;
  shape: number[];
  values: Float64Array;
}

/** Reads an array of whole numbers, which must have this length. */
type ReadIndices = (name: string, length: number) => Promise<Float64Array>;
type Layout = (
  stored: Stored,
  read: ReadIndices,
  npz: Npz,
) => Promise<Pick<Triplets, 'rows' | 'columns' | 'values'>>;

function invalid(fault: string): TrefoilError {
  return new TrefoilError('invalid-file', `the sparse matrix is damaged: ${fault}; save it again`);
}

/** For each of `count` entries, the row or column whose run in "indptr" holds it. */
async function expand(read: ReadIndices, runs: number, count: number): Promise<Uint32Array> {
  const offsets = await read('indptr', runs + 1);
  if (offsets[0] !== 0 || offsets[runs] !== count || offsets.some((offset, i) => offset < offsets[i - 1]))
    throw invalid(`indptr does not ascend from 0 to ${count}`);
  const owners = new Uint32Array(count);
  for (let run = 0; run < runs; run++) owners.fill(run, offsets[run], offsets[run + 1]);
  return owners;
}

const LAYOUTS: Readonly<Record<string, Layout>> = {
  async csr({ rowCount, values }, read) {
    return {
      rows: await expand(read, rowCount, values.length),
      columns: await read('indices', values.length),
      values,
    };
  },
  async csc({ columnCount, values }, read) {
    return {
      rows: await read('indices', values.length),
      columns: await expand(read, columnCount, values.length),
      values,
    };
  },
  async coo({ values }, read, { names }) {
    const { length } = values;
    if (!names.includes('coords'))
      return { rows: await read('row', length), columns: await read('col', length), values };
    const both = await read('coords', 2 * length);
    return { rows: both.subarray(0, length), columns: both.subarray(length), values };
  },
  async bsr({ rowCount, shape: [count, height, width], values }, read) {
    const [blockRows, blockColumns] = [
      await expand(read, rowCount / height, count),
      await read('indices', count),
    ];
    const blockOf = (k: number): number => Math.floor(k / (height * width));
    return {
      rows: values.map((_, k) => blockRows[blockOf(k)] * height + (Math.floor(k / width) % height)),
      columns: values.map((_, k) => blockColumns[blockOf(k)] * width + (k % width)),
      values,
    };
  },
  // Each diagonal is stored by column, and padded where it leaves the matrix.
  async dia({ rowCount, columnCount, shape: [count, length], values }, read) {
    const offsets = await read('offsets', count);
    const columns = values.map((_, k) => k % length);
    const rows = columns.map((column, k) => column - offsets[Math.floor(k / length)]);
    const isEntry = (_: number, k: number): boolean =>
      values[k] !== 0 && rows[k] >= 0 && rows[k] < rowCount && columns[k] < columnCount;
    return { rows: rows.filter(isEntry), columns: columns.filter(isEntry), values: values.filter(isEntry) };
  },
};

export function isSparseNpz({ names }: Npz): boolean {
  return ['format', 'shape', 'data'].every((name) => names.includes(name));
}

/** Repeated coordinates are added, as SciPy adds them. */
export async function readSparseNpz(
  npz: Npz,
  options: ReadMatrixMarketOptions = {},
): Promise<SortedCsrMatrix & { layout: string }> {
  const limits = limitsOf(options);
  const countOf = async (name: string): Promise<number> => readNpyHeader(await npz.array(name).head()).count;
  const read: ReadIndices = async (name, length) => {
    if (!npz.names.includes(name)) throw invalid(`it has no array ${name}`);
    const count = await countOf(name);
    if (count !== length) throw invalid(`${name} has ${count} elements, where ${length} are needed`);
    return convertElements((await npz.array(name).read()).data, 'float64');
  };

  // The name is one string, of bytes or of UTF-32.
  const named = await npz.array('format').head();
  const layout = new TextDecoder().decode(named.subarray(readHeader(named).dataOffset)).replaceAll('\0', '');
  if (!Object.hasOwn(LAYOUTS, layout))
    throw invalid(`its format is ${excerpt(layout)}, and none of ${Object.keys(LAYOUTS).join(', ')}`);
  const axes = await countOf('shape');
  if (axes !== 2)
    throw new TrefoilError(
      'invalid-file',
      `the sparse array's shape has the length ${axes}, but a matrix's has 2`,
    );
  const [rowCount, columnCount] = await read('shape', 2);
  const entryCount = await countOf('data');
  checkEntryCount('the sparse matrix has', entryCount, limits);
  checkEmptyRows(`the shape ${formatShape([rowCount, columnCount])}`, rowCount - entryCount, limits);

  const { shape, data } = await npz.array('data').read();
  const stored = { rowCount, columnCount, shape, values: convertElements(data, 'float64') };
  const triplets = await LAYOUTS[layout](stored, read, npz);
  try {
    return { ...csrFromTriplets({ rowCount, columnCount, ...triplets }), layout };
  } catch (cause) {
    throw cause instanceof TrefoilError && cause.code === 'invalid-argument' ? invalid(cause.message) : cause;
  }
}
