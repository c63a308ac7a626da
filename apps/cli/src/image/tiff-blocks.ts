// The strips or tiles of a TIFF, through geotiff.js. Its own decoders unpack without limit, so it is given these.
import { inflateSync } from 'node:zlib';
import { decompress as decompressLzw } from '@developmentseed/lzw-tiff-decoder';
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { BaseDecoder, type GeoTIFFImage, type Pool } from 'geotiff';
import { ZSTDDecoder } from 'zstddec';

/** Gives at most `length` bytes. */
type Unpack = (block: Uint8Array, length: number) => Uint8Array | Promise<Uint8Array>;

export const ZSTANDARD = 50000;
/** The Predictor tag's values. */
const [NONE, DIFFERENCES, FLOAT_DIFFERENCES] = [1, 2, 3];
const MOST_BYTES = 2 ** 31;
/** Tiles may overhang an image by its own size, and by this many pixels. */
const SPARE_PIXELS = 2 ** 24;

/** A byte n of 0 to 127 is followed by n + 1 plain bytes, and one of 129 to 255 by a byte to repeat 257 − n times. */
function unpackBits(block: Uint8Array, length: number): Uint8Array {
  const bytes = Buffer.alloc(length);
  let filled = 0;
  for (let at = 0; at < block.length && filled < length; ) {
    const code = block[at++];
    if (code === 128) continue;
    const run = code < 128 ? block.subarray(at, at + code + 1) : Buffer.alloc(257 - code, block[at]);
    bytes.set(run.subarray(0, length - filled), filled);
    filled += run.length;
    at += code < 128 ? run.length : 1;
  }
  return bytes.subarray(0, filled);
}

const inflate: Unpack = (block, length) => inflateSync(block, { maxOutputLength: length });

/** By the Compression tag's values. */
export const COMPRESSIONS: ReadonlyMap<number, Unpack> = new Map<number, Unpack>([
  [1, (block, length) => block.subarray(0, length)],
  [5, decompressLzw],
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

/** A little file must not claim more work than its image is, or the same bytes for many blocks. */
async function checkBlocks(page: GeoTIFFImage, fileBytes: number): Promise<void> {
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
  const lengths =
    (await page.fileDirectory.loadValue(page.isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  const blockCount = columns * rows * (page.planarConfiguration === 2 ? page.getSamplesPerPixel() : 1);
  if (lengths.length < blockCount) throw new Error(`it lists ${lengths.length} of its ${blockCount} blocks`);
  if (Array.from(lengths, Number).reduce((sum, length) => sum + length, 0) > fileBytes)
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

/** The page's compression is one of `COMPRESSIONS`. */
export async function readBlocks(page: GeoTIFFImage, fileBytes: number): Promise<NumericArray> {
  await checkBlocks(page, fileBytes);
  const pool: Pick<Pool, 'bindParameters'> = {
    bindParameters: (compression, parameters) =>
      decoderOf(page, COMPRESSIONS.get(compression) as Unpack, parameters),
  };
  return page.readRasters({ interleave: true, pool: pool as Pool });
}
