// The files that `reduce --axis` and `reduce --by` read and write.
import { extname } from 'node:path';
import { type AnyArray, TrefoilError } from '@trefoil/core';
import { checkInteger, refusal } from '@trefoil/core/internal';
import { checkTableLimit, readNpy, readTable, type Table, writeNpy, writeTable } from '@trefoil/formats';
import { compute } from '../compute/compute.js';
import { checkArrayOutput } from '../files/array-output.js';
import { isNpyFile, tableOptionsOf } from '../files/data-file.js';
import { collect, framed, namingFile, noteAbout } from '../files/read.js';
import { replaceFile } from '../files/replace-file.js';
import { align, showFirst, showNumber } from '../show/output.js';
import { openInput } from '../stream/input.js';
import { countNaN } from '../stream/numbers.js';
import { alongAxis, byGroup, groupingOf, type ReduceFlags } from './reduce-parts.js';

/** Reads a whole file, gzipped or not. `ofNpy` and `ofTable` take what they need of it. */
function readData<Data>(
  path: string,
  flags: ReduceFlags,
  ofNpy: (bytes: Uint8Array) => Data,
  ofTable: (table: Table, missing: { missing: 'nan' | 'error' }) => Data,
): Promise<Data> {
  return namingFile(path, async () => {
    const input = await openInput(path, 'reading');
    try {
      if (isNpyFile(path, input.head)) return ofNpy(await collect(input.chunks));
      checkTableLimit(input.file?.size ?? 0);
      const table = readTable(await collect(input.chunks), tableOptionsOf(flags));
      const data = ofTable(table, { missing: flags.skipNan ? 'nan' : 'error' });
      noteAbout(path, table.notes);
      return data;
    } finally {
      await input.close();
    }
  });
}

function saveRows(path: string, rows: string[][]): Promise<void> {
  return replaceFile(
    path,
    Buffer.from(writeTable(rows, extname(path).toLowerCase() === '.tsv' ? '\t' : ',')),
  );
}

const isNpyPath = (path: string): boolean => extname(path).toLowerCase() === '.npy';

/** A table is a matrix of all its columns. */
export async function reduceAlongAxis(path: string, given: number, flags: ReduceFlags): Promise<void> {
  const { op, output } = flags;
  if (flags.column !== undefined) throw refusal('--axis takes every column, so leave --column out');
  if (output !== undefined) await checkArrayOutput(output);
  const { data, shape } = await readData<{ data: AnyArray; shape: readonly number[] }>(
    path,
    flags,
    readNpy,
    (table, missing) => {
      const { rowCount, columnCount } = table;
      const matrix = new Float64Array(rowCount * columnCount);
      try {
        for (let column = 0; column < columnCount; column++)
          for (const [row, value] of table.column(column + 1, missing).entries())
            matrix[row * columnCount + column] = value;
      } catch (error) {
        throw framed(error, '--axis needs numbers in every column: ');
      }
      return { data: matrix, shape: [rowCount, columnCount] };
    },
  );
  if (shape.length === 0) throw refusal('the array is one number, and has no axis');
  const axis = (checkInteger('--axis', given, -shape.length, shape.length - 1) + shape.length) % shape.length;
  const rest = shape.filter((_, own) => own !== axis);
  await compute<AnyArray>(
    {
      ...alongAxis(data, [...shape], axis, flags),
      async save(results) {
        if (output === undefined) return;
        if (isNpyPath(output)) return replaceFile(output, writeNpy(results, { shape: rest }));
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
        count: data.length,
        skipped: flags.skipNan ? countNaN(data) : undefined,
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
    throw refusal('--by is for a table with columns; for a .npy, give --axis');
  };
  const [labels, values, names] = await readData(
    path,
    flags,
    refuseNpy,
    (table, missing) => [table.labels(by), table.column(flags.column, missing), table.names] as const,
  );
  const keys = sortedKeys(labels);
  const numbers = new Map(keys.map((key, number) => [key, number]));
  const grouping = groupingOf(
    Uint32Array.from(labels, (label) => numbers.get(label) as number),
    keys.length,
  );
  if (flags.skipNan && op.startsWith('arg')) {
    const filled = new Set(labels.filter((_, row) => !Number.isNaN(values[row])));
    const empty = keys.find((key) => !filled.has(key));
    if (empty !== undefined) {
      const message = `--skip-nan leaves nothing of the group ${JSON.stringify(empty)}, but ${op} needs a number`;
      throw new TrefoilError('empty-input', message);
    }
  }
  const heading = names?.includes(by) ? by : (names?.[Number(by) - 1] ?? by);
  const groupsOf = (results: AnyArray): { key: string; value: number | bigint; count: number }[] =>
    keys.map((key, i) => ({ key, value: results[i], count: grouping.offsets[i + 1] - grouping.offsets[i] }));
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
        count: values.length,
        skipped: flags.skipNan ? countNaN(values) : undefined,
        output,
      }),
      draw: (results) => (output === undefined ? align(rowsOf(results)) : []),
      describe: () =>
        `${keys.length} ${keys.length === 1 ? 'group' : 'groups'}${output === undefined ? '' : `, written to ${output}`}`,
    },
    flags,
  );
}
