// Writes a one-dimensional result, in the format that the file's extension names.
import { extname } from 'node:path';
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { type Dtype, writeNpy } from '@trefoil/formats';
import { showNumber } from './output.js';
import { checkWritable, replaceFile } from './replace-file.js';

type Encode = (values: NumericArray, dtype?: Dtype) => Uint8Array;
export type SaveArray = (values: NumericArray, dtype?: Dtype) => Promise<void>;

/** One string could not hold a large array's text. */
const LINES_PER_PIECE = 65536;

/** Digits that read back as the same f64, and as the same integer in a reader that has wider ones. */
function textOf(value: number, dtype: Dtype | undefined): string {
  if (dtype?.endsWith('int64')) return String(BigInt(value));
  return showNumber(value);
}

const asText: Encode = (values, dtype) => {
  const pieces: Buffer[] = [];
  for (let start = 0; start < values.length; start += LINES_PER_PIECE) {
    const lines = Array.from(
      values.subarray(start, start + LINES_PER_PIECE),
      (value) => `${textOf(value, dtype)}\n`,
    );
    pieces.push(Buffer.from(lines.join('')));
  }
  return Buffer.concat(pieces);
};

const ENCODERS: Readonly<Record<string, Encode>> = {
  '.npy': (values, dtype) => writeNpy(values as Float64Array, { dtype }),
  '.csv': asText,
  '.tsv': asText,
  '.txt': asText,
};

/** Checks the extension and the folder before any work is done. */
export async function prepareArrayOutput(
  path: string,
  more: Record<string, Encode> = {},
): Promise<SaveArray> {
  const encoders = { ...ENCODERS, ...more };
  const encode = encoders[extname(path).toLowerCase()];
  if (!encode) {
    const known = Object.keys(encoders).join(', ');
    throw new TrefoilError('invalid-argument', `${path}: the extension must be one of ${known}`);
  }
  await checkWritable(path);
  return (values, dtype) => replaceFile(path, encode(values, dtype));
}
