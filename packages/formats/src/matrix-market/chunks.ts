// Every kind of source as one kind: byte chunks of a bounded size.
import { invalidArgument, tagOf } from '@trefoil/core/internal';
import { checkBytes } from '../bytes.js';
import type { MatrixMarketSource } from './types.js';

export type Chunks = AsyncGenerator<Uint8Array, void>;

/** Bounds the text held at once, and what one chunk of gzip can inflate to. */
const CHUNK_BYTES = 2 ** 16;
const SOURCE_RULE = 'a Uint8Array, a string, a ReadableStream or an iterable of Uint8Arrays';

/** Safari cannot iterate over a stream. */
export async function* readStream(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // Rejects only with an error that `read` has thrown, or that nobody is left to want.
    await reader.cancel().catch(() => {});
    reader.releaseLock();
  }
}

function iterate(source: MatrixMarketSource): Iterable<unknown> | AsyncIterable<unknown> {
  if (typeof source === 'string') return [new TextEncoder().encode(source)];
  if (ArrayBuffer.isView(source) || tagOf(source) === 'ArrayBuffer') {
    return [checkBytes('source', source, SOURCE_RULE)];
  }
  if (typeof source === 'object' && source !== null) {
    if ('getReader' in source) return readStream(source);
    if (Symbol.asyncIterator in source || Symbol.iterator in source) return source;
  }
  throw invalidArgument('source', source, SOURCE_RULE);
}

/** The chunks are copies, as a source may fill one buffer again and again. */
export async function* chunksOf(source: MatrixMarketSource): Chunks {
  for await (const chunk of iterate(source)) {
    const bytes = checkBytes('a chunk of source', chunk);
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      yield new Uint8Array(bytes.subarray(at, at + CHUNK_BYTES));
    }
  }
}

export function concatenate(first: Uint8Array, second: Uint8Array): Uint8Array<ArrayBuffer> {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Takes whole chunks off the front, until they hold `length` bytes or there are no more. */
export async function takeHead(chunks: Chunks, length: number): Promise<Uint8Array> {
  let head = new Uint8Array();
  while (head.length < length) {
    const next = await chunks.next();
    if (next.done) break;
    head = concatenate(head, next.value);
  }
  return head;
}

/** Closing the result leaves `chunks` open. */
export async function* prepend(head: Uint8Array, chunks: Chunks): Chunks {
  yield head;
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) yield next.value;
}
