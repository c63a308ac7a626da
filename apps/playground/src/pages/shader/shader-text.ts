// A shader as a file, and as a part of a link: zlib, in base64url.
import { withPlainLineEnds } from '../../code/line-ends.js';
import { namingFile } from '../../file-errors.js';

/** Far beyond any shader, and well within what the editor holds. */
const MOST_BYTES = 2 ** 20;
const TOO_LONG = 'is over 1 MiB, which is too long for a shader';
/** A piece unpacks to at most 1,032 times its size, so the limit is seen soon after it is passed. */
const PIECE_BYTES = 1024;

export function readShader(file: File): Promise<string> {
  return namingFile(file, async () => {
    if (file.size > MOST_BYTES) throw new Error(`the file ${TOO_LONG}`);
    const text = await file.text();
    if (text.includes('\0')) throw new Error('the file is not UTF-8 text');
    return withPlainLineEnds(text);
  });
}

/** Undefined for a text that `unpackShader` would refuse. */
export async function packShader(text: string): Promise<string | undefined> {
  const blob = new Blob([text]);
  if (blob.size > MOST_BYTES) return undefined;
  const packed = await new Response(
    blob.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function unpackShader(code: string): Promise<string> {
  const pieces: BlobPart[] = [];
  let size = 0;
  try {
    const base64 = code.replaceAll('-', '+').replaceAll('_', '/');
    let rest = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const packed = new ReadableStream<BufferSource>({
      pull(controller) {
        if (rest.length === 0) return controller.close();
        controller.enqueue(rest.subarray(0, PIECE_BYTES));
        rest = rest.subarray(PIECE_BYTES);
      },
    });
    const write = (piece: Uint8Array<ArrayBuffer>): void => {
      size += piece.length;
      if (size > MOST_BYTES) throw new RangeError(TOO_LONG);
      pieces.push(piece);
    };
    await packed.pipeThrough(new DecompressionStream('deflate')).pipeTo(new WritableStream({ write }));
  } catch (cause) {
    const problem = size > MOST_BYTES ? TOO_LONG : 'is damaged or cut short. Ask for the whole link';
    throw new Error(`The shader in this link ${problem}.`, { cause });
  }
  return withPlainLineEnds(await new Blob(pieces).text());
}
