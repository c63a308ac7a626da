// Image files of every format, told apart by their content.

import { TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { checkPixelLimit, isNetpbm, isNpy, readNetpbm, readNpy } from '@trefoil/formats';
import { parseFile } from '../files/read.js';
import { toSamples } from './samples.js';
import type { ImageFile, ReadOptions, SharpFormat } from './types.js';

const SIGNATURES: readonly [SharpFormat, RegExp][] = [
  ['png', /^89504e47/],
  ['jpeg', /^ffd8ff/],
  ['webp', /^52494646.{8}57454250/],
  // Both byte orders, each also as BigTIFF.
  ['tiff', /^(49492[ab]00|4d4d002[ab])/],
];

export function sharpFormatOf(bytes: Uint8Array): SharpFormat | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('hex');
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

function fromNetpbm(bytes: Uint8Array, maxPixels?: number): ImageFile {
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

function fromNpy(bytes: Uint8Array, maxPixels?: number): ImageFile {
  const { shape, dtype, data: values } = readNpy(bytes);
  const [height, width, channels = 1] = shape;
  if (shape.length < 2 || shape.length > 3 || channels > 4 || shape.includes(0)) {
    throw new TrefoilError(
      'invalid-file',
      `the shape is (${shape.join(', ')}), but an image's is (height, width) or (height, width, 1 to 4 channels), and not empty`,
    );
  }
  checkPixelLimit(width, height, maxPixels);
  const { data, ...rest } = toSamples(values);
  const mask = dtype === 'bool' ? { maxval: 1, isRetyped: true } : {};
  return { format: 'npy', image: { data, width, height, channels, alpha: false }, ...rest, ...mask };
}

async function decodeByContent(bytes: Uint8Array, maxPixels?: number): Promise<ImageFile> {
  const format = sharpFormatOf(bytes);
  if (format) return (await import('./sharp-read.js')).readWithSharp(bytes, format, maxPixels);
  if (isNpy(bytes)) return fromNpy(bytes, maxPixels);
  if (isNetpbm(bytes)) return fromNetpbm(bytes, maxPixels);
  throw new TrefoilError(
    'invalid-file',
    bytes.length === 0
      ? 'the file is empty'
      : 'the file is not a PNG, JPEG, WebP, TIFF, Netpbm, PFM or .npy image',
  );
}

export async function decodeImage(
  bytes: Uint8Array,
  { maxPixels, alpha }: ReadOptions = {},
): Promise<ImageFile> {
  const file = await decodeByContent(bytes, maxPixels);
  if (!alpha) return file;
  const { channels } = file.image;
  if (channels % 2 === 0) return { ...file, image: { ...file.image, alpha } };
  throw refusal(`--alpha is for 2 or 4 channels, but the image has ${channels}`);
}

/** Reads a file, or standard input for `-`. The caller shows `notes`. */
export function readImage(path: string, options?: ReadOptions): Promise<ImageFile> {
  return parseFile(path, (bytes) => decodeImage(bytes, options));
}
