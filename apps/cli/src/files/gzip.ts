import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { messageOf, TrefoilError } from '@trefoil/core';
import { IDENTIFYING_BYTES, isGzip, isMatrixMarket } from '@trefoil/formats';
import type { ByteChunks } from './read.js';

const INFLATED_BYTES = 2 ** 18;

export async function* inflate(chunks: ByteChunks): ByteChunks {
  // A stream holds on to its chunks.
  const copies = async function* (): ByteChunks {
    for await (const chunk of chunks) yield new Uint8Array(chunk);
  };
  try {
    // An error also fails the last stream, which reports it.
    yield* pipeline(
      Readable.from(copies(), { highWaterMark: 1 }),
      createGunzip({ chunkSize: INFLATED_BYTES }),
      () => {},
    );
  } catch (cause) {
    if (cause instanceof TrefoilError) throw cause;
    const message = `the gzip data is truncated or corrupt (${messageOf(cause)}); fetch or compress the file again`;
    throw new TrefoilError('invalid-file', message, { cause });
  }
}

/** The Matrix Market reader inflates for itself, and tells damaged gzip from a bad line. */
export function needsInflating(path: string, head: Uint8Array): boolean {
  if (!isGzip(head) || /\.mtx(\.gz)?$/i.test(path)) return false;
  try {
    const start = gunzipSync(head.subarray(0, IDENTIFYING_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
    return !isMatrixMarket(start);
  } catch {
    return false;
  }
}
