// Samples written as bytes: P4 to P7, and PFM.
import { TrefoilError } from '@trefoil/core';
import { NATIVE_ORDER, swapBytes } from '../npy/layout.js';
import { type Header, magicAt } from './header.js';
import { CR, isSpace, LF, type Scanner, truncated } from './scanner.js';

function rowBytesOf({ format, width, channels, maxval }: Header): number {
  if (format === 'pbm') return Math.ceil(width / 8);
  return width * channels * (maxval === undefined ? 4 : maxval > 255 ? 2 : 1);
}

/** One white space byte ends the header. A sample may equal LF, so CRLF counts as one only on other evidence. */
function passDelimiter(scanner: Scanner, length: number): void {
  const { bytes } = scanner;
  if (!isSpace(bytes[scanner.at])) scanner.skipLine();
  if (bytes[scanner.at] === CR && bytes[scanner.at + 1] === LF) {
    const firstBreak = bytes.indexOf(LF);
    const hasCrlfAbove = firstBreak < scanner.at && bytes[firstBreak - 1] === CR;
    if (hasCrlfAbove || scanner.remaining === length + 2) scanner.at++;
  }
  scanner.at = Math.min(scanner.at + 1, bytes.length);
}

/** Spare bytes mean that the samples are not where the header puts them, so few are let pass. */
function takeRaster(scanner: Scanner, header: Header): Uint8Array {
  const { bytes } = scanner;
  const length = rowBytesOf(header) * header.height;
  const claim = `${header.width} × ${header.height} pixels take ${length} bytes`;
  passDelimiter(scanner, length);
  if (scanner.remaining < length)
    throw truncated(`${claim}, but only ${scanner.remaining} follow the header`);
  const raster = bytes.subarray(scanner.at, scanner.at + length);
  scanner.at += length;

  const isFinalBreak = scanner.remaining === 1 && bytes[scanner.at] === LF && !isSpace(raster[0]);
  if (isFinalBreak) scanner.at++;
  if (scanner.remaining === 0 || magicAt(bytes, scanner.at)) return raster;
  throw new TrefoilError(
    'invalid-file',
    `${claim}, but ${length + scanner.remaining} follow the header; correct the header, or copy the file again in binary mode`,
  );
}

/** A set bit is black. */
function unpackBits(raster: Uint8Array, header: Header): Uint8Array<ArrayBuffer> {
  const { width, height } = header;
  const rowBytes = rowBytesOf(header);
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      data[y * width + x] = (~raster[y * rowBytes + (x >> 3)] >> (7 - (x & 7))) & 1;
  }
  return data;
}

/** PFM stores the bottom row first. */
export function flipRows(raster: Uint8Array, height: number): Uint8Array<ArrayBuffer> {
  const rowBytes = raster.length / height;
  const flipped = new Uint8Array(raster.length);
  for (let y = 0; y < height; y++) {
    flipped.set(raster.subarray(y * rowBytes, (y + 1) * rowBytes), (height - 1 - y) * rowBytes);
  }
  return flipped;
}

/** Describes the first sample above `maxval`, if there is one. */
export function findExcess(
  data: ArrayLike<number>,
  { width, channels }: { width: number; channels: number },
  maxval: number,
): string | undefined {
  for (let i = 0; i < data.length; i++) {
    if (data[i] <= maxval) continue;
    const pixel = Math.floor(i / channels);
    return `the sample at x ${pixel % width}, y ${Math.floor(pixel / width)} is ${data[i]}, above the maxval, ${maxval}`;
  }
  return undefined;
}

/** Leaves the scanner at the end of the file, or at the next image. */
export function readRaw(
  scanner: Scanner,
  header: Header,
): Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Float32Array<ArrayBuffer> {
  const { format, maxval, scale = 1 } = header;
  const raster = takeRaster(scanner, header);
  if (format === 'pbm') return unpackBits(raster, header);
  if (maxval === undefined) {
    const floats = flipRows(raster, header.height);
    if ((scale < 0 ? 'little' : 'big') !== NATIVE_ORDER) swapBytes(floats, 4);
    return new Float32Array(floats.buffer);
  }
  const copy = new Uint8Array(raster);
  if (maxval > 255 && NATIVE_ORDER === 'little') swapBytes(copy, 2);
  const data = maxval > 255 ? new Uint16Array(copy.buffer) : copy;
  const excess = findExcess(data, header, maxval);
  if (excess) throw new TrefoilError('invalid-file', `${excess}; correct the header`);
  return data;
}
