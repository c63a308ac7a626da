import { TrefoilError } from '@trefoil/core';
import { encodingOf } from '@trefoil/core/internal';
import { checkBytes } from '../bytes.js';
import { type Chunks, prepend, takeHead } from '../chunks.js';
import { IDENTIFYING_BYTES, refuseOtherFormat } from '../identify.js';
import { invalidLine } from './messages.js';

/** A control character that is not white space. */
const BINARY = /[^\t-\r -\uffff]/;
/** V8's longest string. */
const MAX_TABLE_BYTES = 2 ** 29 - 24;

/** Numbers and delimiters are ASCII, so a byte of a legacy code page costs only its own letter. */
function decoderFor(head: Uint8Array): TextDecoder {
  refuseOtherFormat(head, 'a table');
  return new TextDecoder(encodingOf(head));
}

/** For a caller to apply to a file's size, before it reads the file. */
export function checkTableLimit(byteLength: number): void {
  if (byteLength <= MAX_TABLE_BYTES) return;
  throw new TrefoilError(
    'limit-exceeded',
    `the text has ${byteLength} bytes, but a table that is read whole may have at most ${MAX_TABLE_BYTES}`,
  );
}

/** Lines end in \n, and Ctrl-Z, with which DOS programs end a file, is dropped. */
function tidy(text: string, isEnd: boolean): string {
  return (isEnd && text.endsWith('\x1a') ? text.slice(0, -1) : text).replace(/\r\r?\n|\r/g, '\n');
}

/** The checks of `toText` are left to the caller. */
export async function* textChunks(chunks: Chunks): AsyncGenerator<string, void> {
  const head = await takeHead(chunks, IDENTIFYING_BYTES);
  const decoder = decoderFor(head);
  let held = '';
  for await (const chunk of prepend(head, chunks)) {
    const text = held + decoder.decode(chunk, { stream: true });
    // The next chunk may bring the LF that the last CRs belong to, or show that Ctrl-Z does not end the file.
    held = ['\r\r', '\r', '\x1a'].find((end) => text.endsWith(end)) ?? '';
    yield tidy(text.slice(0, text.length - held.length), false);
  }
  yield tidy(held + decoder.decode(), true);
}

export function toText(input: Uint8Array | string): string {
  if (typeof input === 'string') return checkTop(tidy(input, true));
  checkTableLimit(checkBytes('input', input, 'a Uint8Array or a string').length);
  return toText(decoderFor(input).decode(input));
}

export function refuseBinary(text: string, firstLine: number): void {
  const at = text.search(BINARY);
  if (at < 0) return;
  const code = text.charCodeAt(at).toString(16).padStart(2, '0');
  throw invalidLine(
    firstLine + countBreaks(text.slice(0, at)),
    `the control character 0x${code} is not text; remove it, or if the file is binary, save the data as CSV in UTF-8`,
  );
}

export function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The start of a file, without its byte order marks. */
export function checkTop(marked: string): string {
  const text = marked.replace(/^\ufeff+/, '');
  refuseBinary(text, 1);
  if (/\S/.test(text)) return text;
  throw new TrefoilError('invalid-file', 'the file is empty; give one that holds numbers');
}
