// The files that `reduce --axis` and `reduce --by` read and write.
import { extname } from 'node:path';
import { type AnyArray, TrefoilError } from '@trefoil/core';
import { checkInteger, refusal } from '@trefoil/core/internal';
import {
  checkTableLimit,
  type Dtype,
  type ExactColumn,
  type ExactColumnOptions,
  readNpy,
  readTable,
  type Table,
  writeNpy,
  writeTable,
} from '@trefoil/formats';
import { gather } from '@trefoil/primitives/reference';
import { compute } from '../compute/compute.js';
import { checkArrayOutput } from '../files/array-output.js';
import { tableOptionsOf } from '../files/data-file.js';
import { collect, framed, namingFile, noteAbout } from '../files/read.js';
import { replaceFile } from '../files/replace-file.js';
import { align, showFirst, showNumber } from '../show/output.js';
import { dtypeOfColumn } from '../stream/column.js';
import { countNaN, filledPlaces } from '../stream/numbers.js';
import { openSource } from '../stream/source.js';
import { alongAxis, byGroup, groupingOf, type ReduceFlags } from './reduce-parts.js';

/** Reads a whole file, gzipped or not. `ofNpy` and `ofTable` take what they need of it. */
function readData<Data>(
  path: string,
  flags: ReduceFlags,
  ofNpy: (bytes: Uint8Array, marksNoData?: boolean) => Data,
  ofTable: (table: Table, options: ExactColumnOptions) => Data,
): Promise<Data> {
  return namingFile(path, async () => {
    const source = await openSource(path, flags, 'reading');
    try {
      noteAbout(path, source.notes);
      if (source.isArray) return ofNpy(await collect(source.chunks), source.marksNoData);
      checkTableLimit(source.file?.size ?? 0);
      const table = readTable(await collect(source.chunks), tableOptionsOf(flags));
      const data = ofTable(table, { missing: flags.skipNan ? 'nan' : 'error', dtype: flags.dtype });
      noteAbout(path, table.notes);
      return data;
    } finally {
      await source.close();
    }
  });
}

interface Matrix {
  data: AnyArray;
  shape: readonly number[];
  dtype: Dtype;
  /** Of a table's rows. */
  lines?: Float64Array;
  marksNoData?: boolean;
}

/** A table is a matrix of all its columns. If one needs 64-bit integers, all must be such. */
function matrixOf(table: Table, options: ExactColumnOptions): Matrix {
  const { rowCount, columnCount } = table;
  const read = (own: ExactColumnOptions): ExactColumn[] =>
    Array.from({ length: columnCount }, (_, column) => table.exactColumn(column + 1, own));
  try {
    const found = read(options);
    const types = new Set(found.map(dtypeOfColumn));
    const dtype = types.has('uint64') ? 'uint64' : types.has('int64') ? 'int64' : 'float64';
    const columns = types.size > 1 ? read({ ...options, dtype }) : found;
    if (columns.some(({ gaps }) => gaps))
      throw refusal('among 64-bit integers none may be missing; reduce each column with --column');
    const data: AnyArray = Reflect.construct(columns[0].values.constructor, [rowCount * columnCount]);
    for (const [column, { values }] of columns.entries())
      for (let row = 0; row < rowCount; row++) data[row * columnCount + column] = values[row];
    return { data, shape: [rowCount, columnCount], dtype, lines: columns[0].lines };
  } catch (error) {
    throw framed(error, '--axis needs numbers in every column: ');
  }
}

function saveRows(path: string, rows: string[][]): Promise<void> {
  return replaceFile(
    path,
    Buffer.from(writeTable(rows, extname(path).toLowerCase() === '.tsv' ? '\t' : ',')),
  );
}

const isNpyPath = (path: string): boolean => extname(path).toLowerCase() === '.npy';

