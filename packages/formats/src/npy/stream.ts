import { TrefoilError } from '@trefoil/core';
import { checkInteger, checkOptionNames } from '@trefoil/core/internal';
import { type ByteSource, borrowChunks, type Chunks, prepend, takeHead } from '../chunks.js';
import type { DtypeArray } from '../dtypes.js';
import { formatShape, MAX_NPY_HEADER_BYTES } from './header.js';
import { checkLength, decode, type NpyHeader, readNpyHeader } from './read.js';

export interface ReadNpyChunksOptions {
  /** The elements in each chunk but the last. */
  chunkLength?: number | undefined;
  /** Is told the header, before the first chunk. */
  onHeader?: ((header: NpyHeader) => void) | undefined;
}

const CHUNK_LENGTH = 2 ** 20;
const MAX_CHUNK_LENGTH = 2 ** 28;

/** The last chunk waits for the source's end, so that it is never given from a file of the wrong length. */
async function* decodeBody(
  body: Chunks,
  header: NpyHeader,
  chunkLength: number,
): AsyncGenerator<DtypeArray<ArrayBuffer>, void> {
  const { count, itemBytes, dtype, shape } = header;
  const total = count * itemBytes;
  let chunk = new Uint8Array(Math.min(count, chunkLength) * itemBytes);
  let filled = 0;
  let seen = 0;
  for await (let bytes of body) {
    if (seen + bytes.length > total) {
      const message = `the .npy file has trailing bytes after its ${dtype} of shape ${formatShape(shape)}; save one array per file`;
      throw new TrefoilError('invalid-file', message);
    }
    while (bytes.length > 0) {
      const part = bytes.subarray(0, chunk.length - filled);
      chunk.set(part, filled);
      bytes = bytes.subarray(part.length);
      filled += part.length;
      seen += part.length;
      if (filled < chunk.length || seen === total) break;
      yield decode(chunk.buffer, header);
      filled = 0;
      if (total - seen < chunk.length) chunk = new Uint8Array(total - seen);
    }
  }
  checkLength(seen, header);
  yield decode(chunk.buffer, header);
}

/**
 * The elements in the file's own order, C or Fortran. An empty array is one empty chunk.
 * The chunks share their memory, so each is good only until the next is taken.
 */
export async function* readNpyChunks(
  source: ByteSource,
  options: ReadNpyChunksOptions = {},
): AsyncGenerator<DtypeArray<ArrayBuffer>, void> {
  checkOptionNames(options, ['chunkLength', 'onHeader'], {
    chunksize: 'chunkLength',
    dtype: "left out: the chunks have the file's own, which convertElements can change",
  });
  const chunkLength = checkInteger('chunkLength', options.chunkLength ?? CHUNK_LENGTH, 1, MAX_CHUNK_LENGTH);
  const chunks = borrowChunks(source);
  try {
    const head = await takeHead(chunks, MAX_NPY_HEADER_BYTES);
    const header = readNpyHeader(head);
    options.onHeader?.(header);
    yield* decodeBody(prepend(head.subarray(header.dataOffset), chunks), header, chunkLength);
  } finally {
    await chunks.return();
  }
}
