import { type Image, messageOf, TrefoilError } from '@trefoil/core';
import sharp, { type Sharp } from 'sharp';
import { iccChunk, withChunks } from './png-chunks.js';
import { FORMATS } from './targets.js';
import { carrierOf } from './tiff-carrier.js';
import type { Colour, SharpFormat } from './types.js';

const ENCODERS: Readonly<Record<SharpFormat, (pipeline: Sharp) => Sharp>> = {
  png: (pipeline) => pipeline.png({ adaptiveFiltering: true }),
  jpeg: (pipeline) => pipeline.jpeg({ quality: 95, chromaSubsampling: '4:4:4' }),
  // Without `exact`, the colours of transparent pixels are changed.
  webp: (pipeline) => pipeline.webp({ lossless: true, exact: true }),
  tiff: (pipeline) => pipeline.tiff({ compression: 'deflate' }),
};

async function encode(
  image: Required<Image>,
  format: SharpFormat,
  { icc, pngChunks }: Colour,
): Promise<Uint8Array> {
  const { data, width, height, channels } = image;
  if (data instanceof Float32Array) {
    return sharp(carrierOf(image), { limitInputPixels: false, unlimited: true })
      .toColourspace(channels < 3 ? 'b-w' : 'scrgb')
      .tiff({ compression: 'deflate', predictor: 'float' })
      .toBuffer();
  }
  const [grey, rgb] = data instanceof Uint16Array ? ['grey16', 'rgb16'] : ['b-w', 'srgb'];
  const space = channels < 3 ? grey : rgb;
  const raw = { width, height, channels: channels as 1 | 2 | 3 | 4 };
  const source = sharp(data, { raw, limitInputPixels: false }).toColourspace(space);
  const profile = icc ? [iccChunk(icc)] : [];
  if (format === 'png') {
    return withChunks(await ENCODERS.png(source).toBuffer(), [...profile, ...(pngChunks ?? [])]);
  }
  if (!icc) return ENCODERS[format](source).toBuffer();

  // sharp converts samples to a profile that it is given, but not to one that it keeps. So it gets one to keep.
  const carrier = withChunks(await source.png({ compressionLevel: 0 }).toBuffer(), profile);
  const tagged = sharp(carrier, { limitInputPixels: false }).keepIccProfile().toColourspace(space);
  return ENCODERS[format](tagged).toBuffer();
}

/** libvips leaves out a profile that is damaged or does not suit the channels, so the file is asked. */
export async function writeWithSharp(
  image: Required<Image>,
  format: SharpFormat,
  colour: Colour,
): Promise<{ bytes: Uint8Array; hasProfile: boolean }> {
  try {
    const bytes = await encode(image, format, colour);
    const { hasProfile } = await sharp(bytes, { limitInputPixels: false }).metadata();
    return { bytes, hasProfile };
  } catch (cause) {
    const [detail] = messageOf(cause).split('\n');
    throw new TrefoilError(
      'invalid-file',
      `the image could not be encoded as ${FORMATS[format].name} (${detail})`,
      {
        cause,
      },
    );
  }
}
