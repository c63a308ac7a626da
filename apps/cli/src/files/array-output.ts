// Writes a one-dimensional result, in the format that the file's extension names.

import { extname } from 'node:path';
import { refusal } from '@trefoil/core/internal';
import { type Dtype, writeNpy, writeNpyHeader } from '@trefoil/formats';
import { showNumber } from '../show/output.js';
import type { FileArray } from './data-file.js';
import { checkWritable, replaceFileInParts } from './replace-file.js';

export type AppendValues = (values: FileArray) => Promise<void>;

const EXTENSIONS = ['.npy', '.csv', '.tsv', '.txt'];

/** Text and 64-bit integers are slow to encode, and Ctrl-C waits for a piece. */
const SLOW_PIECE_LENGTH = 2 ** 14;
const PIECE_LENGTH = 2 ** 20;

/** Digits that read back as the same f64, and as the same integer in a reader that has wider ones. */
function asText(values: FileArray, dtype: Dtype): Uint8Array {
  const textOf = dtype.endsWith('int64')
    ? (value: number | bigint): string => String(BigInt(value))
    : showNumber;
  return Buffer.from(Array.from<number | bigint, string>(values, (value) => `${textOf(value)}\n`).join(''));
}

/** Checks the extension and the folder before any work is done. */
export async function checkArrayOutput(path: string, moreExtensions: readonly string[] = []): Promise<void> {
  const known = [...EXTENSIONS, ...moreExtensions];
  if (!known.includes(extname(path).toLowerCase()))
    throw refusal(`${path}: the extension must be one of ${known.join(', ')}`);
  await checkWritable(path);
}

/** Writes what `produce` appends. The file appears only if it succeeds. */
export function writeArray(
  path: string,
  dtype: Dtype,
  produce: (append: AppendValues) => Promise<void>,
): Promise<void> {
  const isNpy = extname(path).toLowerCase() === '.npy';
  const headerBytes = isNpy ? writeNpyHeader(dtype, 0).length : 0;
  const pieceLength = isNpy && !dtype.endsWith('int64') ? PIECE_LENGTH : SLOW_PIECE_LENGTH;
  return replaceFileInParts(path, async (write) => {
    let count = 0;
    let position = headerBytes;
    await produce(async (values) => {
      for (let start = 0; start < values.length; start += pieceLength) {
        const piece = values.subarray(start, start + pieceLength);
        const bytes = isNpy ? writeNpy(piece, { dtype }).subarray(headerBytes) : asText(piece, dtype);
        await write(bytes, position);
        position += bytes.length;
      }
      count += values.length;
    });
    if (isNpy) await write(writeNpyHeader(dtype, count), 0);
  });
}
