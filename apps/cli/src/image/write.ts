// Image files of every format, told apart by their extension.
import { type Image, layoutOf } from '@trefoil/core';
import { writeNetpbm, writeNpy } from '@trefoil/formats';
import { checkWritable, replaceFile } from '../files/replace-file.js';
import { note } from '../show/output.js';
import { meansSrgb } from './png-chunks.js';
import { checkFits, formatOfPath } from './targets.js';
import type { ImageFile } from './types.js';

/** Netpbm samples are clamped to `maxval`. The other formats have no such field. */
export type WriteOptions = Pick<ImageFile, 'maxval' | 'colour' | 'hasMetadata' | 'isGeoreferenced'>;

/** As NumPy has it: one channel needs no axis. */
export function shapeOf({ width, height, channels }: Omit<Required<Image>, 'data'>): number[] {
  return channels === 1 ? [height, width] : [height, width, channels];
}

/** What can be known before the input is read. */
export async function checkImagePath(path: string): Promise<void> {
  formatOfPath(path);
  await checkWritable(path);
}

/** The bytes for a file of this name, and what it does not keep. */
export async function encodeImage(
  path: string,
  image: Required<Image>,
  { maxval, colour = {}, hasMetadata, isGeoreferenced }: WriteOptions = {},
): Promise<{ bytes: Uint8Array; notes: string[] }> {
  const format = formatOfPath(path, image.channels);
  checkFits(path, format, layoutOf(image), maxval);
  const notes: string[] = [];
  let bytes: Uint8Array;
  let hasProfile = false;
  if (format === 'npy') {
    bytes = writeNpy(image.data, { shape: shapeOf(image) });
    if (image.alpha) notes.push('.npy does not mark the last channel as alpha; read it with --alpha');
  } else if (format === 'png' || format === 'jpeg' || format === 'webp' || format === 'tiff') {
    const losesGrey = format === 'webp' && image.channels < 3;
    if (losesGrey) notes.push('WebP has no grey, so it holds three equal channels');
    const { writeWithSharp } = await import('./sharp-write.js');
    ({ bytes, hasProfile } = await writeWithSharp(image, format, losesGrey ? {} : colour));
  } else {
    const data = maxval === undefined ? image.data : image.data.map((value) => Math.min(value, maxval));
    bytes = writeNetpbm({ ...image, data, scale: colour.scale }, { format, maxval });
  }

  if (format !== 'pfm' && (colour.scale ?? 1) !== 1)
    notes.push(`the input's scale, ${colour.scale}, is kept only in PFM, and is not applied to the samples`);
  if (colour.icc && !hasProfile) notes.push('the ICC profile is not kept, so colours may look different');
  if (!colour.icc && colour.pngChunks && format !== 'png' && !meansSrgb(colour.pngChunks)) {
    notes.push("the input's gamma or primaries are kept only in PNG, so colours may look different");
  }
  if (hasMetadata) notes.push("the input's EXIF, XMP and IPTC metadata is not kept");
  if (isGeoreferenced) notes.push("the input's georeferencing is not kept");
  return { bytes, notes };
}

/** Puts the file in place, and then says on stderr what it does not keep. */
export async function writeImage(
  path: string,
  image: Required<Image>,
  options?: WriteOptions,
): Promise<void> {
  const { bytes, notes } = await encodeImage(path, image, options);
  await replaceFile(path, bytes);
  for (const line of notes) note(`${path}: ${line}`);
}