export async function reduceAlongAxis(path: string, given: number, flags: ReduceFlags): Promise<void> {
  const { op, output } = flags;
  if (flags.column !== undefined) throw refusal('--axis takes every column, so leave --column out');
  if (output !== undefined) await checkArrayOutput(output);
  const ofNpy = (bytes: Uint8Array, marksNoData?: boolean): Matrix => ({ ...readNpy(bytes), marksNoData });
  const { data, shape, dtype, lines, marksNoData } = await readData(path, flags, ofNpy, matrixOf);
  const skipNan = flags.skipNan || marksNoData;
  if (shape.length === 0) throw refusal('the array is one number, and has no axis');
  const axis = (checkInteger('--axis', given, -shape.length, shape.length - 1) + shape.length) % shape.length;
  const rest = shape.filter((_, own) => own !== axis);
  await compute<AnyArray>(
    {
      ...alongAxis(data, [...shape], axis, { ...flags, skipNan }),
      async save(results) {
        if (output === undefined) return;
        // An extremum is an element, and float16 and bool are narrower than the arrays that hold them.
        const type = op === 'min' || op === 'max' ? dtype : undefined;
        if (isNpyPath(output)) return replaceFile(output, writeNpy(results, { shape: rest, dtype: type }));
        const width = rest.length > 1 ? rest[rest.length - 1] : 1;
        const rowOf = (_: unknown, row: number): string[] =>
          Array.from<number | bigint, string>(results.subarray(row * width, (row + 1) * width), showNumber);
        await saveRows(output, Array.from({ length: results.length / (width || 1) }, rowOf));
      },
      fields: (results) => ({
        op,
        axis,
        shape: rest,
        value: output === undefined ? [...results] : undefined,
        line:
          lines && axis === 0 && op.startsWith('arg')
            ? Array.from(results as Uint32Array, (row) => lines[row])
            : undefined,
        count: data.length,
        skipped: skipNan ? countNaN(data) : undefined,
        output,
      }),
      describe: (results) =>
        `shape (${rest.join(', ')})${output === undefined ? showFirst(results) : `, written to ${output}`}`,
    },
    flags,
  );
}

/** By their values if all are numbers, and else as text. An empty key comes first. */
function sortedKeys(labels: readonly string[]): string[] {
  const keys = [...new Set(labels)].sort();
  return keys.every((key) => Number.isFinite(Number(key)))
    ? keys.sort((a, b) => Number(b === '') - Number(a === '') || Number(a) - Number(b))
    : keys;
}

export async function reduceByColumn(path: string, by: string, flags: ReduceFlags): Promise<void> {
  const { op, output } = flags;
  if (output !== undefined) await checkArrayOutput(output);
  if (output !== undefined && isNpyPath(output))
    throw refusal(`${output}: a .npy cannot hold the groups' names, so give a .csv or .tsv`);
  const refuseNpy = (): never => {
    throw refusal('--by is for a table with columns; for an array or an image, give --axis');
  };
  const [labels, { values: all, lines, gaps }, names] = await readData(
    path,
    flags,
    refuseNpy,
    (table, options) => [table.labels(by), table.exactColumn(flags.column, options), table.names] as const,
  );
  const keys = sortedKeys(labels);
  const numbers = new Map(keys.map((key, number) => [key, number]));
  const parts = Uint32Array.from(labels, (label) => numbers.get(label) as number);
  const { offsets } = groupingOf(parts, keys.length);
  const rows = gaps && filledPlaces(gaps);
  const [values, grouping] = rows
    ? [gather(all, rows), groupingOf(gather(parts, rows), keys.length)]
    : [all, { parts, offsets }];
  const isIndex = op.startsWith('arg');
  if (flags.skipNan && (isIndex || (gaps && (op === 'min' || op === 'max')))) {
    const filled = new Set(labels.filter((_, row) => !Number.isNaN(all[row]) && !gaps?.[row]));
    const empty = keys.find((key) => !filled.has(key));
    if (empty !== undefined) {
      const message = `--skip-nan leaves nothing of the group ${JSON.stringify(empty)}, but ${op} needs a number`;
      throw new TrefoilError('empty-input', message);
    }
  }
  const heading = names?.includes(by) ? by : (names?.[Number(by) - 1] ?? by);
  const groupsOf = (
    results: AnyArray,
  ): { key: string; value: number | bigint; line?: number; count: number }[] =>
    keys.map((key, i) => {
      const value = isIndex && rows ? rows[Number(results[i])] : results[i];
      return {
        key,
        value,
        line: isIndex ? lines[Number(value)] : undefined,
        count: offsets[i + 1] - offsets[i],
      };
    });
  const rowsOf = (results: AnyArray): string[][] => [
    [heading, op, 'count'],
    ...groupsOf(results).map(({ key, value, count }) => [key, showNumber(value), String(count)]),
  ];
  await compute<AnyArray>(
    {
      ...byGroup(values, grouping, flags),
      save: async (results) => (output === undefined ? undefined : saveRows(output, rowsOf(results))),
      fields: (results) => ({
        op,
        by,
        groups: groupsOf(results),
        count: all.length,
        skipped: flags.skipNan ? countNaN(all) + all.length - values.length : undefined,
        output,
      }),
      draw: (results) => (output === undefined ? align(rowsOf(results)) : []),
      describe: () =>
        `${keys.length} ${keys.length === 1 ? 'group' : 'groups'}${output === undefined ? '' : `, written to ${output}`}`,
    },
    flags,
  );
}
