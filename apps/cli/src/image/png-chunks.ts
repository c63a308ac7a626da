// What sharp neither reports nor writes in a PNG: animation, gamma, and a profile that leaves the samples alone.
import { crc32, deflateSync } from 'node:zlib';
import { TrefoilError } from '@trefoil/core';

const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const FRAME_BYTES = 12;
const IHDR_END = SIGNATURE_BYTES + FRAME_BYTES + 13;
const COLOUR_CHUNKS = ['gAMA', 'cHRM', 'sRGB', 'cICP'];
/** gAMA and cHRM as the PNG standard gives them for sRGB, in units of 1e-5. */
const SRGB_VALUES: Readonly<Record<string, readonly number[]>> = {
  gAMA: [45455],
  cHRM: [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000],
};
/** Writers round those values in the third decimal. */
const SRGB_SLACK = 500;

export function asBuffer({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

export function inspectPng(bytes: Uint8Array): {
  isAnimated: boolean;
  colourChunks: Map<string, Uint8Array>;
} {
  const file = asBuffer(bytes);
  const found = { isAnimated: false, colourChunks: new Map<string, Uint8Array>() };
  for (let at = SIGNATURE_BYTES; at + FRAME_BYTES <= file.length; at += FRAME_BYTES + file.readUInt32BE(at)) {
    const name = file.toString('latin1', at + 4, at + 8);
    if (name === 'IEND') return found;
    found.isAnimated ||= name === 'acTL';
    if (COLOUR_CHUNKS.includes(name)) {
      found.colourChunks.set(name, file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
  }
  throw new TrefoilError(
    'invalid-file',
    'the PNG file is truncated: it has no IEND chunk; copy or save it again',
  );
}

/** Whether the image looks the same without these chunks, in a viewer that then assumes sRGB. */
export function meansSrgb(chunks: ReadonlyMap<string, Uint8Array>): boolean {
  const cicp = chunks.get('cICP');
  // sRGB's primaries and transfer function, by their numbers in ITU-T H.273.
  if (cicp) return cicp[0] === 1 && cicp[1] === 13;
  if (chunks.has('sRGB')) return true;
  return [...chunks].every(([name, body]) =>
    SRGB_VALUES[name].every(
      (value, i) =>
        body.length >= 4 * i + 4 && Math.abs(asBuffer(body).readUInt32BE(4 * i) - value) <= SRGB_SLACK,
    ),
  );
}

export function iccChunk(icc: Uint8Array): [string, Uint8Array] {
  // A name, its terminator, and 0 for deflate.
  return ['iCCP', Buffer.concat([Buffer.from('icc\0\0'), deflateSync(icc)])];
}

export function withChunks(png: Uint8Array, chunks: Iterable<[string, Uint8Array]>): Buffer {
  const framed = Array.from(chunks, ([name, body]) => {
    const chunk = Buffer.alloc(FRAME_BYTES + body.length);
    chunk.writeUInt32BE(body.length);
    chunk.write(name, 4, 'latin1');
    chunk.set(body, 8);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([png.subarray(0, IHDR_END), ...framed, png.subarray(IHDR_END)]);
}
