import { checkLayout, checkOptionNames } from '@trefoil/core/internal';
import { checkPixelLimit } from '../pixel-limit.js';
import { type Header, readHeader, scan } from './header.js';
import { readPlain } from './plain.js';
import { readRaw } from './raw.js';

export interface ReadNetpbmOptions {
  /** The most that width × height may be. Defaults to `DEFAULT_MAX_PIXELS`. */
  maxPixels?: number | undefined;
}

/** An `Image`. Samples are as stored, except that PBM's are turned round: 0 is black in every format. */
export interface NetpbmImage<Memory extends ArrayBufferLike = ArrayBufferLike> extends Header {
  data: Uint8Array<Memory> | Uint16Array<Memory> | Float32Array<Memory>;
  /** What was set aside or is in doubt, one line each. */
  notes: string[];
}

export function readNetpbm(bytes: Uint8Array, options: ReadNetpbmOptions = {}): NetpbmImage<ArrayBuffer> {
  checkOptionNames(options, ['maxPixels'], { limitinputpixels: 'maxPixels', maximagepixels: 'maxPixels' });
  const scanner = scan(bytes);
  const header = readHeader(scanner);
  checkPixelLimit(header.width, header.height, options.maxPixels);
  checkLayout('u8', header);

  const notes: string[] = [];
  const data = header.plain ? readPlain(scanner, header, notes) : readRaw(scanner, header);
  if (scanner.remaining > 0) notes.push('the file holds several images; only the first is read');
  return { ...header, data, notes };
}
