// sharp takes raw floats for 16-bit integers and rounds them. In the plainest TIFF it leaves them as they are.
import type { Image } from '@trefoil/core';
import { asBuffer } from './png-chunks.js';

const [SHORT, LONG] = [3, 4];

/** One uncompressed strip of f32, for sharp alone to read. */
export function carrierOf({ data, width, height, channels }: Required<Image>): Buffer {
  const header = Buffer.alloc(256);
  const tags = [
    [256, LONG, width],
    [257, LONG, height],
    [258, SHORT, 32], // BitsPerSample
    [262, SHORT, channels < 3 ? 1 : 2], // grey or RGB
    [273, LONG, header.length], // StripOffsets
    [277, SHORT, channels],
    [279, LONG, data.byteLength], // StripByteCounts
    ...(channels % 2 === 0 ? [[338, SHORT, 2]] : []), // the extra sample is alpha
    [339, SHORT, 3], // the samples are floats
  ];
  header.write('II*\0\x08');
  header.writeUInt16LE(tags.length, 8);
  for (const [i, [tag, type, value]] of tags.entries())
    header.set(asBuffer(Uint32Array.of(tag | (type << 16), 1, value)), 10 + 12 * i);
  return Buffer.concat([header, asBuffer(data)]);
}
