// The strips or tiles of a TIFF, through geotiff.js. Its own decoders unpack without limit, so it is given these.
import { inflateSync } from 'node:zlib';
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { BaseDecoder, type GeoTIFFImage, type Pool } from 'geotiff';
import { ZSTDDecoder } from 'zstddec';
import { unpackBits, unpackLzw } from './tiff-codes.js';

/** Gives at most `length` bytes. */
type Unpack = (block: Uint8Array, length: number) => Uint8Array | Promise<Uint8Array>;

export const ZSTANDARD = 50000;
/** The Predictor tag's values. */
const [NONE, DIFFERENCES, FLOAT_DIFFERENCES] = [1, 2, 3];
const MOST_BYTES = 2 ** 31;
/** Tiles may overhang an image by its own size, and by this many pixels. */
const SPARE_PIXELS = 2 ** 24;

const inflate: Unpack = (block, length) => inflateSync(block, { maxOutputLength: length });

/** By the Compression tag's values. */
export const COMPRESSIONS: ReadonlyMap<number, Unpack> = new Map<number, Unpack>([
  [1, (block, length) => block.subarray(0, length)],
  [5, unpackLzw],
  [8, inflate],
  [32946, inflate],
  [32773, unpackBits],
  [
    ZSTANDARD,
    async (block, length) => {
      const decoder = new ZSTDDecoder();
      await decoder.init();
      return decoder.decode(block, length);
    },
  ],
]);

async function listOfBlocks(page: GeoTIFFImage, what: 'Offsets' | 'ByteCounts'): Promise<number[]> {
  const list = await page.fileDirectory.loadValue(`${page.isTiled ? 'Tile' : 'Strip'}${what}`);
  return Array.from(list ?? [], Number);
}

/** GDAL may leave out a block that has no data, and then gives it the offset and the length 0. */
export async function isSparse(page: GeoTIFFImage): Promise<boolean> {
  return (await listOfBlocks(page, 'Offsets')).includes(0);
}

/** A little file must not claim more work than its image is, or the same bytes for many blocks. */
function checkBlocks(page: GeoTIFFImage, lengths: readonly number[], fileBytes: number): void {
  const [width, height, across, down] = [
    page.getWidth(),
    page.getHeight(),
    page.getTileWidth(),
    page.getTileHeight(),
  ];
  const [columns, rows] = [Math.ceil(width / across), Math.ceil(height / down)];
  if (!(columns * across * rows * down <= 4 * width * height + SPARE_PIXELS && width * height > 0))
    throw new Error(`blocks of ${across} x ${down} pixels in an image of ${width} x ${height}`);
  const byteLength = width * height * page.getBytesPerPixel();
  if (byteLength > MOST_BYTES)
    throw new TrefoilError(
      'limit-exceeded',
      `the samples take ${byteLength} bytes, over the limit of ${MOST_BYTES}`,
    );
  const blockCount = columns * rows * (page.planarConfiguration === 2 ? page.getSamplesPerPixel() : 1);
  if (lengths.length < blockCount) throw new Error(`it lists ${lengths.length} of its ${blockCount} blocks`);
  if (lengths.reduce((sum, length) => sum + length, 0) > fileBytes)
    throw new Error('its blocks take more bytes than it has');
}

/** Its predictors, packed samples and blank blocks are right only in little-endian order, so each block is put in that. */
function decoderOf(page: GeoTIFFImage, unpack: Unpack, parameters: BaseDecoder['parameters']): BaseDecoder {
  const [bits, { predictor }] = [page.getBitsPerSample(), parameters];
  const stride = page.planarConfiguration === 2 ? 1 : page.getSamplesPerPixel();
  const rowLength = page.getTileWidth() * stride;
  const length = Math.ceil((rowLength * bits) / 8) * page.getTileHeight();
  const swaps = !page.littleEndian && predictor !== FLOAT_DIFFERENCES && bits >= 16;
  // It has no sums of 64 bits.
  const isSummedHere = predictor === DIFFERENCES && bits === 64;
  const decoder = new BaseDecoder({ ...parameters, predictor: isSummedHere ? NONE : predictor });
  decoder.decodeBlock = async (block) => {
    const { buffer } = new Uint8Array(await unpack(new Uint8Array(block), length));
    if (swaps) Buffer.from(buffer)[`swap${bits as 16 | 32 | 64}`]();
    const words = isSummedHere ? new BigUint64Array(buffer) : [];
    for (let i = 0; i < words.length; i++) if (i % rowLength >= stride) words[i] += words[i - stride];
    return buffer;
  };
  page.littleEndian = true;
  return decoder;
}

/** geotiff.js fills the blocks that are left out with 0 where the no-data value is NaN or infinite. */
function fillBlanks(page: GeoTIFFImage, lengths: readonly number[], data: NumericArray, blank: number): void {
  const [width, height, channels] = [page.getWidth(), page.getHeight(), page.getSamplesPerPixel()];
  const [across, down] = [page.getTileWidth(), page.getTileHeight()];
  const [columns, rows] = [Math.ceil(width / across), Math.ceil(height / down)];
  for (let channel = 0; channel < channels; channel++) {
    const first = page.planarConfiguration === 2 ? channel * columns * rows : 0;
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++)
        if (lengths[first + Math.floor(y / down) * columns + Math.floor(x / across)] === 0)
          data[(y * width + x) * channels + channel] = blank;
  }
}

/** The page's compression is one of `COMPRESSIONS`. */
export async function readBlocks(page: GeoTIFFImage, fileBytes: number, noData = 0): Promise<NumericArray> {
  const [offsets, lengths] = [await listOfBlocks(page, 'Offsets'), await listOfBlocks(page, 'ByteCounts')];
  checkBlocks(page, lengths, fileBytes);
  if (lengths.some((length, i) => (length === 0) !== (offsets[i] === 0)))
    throw new Error('a strip or tile lacks its place or its length');
  const pool: Pick<Pool, 'bindParameters'> = {
    bindParameters: (compression, parameters) =>
      decoderOf(page, COMPRESSIONS.get(compression) as Unpack, parameters),
  };
  const data = await page.readRasters({ interleave: true, pool: pool as Pool }).catch((cause: unknown) => {
    throw cause instanceof RangeError
      ? new Error('a strip or tile does not unpack to its size', { cause })
      : cause;
  });
  if (lengths.includes(0)) fillBlanks(page, lengths, data, noData);
  return data;
}
