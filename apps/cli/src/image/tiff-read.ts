// geotiff.js reads a TIFF's tags. The samples are sharp's to read, but for the kinds that it refuses or would clamp.
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { checkPixelLimit } from '@trefoil/formats';
import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { undecodable, unsupported } from './errors.js';
import { readWithSharp } from './sharp-read.js';
import { COMPRESSIONS, readBlocks, ZSTANDARD } from './tiff-blocks.js';
import type { StoredImage } from './types.js';

/** SampleFormat's values. */
const [UNSIGNED, SIGNED, FLOAT] = [1, 2, 3];
const KINDS: Readonly<Record<number, string>> = {
  1: 'unsigned',
  2: 'signed',
  3: 'float',
  5: 'complex',
  6: 'complex',
};
/** PhotometricInterpretation's values for samples that need no conversion. */
const [WHITE_IS_ZERO, GREY, RGB] = [0, 1, 2];
const ICC_PROFILE = 34675;
/** Those that neither library is used for. */
const REFUSED_COMPRESSIONS: Readonly<Record<number, string>> = {
  34712: 'JPEG 2000',
  34887: 'LERC',
  34925: 'LZMA',
  50002: 'JPEG XL',
};

function isForSharp(page: GeoTIFFImage, compression: number): boolean {
  const [kind, bits] = [page.getSampleFormat(), page.getBitsPerSample() || 1];
  if (
    !(
      kind === UNSIGNED ? [1, 2, 4, 8, 16, 32] : kind === SIGNED ? [8, 32] : kind === FLOAT ? [32] : []
    ).includes(bits)
  )
    return false;
  // libvips refuses a tile much larger than its image, as a small cloud-optimised GeoTIFF has.
  const hasLargeTiles =
    Math.max(page.getTileWidth(), page.getTileHeight()) > Math.max(256, page.getWidth(), page.getHeight());
  const isPlain = [GREY, RGB].includes(page.fileDirectory.getValue('PhotometricInterpretation') ?? GREY);
  return !(isPlain && COMPRESSIONS.has(compression) && (hasLargeTiles || compression === ZSTANDARD));
}

async function readWithGeotiff(
  page: GeoTIFFImage,
  fileBytes: number,
  maxPixels?: number,
): Promise<StoredImage> {
  const { fileDirectory: tags } = page;
  const [width, height, channels] = [page.getWidth(), page.getHeight(), page.getSamplesPerPixel()];
  const [kind, bits] = [page.getSampleFormat(), page.getBitsPerSample()];
  checkPixelLimit(width, height, maxPixels);
  if (channels > 4) throw unsupported(`${channels} channels`);
  const samples = `${KINDS[kind] ?? 'untyped'} ${bits}-bit samples`;
  const isPacked = kind === UNSIGNED && bits < 16;
  if (!isPacked && !(kind === FLOAT ? [16, 32, 64] : kind < FLOAT ? [8, 16, 32] : []).includes(bits))
    throw unsupported(samples);
  for (let channel = 1; channel < channels; channel++)
    if (page.getBitsPerSample(channel) !== bits) throw unsupported('channels of different types');
  if (bits % 8 !== 0 && channels > 1) throw unsupported(`several channels of ${samples}`);
  const photometric = tags.getValue('PhotometricInterpretation') ?? GREY;
  if (photometric > RGB || (photometric === WHITE_IS_ZERO && kind === UNSIGNED))
    throw unsupported(`${samples} that are not plain grey or RGB`);

  const data: NumericArray = await readBlocks(page, fileBytes);
  const notes: string[] = [];
  if (tags.nextIFDByteOffset !== 0) notes.push('the file holds several pages; only the first is read');
  if (((await tags.loadValue('Orientation')) ?? 1) !== 1)
    notes.push('the orientation is not applied to samples of this kind');
  if (tags.hasTag(ICC_PROFILE)) notes.push('the ICC profile is not read');
  const image = { data, width, height, channels, alpha: channels % 2 === 0 && tags.hasTag('ExtraSamples') };
  return { format: 'tiff', image, maxval: isPacked ? 2 ** bits - 1 : undefined, notes };
}

/** GDAL writes the value as text, of which an f32 sample is the nearest. */
function noDataOf(text: string | undefined, { image }: StoredImage): number | undefined {
  const value = Number.parseFloat(text?.replace(/inf/i, 'Infinity') ?? '');
  if (Number.isNaN(value)) return /nan/i.test(text ?? '') ? value : undefined;
  return image.data instanceof Float32Array ? Math.fround(value) : value;
}

async function decode(bytes: Uint8Array, maxPixels?: number): Promise<StoredImage> {
  const isWhole = bytes.byteLength === bytes.buffer.byteLength;
  const tiff = await fromArrayBuffer((isWhole ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer);
  // The tags that it reads later, it takes for little-endian in any file.
  tiff.parser.eager = true;
  const page = await tiff.getImage();
  const { fileDirectory: tags } = page;
  const compression = tags.getValue('Compression') ?? 1;
  const forSharp = isForSharp(page, compression);
  if (REFUSED_COMPRESSIONS[compression] || !(forSharp || COMPRESSIONS.has(compression))) {
    throw new TrefoilError(
      'invalid-file',
      `the TIFF file's compression, ${REFUSED_COMPRESSIONS[compression] ?? `number ${compression}`}, cannot be read; save it with deflate or LZW`,
    );
  }
  const stored = await (forSharp
    ? readWithSharp(bytes, 'tiff', maxPixels)
    : readWithGeotiff(page, bytes.length, maxPixels));
  // Any extra band has been taken for alpha, but 0 declares plain data.
  const isPlainData = [tags.getValue('ExtraSamples') ?? 1]
    .flatMap((kinds) => (typeof kinds === 'number' ? kinds : Array.from(kinds)))
    .every((kind) => kind === 0);
  return {
    ...stored,
    image: { ...stored.image, alpha: stored.image.alpha && !isPlainData },
    noData: noDataOf(tags.getValue('GDAL_NODATA'), stored),
    isGeoreferenced: tags.hasTag('ModelTiepoint') || tags.hasTag('ModelTransformation'),
  };
}

export function readTiff(bytes: Uint8Array, maxPixels?: number): Promise<StoredImage> {
  return decode(bytes, maxPixels).catch((cause: unknown) => Promise.reject(undecodable('tiff', cause)));
}
