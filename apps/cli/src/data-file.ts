// Arrays from .npy and text files, and the flags that say how to read them.
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { convertElements, type Dtype, isNpy, readNpy, readTable } from '@trefoil/formats';
import { type Command, Option } from 'commander';
import { inFlags, nameOf, parseFile, reworded } from './files.js';
import { note } from './output.js';

export interface TextFlags {
  delimiter?: string;
  decimal?: '.' | ',';
  header?: 'yes' | 'no';
}

export interface ColumnFlags extends TextFlags {
  column?: string;
  skipNan?: boolean;
}

export type FileArray = NumericArray | BigInt64Array | BigUint64Array;
export type DataFile =
  | { format: 'npy'; array: ReturnType<typeof readNpy> }
  | { format: 'text'; table: ReturnType<typeof readTable> };

export function withTextFlags(command: Command): Command {
  return command
    .optionsGroup('For text files that leave it open:')
    .option('--delimiter <character>', 'what separates cells: a character, `tab` or `space`')
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['.', ',']))
    .addOption(new Option('--header <answer>', 'whether the first row holds names').choices(['yes', 'no']))
    .optionsGroup('Options:');
}

export function withColumnFlags(command: Command): Command {
  return command
    .argument('<file>', '.npy, CSV or other text; - for standard input')
    .option('--column <name>', 'which column of a text file: its name, or its number from 1')
    .option('--skip-nan', 'leave out NaN, and empty or NA cells');
}

/** The libraries have no 64-bit integers. They become f64, or an error if that would change one. */
export function asNumbers(data: FileArray): NumericArray {
  const isWide = data instanceof BigInt64Array || data instanceof BigUint64Array;
  if (!isWide) return data;
  try {
    return convertElements(data, 'float64') as Float64Array;
  } catch (cause) {
    const advice =
      "; this command computes in f64, so in NumPy subtract an offset or save array.astype('float64')";
    throw reworded(cause, /; keep the data as .*/, advice);
  }
}

export function parseDataFile(path: string, bytes: Uint8Array, flags: TextFlags): DataFile {
  // A damaged .npy must be reported as one, not tried as text.
  if (isNpy(bytes) || /\.np[yz]$/i.test(path)) return { format: 'npy', array: readNpy(bytes) };
  const { delimiter, decimal, header } = flags;
  const table = readTable(bytes, {
    delimiter,
    decimal,
    header: header === undefined ? undefined : header === 'yes',
  });
  return { format: 'text', table };
}

/** Says on stderr what the reader set aside or assumed. */
export function noteAssumptions(path: string, file: DataFile): void {
  if (file.format === 'text') for (const line of file.table.notes) note(`${nameOf(path)}: ${inFlags(line)}`);
}

/** A whole .npy in C order, or one column of text as f64. `adapt`'s errors name the file too. */
export function readArray<Result>(
  path: string,
  flags: ColumnFlags,
  adapt: (data: FileArray, dtype: Dtype, shape: readonly number[]) => Result,
): Promise<Result> {
  return parseFile(path, (bytes) => {
    const file = parseDataFile(path, bytes, flags);
    if (file.format === 'npy') {
      if (flags.column === undefined) return adapt(file.array.data, file.array.dtype, file.array.shape);
      throw new TrefoilError('invalid-argument', '--column is for text files; a .npy is read whole');
    }
    const column = file.table.column(flags.column, { missing: flags.skipNan ? 'nan' : 'error' });
    const result = adapt(column, 'float64', [column.length]);
    noteAssumptions(path, file);
    return result;
  });
}
