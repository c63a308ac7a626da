// The bytes of a file or a pipe, inflated if they are gzip.
import { read } from 'node:fs';
import { open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { TrefoilError } from '@trefoil/core';
import { isGzip, MAX_NPY_HEADER_BYTES } from '@trefoil/formats';
import { inflate } from '../files/gzip.js';
import { type ByteChunks, isOnDisk, peek, readChunks, unreadable } from '../files/read.js';
import { progressBar } from '../show/progress-bar.js';

const READ_BYTES = 2 ** 20;

export interface Input {
  /** Enough for any .npy header. */
  head: Uint8Array;
  /** From the start. Each is good only until the next is taken. */
  chunks: ByteChunks;
  /** Whether its path can be opened again. */
  isOnDisk: boolean;
  /** If the chunks are a file's own bytes, which can be read in any order. */
  file?: { descriptor: number; size: number };
  close(): Promise<void>;
}

/** Reads into one buffer while the other is in use. */
export async function* readAhead(descriptor: number): ByteChunks {
  const buffers = [new Uint8Array(READ_BYTES), new Uint8Array(READ_BYTES)];
  const start = (position: number): Promise<Uint8Array | TrefoilError> =>
    promisify(read)(descriptor, buffers.reverse()[0], 0, READ_BYTES, position).then(
      ({ buffer, bytesRead }) => buffer.subarray(0, bytesRead),
      unreadable,
    );
  let next = start(0);
  try {
    for (let position = 0; ; ) {
      const chunk = await next;
      if (chunk instanceof TrefoilError) throw chunk;
      if (chunk.length === 0) return;
      position += chunk.length;
      next = start(position);
      yield chunk;
    }
  } finally {
    await next;
  }
}

export async function* withProgress(
  chunks: ByteChunks,
  label: string | undefined,
  total: number | undefined,
): ByteChunks {
  const show = label === undefined ? undefined : progressBar(label, total);
  let done = 0;
  for await (const chunk of chunks) {
    yield chunk;
    done += chunk.length;
    show?.(done);
  }
}

async function openStored(path: string): Promise<Pick<Input, 'chunks' | 'file' | 'close'>> {
  if (!(await isOnDisk(path))) {
    const chunks = readChunks(path);
    const close = async (): Promise<void> => {
      // A read that is under way would wait for the writer.
      if (path === '-') process.stdin.destroy();
      await chunks.return();
    };
    return { chunks, close };
  }
  const handle = await open(path);
  const chunks = readAhead(handle.fd);
  const close = async (): Promise<void> => {
    await chunks.return();
    await handle.close();
  };
  return { chunks, file: { descriptor: handle.fd, size: (await handle.stat()).size }, close };
}

/** `label` is the progress bar's, if there is to be one. */
export async function openInput(path: string, label: string | undefined): Promise<Input> {
  const { chunks, file, close } = await openStored(path).catch((cause: unknown) => {
    throw unreadable(cause);
  });
  try {
    const stored = await peek(withProgress(chunks, label, file?.size), MAX_NPY_HEADER_BYTES);
    const common = { isOnDisk: file !== undefined, close };
    if (!isGzip(stored.head)) return { ...common, ...stored, file };
    return { ...common, ...(await peek(inflate(stored.chunks), MAX_NPY_HEADER_BYTES)) };
  } catch (error) {
    await close();
    throw error;
  }
}
