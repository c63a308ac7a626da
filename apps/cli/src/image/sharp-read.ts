// PNG, JPEG, WebP and TIFF. Left alone, sharp turns everything into 8-bit sRGB.
import type { NumericArray } from '@trefoil/core';
import { checkPixelLimit } from '@trefoil/formats';
import sharp, { type Metadata, type Sharp } from 'sharp';
import { undecodable, unsupported } from './errors.js';
import { inspectPng } from './png-chunks.js';
import { FULL_RANGE } from './samples.js';
import type { SharpFormat, StoredImage } from './types.js';

type Depth = Metadata['depth'];

const ARRAYS: Readonly<Partial<Record<Depth, new (buffer: ArrayBuffer) => NumericArray>>> = {
  uchar: Uint8Array,
  char: Int8Array,
  ushort: Uint16Array,
  short: Int16Array,
  uint: Uint32Array,
  int: Int32Array,
  float: Float32Array,
  double: Float64Array,
};
/** libvips' names for grey and RGB. Any other space has to be converted. */
const PLAIN_SPACES = ['b-w', 'grey16', 'srgb', 'rgb', 'rgb16', 'scrgb', 'multiband'];

async function samplesOf(pipeline: Sharp, depth: Depth): Promise<NumericArray> {
  const array = ARRAYS[depth];
  if (!array) throw unsupported(`samples of the type ${depth}`);
  // The copy is aligned.
  return new array(new Uint8Array(await pipeline.raw({ depth }).toBuffer()).buffer);
}

async function storedSamples(source: Sharp, { space, depth, channels }: Metadata): Promise<NumericArray> {
  if (channels > 4) throw unsupported(`${channels} channels`);
  // sharp would clamp these to u16.
  if (space.endsWith('16') && depth !== 'ushort') throw unsupported('signed or float 16-bit samples');
  const pipeline = source.toColourspace(space);
  if (space !== 'b-w' || channels === 1) return samplesOf(pipeline, depth);

  // In this space sharp gives the first channel only.
  const planes: NumericArray[] = [];
  for (const channel of ([0, 1, 2, 3] as const).slice(0, channels)) {
    planes.push(await samplesOf(pipeline.clone().extractChannel(channel), depth));
  }
  const data = new (planes[0].constructor as new (length: number) => NumericArray)(
    planes[0].length * channels,
  );
  for (const [channel, plane] of planes.entries()) {
    for (let i = 0; i < plane.length; i++) data[i * channels + channel] = plane[i];
  }
  return data;
}

/** libvips stretches grey of 1, 2 or 4 bits to 0..255. Undoes that in place, and gives the stored maxval. */
function restoreLowDepth(
  data: NumericArray,
  { space, isPalette, bitsPerSample = 8 }: Metadata,
): number | undefined {
  if (space !== 'b-w' || isPalette || ![1, 2, 4].includes(bitsPerSample)) return undefined;
  const maxval = 2 ** bitsPerSample - 1;
  for (let i = 0; i < data.length; i++) data[i] = Math.round((data[i] * maxval) / FULL_RANGE.u8);
  return maxval;
}

async function decode(bytes: Uint8Array, format: SharpFormat, maxPixels?: number): Promise<StoredImage> {
  // The limit is checked here, where the message can give the size.
  const options = { limitInputPixels: false, autoOrient: true };
  const metadata = await sharp(bytes, options).metadata();
  const { width, height } = metadata.autoOrient;
  checkPixelLimit(width, height, maxPixels);
  const png = format === 'png' ? inspectPng(bytes) : undefined;

  const isPlain = PLAIN_SPACES.includes(metadata.space);
  const source = sharp(bytes, { ...options, ignoreIcc: isPlain });
  const data = await (isPlain ? storedSamples(source, metadata) : samplesOf(source, 'uchar'));
  const maxval = restoreLowDepth(data, metadata);
  const channels = data.length / (width * height);
  const alpha = metadata.hasAlpha && channels % 2 === 0;

  const notes: string[] = [];
  if (!isPlain) notes.push(`converted ${metadata.space.toUpperCase()} to 8-bit sRGB`);
  if (png?.isAnimated || (metadata.pages ?? 1) > 1) {
    notes.push(`the file holds several ${format === 'tiff' ? 'pages' : 'frames'}; only the first is read`);
  }
  return {
    format,
    image: { data, width, height, channels, alpha },
    maxval,
    colour: isPlain ? { icc: metadata.icc, pngChunks: png?.colourChunks } : undefined,
    hasMetadata: Boolean(metadata.exif ?? metadata.xmp ?? metadata.iptc),
    notes,
  };
}

export function readWithSharp(
  bytes: Uint8Array,
  format: SharpFormat,
  maxPixels?: number,
): Promise<StoredImage> {
  return decode(bytes, format, maxPixels).catch((cause: unknown) =>
    Promise.reject(undecodable(format, cause)),
  );
}
