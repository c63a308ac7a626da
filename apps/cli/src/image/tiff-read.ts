// geotiff.js reads a TIFF's tags. The samples are sharp's to read, but for the kinds that it refuses or would clamp.
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { checkPixelLimit } from '@trefoil/formats';
import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { undecodable, unsupported } from './errors.js';
import { readWithSharp } from './sharp-read.js';
import { COMPRESSIONS, isSparse, readBlocks, ZSTANDARD } from './tiff-blocks.js';
import { withColours } from './tiff-palette.js';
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
/** The sizes of each that sharp reads as they are. */
const SHARP_BITS: Partial<Record<number, number[]>> = {
  [UNSIGNED]: [1, 2, 4, 8, 16, 32],
  [SIGNED]: [8, 32],
  [FLOAT]: [32],
};
/** PhotometricInterpretation's values. RGB is 2, and those above 3 are other colour spaces. */
const [WHITE_IS_ZERO, GREY, PALETTE] = [0, 1, 3];
const F32_MAX = 2 ** 128 - 2 ** 104;
const ICC_PROFILE = 34675;
/** Those that neither library is used for. */
const REFUSED_COMPRESSIONS: Readonly<Record<number, string>> = {
  34712: 'JPEG 2000',
  34887: 'LERC',
  34925: 'LZMA',
  50002: 'JPEG XL',
};

async function isForSharp(page: GeoTIFFImage, compression: number): Promise<boolean> {
  const [kind, bits] = [page.getSampleFormat(), page.getBitsPerSample() || 1];
  if (!SHARP_BITS[kind]?.includes(bits)) return false;
  // libvips refuses a tile much larger than its image, as a small cloud-optimised GeoTIFF has.
  const hasLargeTiles =
    Math.max(page.getTileWidth(), page.getTileHeight()) > Math.max(256, page.getWidth(), page.getHeight());
  const photometric = page.fileDirectory.getValue('PhotometricInterpretation') ?? GREY;
  if (photometric > PALETTE || !COMPRESSIONS.has(compression)) return true;
  // Of bands that are stored one after the other, it garbles grey ones and refuses tiles.
  const isPlanar =
    page.planarConfiguration === 2 && page.getSamplesPerPixel() > 1 && (photometric === GREY || page.isTiled);
  // A no-data value is one of the stored numbers, which it turns into colours or shades.
  const hidesNoData =
    photometric !== GREY && page.getSamplesPerPixel() === 1 && page.fileDirectory.hasTag('GDAL_NODATA');
  return !(hasLargeTiles || isPlanar || hidesNoData || compression === ZSTANDARD || (await isSparse(page)));
}

/** GDAL writes the value as text. */
function declaredNoData({ fileDirectory: tags }: GeoTIFFImage): number | undefined {
  const text = tags.getValue('GDAL_NODATA') ?? '';
  const value = Number.parseFloat(text.replace(/inf/i, 'Infinity'));
  return Number.isNaN(value) && !/nan/i.test(text) ? undefined : value;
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
  const isMapped = photometric === PALETTE || (photometric === WHITE_IS_ZERO && kind === UNSIGNED);
  if (photometric > PALETTE || (isMapped && channels > 1))
    throw unsupported(`${samples} that are not plain grey or RGB`);

  const noData = declaredNoData(page);
  const data: NumericArray = await readBlocks(page, fileBytes, noData);
  const notes: string[] = [];
  if (tags.nextIFDByteOffset !== 0) notes.push('the file holds several pages; only the first is read');
  if (((await tags.loadValue('Orientation')) ?? 1) !== 1)
    notes.push('the orientation is not applied to samples of this kind');
  if (tags.hasTag(ICC_PROFILE)) notes.push('the ICC profile is not read');
  const image = { data, width, height, channels, alpha: channels % 2 === 0 && tags.hasTag('ExtraSamples') };
  const stored: StoredImage = { format: 'tiff', image, maxval: isPacked ? 2 ** bits - 1 : undefined, notes };
  if (!isMapped) return stored;
  const noDataMask = new Uint8Array(data.length).map((_, pixel) => Number(data[pixel] === noData));
  if (photometric === PALETTE)
    return {
      ...stored,
      image: withColours(image, await tags.loadValue('ColorMap')),
      maxval: undefined,
      noDataMask,
    };
  return { ...stored, image: { ...image, data: data.map((shade) => 2 ** bits - 1 - shade) }, noDataMask };
}

/** An f32 sample is the nearest to the declared value. */
function noDataOf(value: number | undefined, { image }: StoredImage): number | undefined {
  if (value === undefined || !(image.data instanceof Float32Array)) return value;
  // Some programs give f32's end with too few digits, as -3.40282e+38.
  const end = Math.sign(value) * F32_MAX;
  return Math.abs(value / end - 1) < 1e-5 && image.data.includes(end) ? end : Math.fround(value);
}

async function decode(bytes: Uint8Array, maxPixels?: number): Promise<StoredImage> {
  const isWhole = bytes.byteLength === bytes.buffer.byteLength;
  const tiff = await fromArrayBuffer((isWhole ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer);
  // The tags that it reads later, it takes for little-endian in any file.
  tiff.parser.eager = true;
  const page = await tiff.getImage();
  const { fileDirectory: tags } = page;
  const compression = tags.getValue('Compression') ?? 1;
  // A damaged tag may be a list, or any bytes as text.
  const counts = [page.getWidth(), page.getHeight(), page.getTileWidth(), page.getTileHeight()];
  if (![...counts, page.getSamplesPerPixel(), page.getBitsPerSample(), compression].every(Number.isInteger))
    throw new Error('a tag that must be one whole number is not');
  const forSharp = await isForSharp(page, compression);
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
    noData: noDataOf(declaredNoData(page), stored),
    isGeoreferenced: tags.hasTag('ModelTiepoint') || tags.hasTag('ModelTransformation'),
  };
}

export function readTiff(bytes: Uint8Array, maxPixels?: number): Promise<StoredImage> {
  return decode(bytes, maxPixels).catch((cause: unknown) => Promise.reject(undecodable('tiff', cause)));
}
