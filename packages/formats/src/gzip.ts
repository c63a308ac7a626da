// Inflates with pako, since a DecompressionStream refuses a second member, as bgzip and `cat a.gz b.gz` write them.
import { TrefoilError } from '@trefoil/core';
import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import { checkBytes, startsWith } from './bytes.js';
import type { Chunks } from './chunks.js';

/** How far past an error in the text to look for a failed checksum: about a second's work. */
const MOST_BYTES_CHECKED = 2 ** 27;
const INFLATED_BYTES = 2 ** 16;
/** zlib's code for gzip with a window of 32 KiB. */
const GZIP_WINDOW = 16 + 15;

export function isGzip(bytes: Uint8Array): boolean {
  return startsWith(checkBytes('bytes', bytes), '\x1f\x8b');
}

function corrupt(detail: string): TrefoilError {
  return new TrefoilError(
    'invalid-file',
    `the gzip data is truncated or corrupt (${detail}); fetch or compress the file again`,
  );
}

/** Each chunk is good only until the next is taken. */
export async function* gunzip(chunks: Chunks): Chunks {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW);
  const output = new Uint8Array(INFLATED_BYTES);
  let status: number = Z_OK;
  for await (const input of chunks) {
    Object.assign(stream, { input, next_in: 0, avail_in: input.length });
    do {
      if (status === Z_STREAM_END) {
        // Zeros may pad a member.
        for (; stream.avail_in > 0 && input[stream.next_in] === 0; stream.avail_in--) stream.next_in++;
        if (stream.avail_in === 0) break;
        zlibInflateReset(stream);
      }
      Object.assign(stream, { output, next_out: 0, avail_out: output.length });
      status = zlibInflate(stream, Z_NO_FLUSH);
      if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR) throw corrupt(stream.msg);
      yield output.subarray(0, stream.next_out);
    } while (stream.avail_in > 0 || stream.avail_out === 0);
  }
  if (status !== Z_STREAM_END) throw corrupt('unexpected end of file');
}

/** Damage garbles the text before it fails the checksum. Reading on finds out, and throws if so. */
export async function checkRest(inflated: Chunks): Promise<void> {
  let bytes = 0;
  for await (const chunk of inflated) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES_CHECKED) return;
  }
}
