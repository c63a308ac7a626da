import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, TrefoilError } from '@trefoil/core';

const CAUSES: Readonly<Record<string, string | undefined>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission to read it is denied',
  ERR_FS_FILE_TOO_LARGE: 'it is over 2 GiB, the most that this command reads',
};

/** The libraries name the option that fixes an error; here that is a flag. */
const ADVICE_IN_FLAGS: readonly [RegExp, string][] = [
  [/\bset missing to "nan"/g, 'leave it out with --skip-nan'],
  [/\bset maxPixels\b/g, 'set --max-pixels'],
  [/\bset header if\b/g, 'set --header yes if'],
  [/\bset (decimal|delimiter|header|column)\b/g, 'set --$1'],
];

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

export function inFlags(message: string): string {
  return ADVICE_IN_FLAGS.reduce((text, [advice, flag]) => text.replace(advice, flag), message);
}

async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await (path === '-' ? buffer(process.stdin) : readFile(path));
  } catch (cause) {
    const { code = '' } = cause as NodeJS.ErrnoException;
    throw new TrefoilError('invalid-file', CAUSES[code] ?? messageOf(cause), { cause });
  }
}

/** Reads a file, or standard input for `-`, so that every error in it names it. */
export async function parseFile<Result>(
  path: string,
  parse: (bytes: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await parse(await readBytes(path));
  } catch (cause) {
    if (!(cause instanceof TrefoilError)) throw cause;
    throw new TrefoilError(cause.code, `${nameOf(path)}: ${inFlags(cause.message)}`, { cause });
  }
}
