// From a source to blocks of whole lines.

import { TrefoilError } from '@trefoil/core';
import { encodingOf } from '@trefoil/core/internal';
import { type Chunks, chunksOf, concatenate, prepend, takeHead } from '../chunks.js';
import { checkRest, gunzip, isGzip } from '../gzip.js';
import { IDENTIFYING_BYTES, refuseOtherFormat } from '../identify.js';
import { invalidLine } from '../table/messages.js';
import type { MatrixMarketSource } from './types.js';

/** The format allows 1024 characters, but comments run longer. */
const MAX_LINE_BYTES = 2 ** 20;
const LF = 10;
const CR = 13;
/** DOS programs end a file with it. */
const CTRL_Z = 26;

/** Takes UTF-8. */
export interface LineReader {
  /** The number of the next line. */
  readonly line: number;
  /** Takes whole lines, with their line breaks. */
  read(bytes: Uint8Array): void;
  /** Takes what follows the last line break. */
  end(rest: Uint8Array): void;
}

export function isBreak(code: number): boolean {
  return code === LF || code === CR;
}

/** Where the next line starts. A break is LF, CR, CRLF, or the CRCRLF of a file that was converted twice. */
export function skipBreak(bytes: Uint8Array, at: number): number {
  if (bytes[at] === LF) return at + 1;
  if (bytes[at + 1] === LF) return at + 2;
  return bytes[at + 1] === CR && bytes[at + 2] === LF ? at + 3 : at + 1;
}

async function* toUtf8(chunks: Chunks, encoding: string): Chunks {
  const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

async function splitLines(chunks: Chunks, reader: LineReader): Promise<void> {
  let buffer = new Uint8Array();
  let length = 0;
  // The buffer has no line break before this.
  let searched = 0;
  const passLines = (limit: number): void => {
    while (searched < limit && !isBreak(buffer[searched])) searched++;
    if (searched > MAX_LINE_BYTES) {
      throw invalidLine(
        reader.line,
        `the line has over ${MAX_LINE_BYTES} bytes; is this a Matrix Market file?`,
      );
    }
    if (searched >= limit) return;
    let end = limit;
    while (!isBreak(buffer[end - 1])) end--;
    reader.read(buffer.subarray(0, end));
    buffer.copyWithin(0, end, length);
    length -= end;
    searched = 0;
  };

  for await (const chunk of chunks) {
    if (length + chunk.length > buffer.length)
      buffer = concatenate(buffer, new Uint8Array(length + chunk.length));
    buffer.set(chunk, length);
    length += chunk.length;
    // The next chunk may bring the LF that the last CRs belong to.
    passLines(length - (buffer[length - 1] !== CR ? 0 : buffer[length - 2] !== CR ? 1 : 2));
  }
  passLines(length);
  reader.end(buffer.subarray(0, buffer[length - 1] === CTRL_Z ? length - 1 : length));
}

/** Leaves the chunks open, so that `checkRest` can read on after an error. */
async function readText(chunks: Chunks, reader: LineReader): Promise<void> {
  const head = await takeHead(chunks, IDENTIFYING_BYTES);
  refuseOtherFormat(head, 'a Matrix Market file', 'matrix-market');
  const text = prepend(head, chunks);
  const encoding = encodingOf(head);
  await splitLines(encoding === 'utf-8' ? text : toUtf8(text, encoding), reader);
}

/** Inflates and decodes the source as its first bytes say, and closes it whatever happens. */
export async function readLines(source: MatrixMarketSource, reader: LineReader): Promise<void> {
  const stored = chunksOf(source);
  const head = await takeHead(stored, 2);
  const chunks = isGzip(head) ? gunzip(prepend(head, stored)) : prepend(head, stored);
  try {
    await readText(chunks, reader);
  } catch (error) {
    if (isGzip(head) && error instanceof TrefoilError && error.code === 'invalid-file')
      await checkRest(chunks);
    throw error;
  } finally {
    await chunks.return();
    await stored.return();
  }
}
