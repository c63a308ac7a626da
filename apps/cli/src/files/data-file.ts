// Arrays from .npy and text files, and the flags that say how to read them.

import type { NumericArray } from '@trefoil/core';
import { type ExactColumnOptions, identifyFile, isNpy, type TableOptions } from '@trefoil/formats';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseInteger } from '../compute/options.js';
import { withPixelLimit } from '../image/flags.js';
import { type NpzFlags, withNpzFlags } from './npz-file.js';

const MAX_CHUNK_LENGTH = 2 ** 28;

export interface TextFlags {
  delimiter?: string;
  decimal?: '.' | ',';
  header?: 'yes' | 'no';
}

export interface ColumnFlags extends TextFlags, NpzFlags {
  dtype?: ExactColumnOptions['dtype'];
  maxPixels?: number;
  column?: string;
  skipNan?: boolean;
  chunkLength?: number;
}

export type FileArray = NumericArray | BigInt64Array | BigUint64Array;

export function withTextFlags(command: Command): Command {
  return command
    .optionsGroup('For text files that leave it open:')
    .option('--delimiter <character>', 'what separates cells: a character, `tab` or `space`')
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['.', ',']))
    .addOption(new Option('--header <answer>', 'whether the first row holds names').choices(['yes', 'no']))
    .optionsGroup('Options:');
}

function parseChunkLength(text: string): number {
  const length = parseInteger(text);
  if (length >= 1 && length <= MAX_CHUNK_LENGTH) return length;
  throw new InvalidArgumentError(`It must be from 1 to ${MAX_CHUNK_LENGTH}.`);
}

export function withColumnFlags(command: Command): Command {
  command
    .argument('<file>', '.npy, .npz, an image, CSV or other text, gzipped or not; - for standard input')
    .option('--column <name>', 'which column of a text file: its name, or its number from 1')
    .option('--skip-nan', 'leave out NaN, and empty or NA cells')
    .option('--chunk-length <n>', 'how many values are in memory at once (default: 2^20)', parseChunkLength)
    .addOption(
      new Option(
        '--dtype <type>',
        "a text column's (default: float64, unless that would change its integers)",
      ).choices(['float64', 'int64', 'uint64']),
    );
  return withPixelLimit(withNpzFlags(command));
}

/** A damaged .npy must be reported as one, not tried as text. */
export function isNpyFile(path: string, head: Uint8Array): boolean {
  return isNpy(head) || (/\.np[yz](\.gz)?$/i.test(path) && !identifyFile(head));
}

export function tableOptionsOf({ delimiter, decimal, header }: TextFlags): TableOptions {
  return { delimiter, decimal, header: header === undefined ? undefined : header === 'yes' };
}
