// Image files of every format, told apart by their content.

import { TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import {
  checkPixelLimit,
  identifyFile,
  isNetpbm,
  isNpy,
  type NpyArray,
  openNpz,
  readNetpbm,
  readNpy,
  readNpyHeader,
  refuseOtherFormat,
} from '@trefoil/formats';
import { denseArrayOf, isNpzFile } from '../files/npz-file.js';
import { parseFile } from '../files/read.js';
import { toImageFile } from './samples.js';
import type { ImageFile, ReadOptions, StoredImage } from './types.js';

const READABLE = 'a PNG, JPEG, WebP, TIFF, Netpbm, PFM or .npy image';

/** A damaged image must be reported as one, not tried as a table. */
export function isImageFile(path: string, head: Uint8Array): boolean {
  const format = identifyFile(head)?.format;
  return format
    ? /^(png|jpeg|webp|tiff|netpbm)$/.test(format)
    : /\.(png|jpe?g|webp|tiff?|p[bgpnaf]m)(\.gz)?$/i.test(path);
}

function fromNetpbm(bytes: Uint8Array, maxPixels?: number): StoredImage {
  const { format, data, width, height, channels, alpha, maxval, scale, tupleType, notes } = readNetpbm(
    bytes,
    {
      maxPixels,
    },
  );
  if (tupleType && !/^(BLACKANDWHITE|GRAYSCALE|RGB)(_ALPHA)?$/.test(tupleType)) {
    notes.push(`the tuple type ${tupleType} is not kept; its channels are read as they are`);
  }
  const colour = scale === undefined ? undefined : { scale: Math.abs(scale) };
  return { format, image: { data, width, height, channels, alpha }, maxval, colour, notes };
}

/** The header is judged before the samples are read. */
async function fromNpy(
  { shape, dtype }: Pick<NpyArray, 'shape' | 'dtype'>,
  read: () => NpyArray | Promise<NpyArray>,
  maxPixels?: number,
): Promise<StoredImage> {
  const [height, width, channels = 1] = shape;
  if (shape.length < 2 || shape.length > 3 || channels > 4 || shape.includes(0)) {
    throw new TrefoilError(
      'invalid-file',
      `the shape is (${shape.join(', ')}), but an image's is (height, width) or (height, width, 1 to 4 channels), and not empty`,
    );
  }
  checkPixelLimit(width, height, maxPixels);
  const { data } = await read();
  const mask = dtype === 'bool' ? { maxval: 1, isRetyped: true } : {};
  return { format: 'npy', image: { data, width, height, channels, alpha: false }, notes: [], ...mask };
}

export async function decodeStored(bytes: Uint8Array, options: ReadOptions): Promise<StoredImage> {
  const { maxPixels, maxBytes } = options;
  if (isNpzFile(bytes, options)) {
    const array = denseArrayOf(await openNpz(bytes, { maxBytes }), options.array);
    return fromNpy(readNpyHeader(await array.head(), array.byteLength), array.read, maxPixels);
  }
  const format = identifyFile(bytes)?.format;
  if (format === 'tiff') return (await import('./tiff-read.js')).readTiff(bytes, maxPixels);
  if (format === 'png' || format === 'jpeg' || format === 'webp')
    return (await import('./sharp-read.js')).readWithSharp(bytes, format, maxPixels);
  if (isNpy(bytes)) return fromNpy(readNpyHeader(bytes, bytes.length), () => readNpy(bytes), maxPixels);
  if (isNetpbm(bytes)) return fromNetpbm(bytes, maxPixels);
  refuseOtherFormat(bytes, READABLE);
  throw new TrefoilError(
    'invalid-file',
    bytes.length === 0 ? 'the file is empty' : `the file is not ${READABLE}`,
  );
}

export async function decodeImage(bytes: Uint8Array, options: ReadOptions = {}): Promise<ImageFile> {
  const { alpha } = options;
  const file = toImageFile(await decodeStored(bytes, options));
  if (!alpha) return file;
  const { channels } = file.image;
  if (channels % 2 === 0) return { ...file, image: { ...file.image, alpha } };
  throw refusal(`--alpha is for 2 or 4 channels, but the image has ${channels}`);
}

/** Reads a file, or standard input for `-`. The caller shows `notes`. */
export function readImage(path: string, options?: ReadOptions): Promise<ImageFile> {
  return parseFile(path, (bytes) => decodeImage(bytes, options));
}
