import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { messageOf, TrefoilError } from '@trefoil/core';
import { type Advice, IDENTIFYING_BYTES } from '@trefoil/formats';
import { note } from '../show/output.js';
import { inflate, needsInflating } from './gzip.js';

export type ByteChunks = AsyncGenerator<Uint8Array, void>;

const CHUNK_BYTES = 2 ** 20;
/** Node.js reads no larger file whole, and a pipe is held to the same. */
const MOST_BYTES = 2 ** 31 - 1;

const CAUSES: Readonly<Record<string, string | undefined>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission to read it is denied',
  ERR_FS_FILE_TOO_LARGE: 'it is over 2 GiB, the most that this command reads',
};

/** The readers name the option that mends an error; here that is a flag. */
export const ADVICE: Advice = {
  array: 'set --array',
  column: 'set --column',
  dtype: 'set --dtype',
  maxBytes: 'set --max-bytes higher',
  decimal: 'set --decimal',
  delimiter: 'set --delimiter',
  header: 'set --header',
  firstLineIsHeader: 'set --header yes',
  missing: 'leave it out with --skip-nan',
  maxEmptyRows: 'set --max-empty-rows higher',
  maxEntries: 'set --max-entries higher',
  maxPixels: 'set --max-pixels higher',
};

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** Says on stderr what a reader set aside or assumed. */
export function noteAbout(path: string, lines: readonly string[]): void {
  for (const line of lines) note(`${nameOf(path)}: ${line}`);
}

/** An error of Trefoil's with words before and after its message. Any other error stays as it is. */
export function framed(error: unknown, before: string, after = ''): unknown {
  return error instanceof TrefoilError
    ? new TrefoilError(error.code, before + error.message + after, { cause: error })
    : error;
}

export function unreadable(cause: unknown): TrefoilError {
  const { code = '' } = cause as NodeJS.ErrnoException;
  return new TrefoilError('invalid-file', CAUSES[code] ?? messageOf(cause), { cause });
}

/** A chunk may be good only until the next is taken. */
export async function collect(chunks: ByteChunks): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (length > MOST_BYTES) throw unreadable({ code: 'ERR_FS_FILE_TOO_LARGE' });
    parts.push(new Uint8Array(chunk));
  }
  return Buffer.concat(parts);
}

async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await ((await isOnDisk(path)) ? readFile(path) : collect(readChunks(path)));
  } catch (cause) {
    throw cause instanceof TrefoilError ? cause : unreadable(cause);
  }
}

/** The first bytes, at least `length` if there are so many, and all the chunks again. */
export async function peek(
  rest: ByteChunks,
  length: number,
): Promise<{ head: Uint8Array; chunks: ByteChunks }> {
  const parts: Uint8Array[] = [];
  for (let taken = 0; taken < length; ) {
    const next = await rest.next();
    if (next.done) break;
    parts.push(new Uint8Array(next.value));
    taken += next.value.length;
  }
  const head = Buffer.concat(parts);
  const chunks = (async function* (): ByteChunks {
    yield head;
    yield* rest;
  })();
  return { head, chunks };
}

export async function* readChunks(path: string): ByteChunks {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (cause) {
    throw unreadable(cause);
  }
}

export async function namingFile<Result>(path: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (cause) {
    throw framed(cause, `${nameOf(path)}: `);
  }
}

/** Reads a file, or standard input for `-`, so that every error in it names it. */
export function parseFile<Result>(
  path: string,
  parse: (bytes: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  return namingFile(path, async () => parse(await readBytes(path)));
}

/** A file whose first bytes are known. Read it from its start through `chunks` or `bytes`, not both. */
export interface OpenFile {
  path: string;
  head: Uint8Array;
  /** A pipe has none, nor has gzip. */
  size?: number;
  chunks: ByteChunks;
  bytes(): Promise<Uint8Array>;
}

/** As `parseFile`, for a parser that chooses by the file's first bytes whether to stream it. */
export function streamFile<Result>(
  path: string,
  parse: (file: OpenFile) => Promise<Result>,
): Promise<Result> {
  return namingFile(path, async () => {
    const rest = readChunks(path);
    try {
      const stored = await peek(rest, IDENTIFYING_BYTES);
      const isPacked = needsInflating(path, stored.head);
      const { head, chunks } = isPacked ? await peek(inflate(stored.chunks), IDENTIFYING_BYTES) : stored;
      // A pipe can be read only once. A file on disk is read again, which saves a copy of it.
      const size = !isPacked && (await isOnDisk(path)) ? (await stat(path)).size : undefined;
      const bytes = (): Promise<Uint8Array> => (size === undefined ? collect(chunks) : readBytes(path));
      return await parse({ path, head, size, chunks, bytes });
    } finally {
      // A read that is under way would wait for the writer.
      if (path === '-') process.stdin.destroy();
      await rest.return();
    }
  });
}

/** On macOS, opening /dev/stdin again does not go back to its start. */
export async function isOnDisk(path: string): Promise<boolean> {
  return path !== '-' && !/^\/dev\/(stdin$|fd\/)/.test(path) && (await stat(path)).isFile();
}
