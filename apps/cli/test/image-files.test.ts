import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeNpy } from '@trefoil/formats';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { planOutput } from '../dist/image/plan.js';
import { inspectPng, withChunks } from '../dist/image/png-chunks.js';
import { decodeImage } from '../dist/image/read.js';
import { encodeImage } from '../dist/image/write.js';

const ARRAYS = { u8: Uint8Array, u16: Uint16Array, f32: Float32Array };

/** No two neighbours are alike, both bytes of a u16 vary, and some pixels are transparent. */
function pattern(type, channels, width = 9, height = 5) {
  const data = ARRAYS[type].from({ length: width * height * channels }, (_, i) =>
    type === 'f32' ? Math.sin(i) * 1e3 : i % 7 === 3 ? 0 : i * 7919,
  );
  return { data, width, height, channels, alpha: channels % 2 === 0 };
}

const bytesOf = async (name, image, options?) => (await encodeImage(name, image, options)).bytes;
const flat = (background, channels = 3) => sharp({ create: { width: 8, height: 8, channels, background } });

describe.skipIf(!hasData)('public files', () => {
  const folder = join(dataFolder, 'images');
  const list = join(folder, 'expected.json');
  const expected = existsSync(list) ? JSON.parse(readFileSync(list, 'utf8')) : {};

  test('each has expected values', () => {
    const files = readdirSync(folder, { recursive: true }).filter((name) => /\/.+\./.test(name));
    expect(Object.keys(expected).sort()).toEqual(files.sort());
  });

  test.each(Object.entries(expected))(
    '%s',
    async (name, { width, height, channels, maxval, sums, ...at }) => {
      const file = await decodeImage(readFileSync(join(folder, name)));
      expect(file).toMatchObject({ image: { width, height, channels, alpha: channels % 2 === 0 }, maxval });
      const { data } = file.image;
      // JPEG decoders differ in rounding and in how they upsample chroma.
      const [meanSlack, pixelSlack] = file.format === 'jpeg' ? [1, 4] : [0, 0];
      const pixels = {
        topLeft: 0,
        topRight: width - 1,
        bottomLeft: (height - 1) * width,
        centre: (height >> 1) * width + (width >> 1),
      };
      for (let channel = 0; channel < channels; channel++) {
        let sum = 0;
        for (let i = channel; i < data.length; i += channels) sum += data[i];
        expect(Math.abs(sum - sums[channel])).toBeLessThanOrEqual(meanSlack * width * height);
        for (const [place, pixel] of Object.entries(pixels)) {
          expect(Math.abs(data[pixel * channels + channel] - at[place][channel])).toBeLessThanOrEqual(
            pixelSlack,
          );
        }
      }
    },
  );
});

describe('round trips', () => {
  test.each(
    [
      ['png', ['u8', 'u16'], [1, 2, 3, 4]],
      ['TIF', ['u8', 'u16', 'f32'], [1, 2, 3, 4]],
      ['webp', ['u8'], [3, 4]],
      ['pnm', ['u8', 'u16'], [1, 3]],
      ['pam', ['u8', 'u16'], [1, 2, 3, 4]],
      ['pfm', ['f32'], [1, 3]],
      ['npy', ['u8', 'u16', 'f32'], [1, 2, 3, 4]],
    ].flatMap(([extension, types, counts]) =>
      types.flatMap((type) => counts.map((n) => [extension, type, n])),
    ),
  )('%s keeps %s × %i exactly', async (extension, type, channels) => {
    const image = pattern(type, channels);
    const alpha = extension === 'npy' && image.alpha;
    const file = await decodeImage(await bytesOf(`a.${extension}`, image), { alpha });
    expect(file.image).toEqual(image);
    expect(file.notes).toEqual([]);
  });

  test.each([1, 3])('JPEG keeps a ramp of %i channels closely', async (channels) => {
    const image = pattern('u8', channels, 16, 4);
    image.data = image.data.map((_, i) => i);
    const back = (await decodeImage(await bytesOf('a.jpg', image))).image;
    expect(back.channels).toBe(channels);
    expect(Math.max(...Array.from(back.data, (value, i) => Math.abs(value - i)))).toBeLessThanOrEqual(3);
  });

  test('WebP holds grey as colour, and says so', async () => {
    const image = { data: Uint8Array.of(7, 100), width: 1, height: 1, channels: 2, alpha: true };
    const { bytes, notes } = await encodeImage('a.webp', image);
    expect([...(await decodeImage(bytes)).image.data]).toEqual([7, 7, 7, 100]);
    expect(notes.join()).toMatch(/no grey/);
  });

  test('Netpbm samples are clamped to the maxval', async () => {
    const image = { data: Uint16Array.of(5, 2000), width: 2, height: 1, channels: 1, alpha: false };
    expect(await decodeImage(await bytesOf('a.pgm', image, { maxval: 1023 }))).toMatchObject({
      maxval: 1023,
      image: { data: Uint16Array.of(5, 1023) },
    });
  });
});

describe('colour', async () => {
  const { icc } = await sharp(await flat('red').withIccProfile('p3').png().toBuffer()).metadata();

  test.each([
    ['png', 'u8'],
    ['png', 'u16'],
    ['tif', 'u16'],
    ['webp', 'u8'],
    ['jpg', 'u8'],
  ])('%s of %s carries a profile, which changes no sample', async (extension, type) => {
    const name = `a.${extension}`;
    const image = pattern(type, extension === 'jpg' ? 3 : 4);
    const { bytes, notes } = await encodeImage(name, image, { colour: { icc } });
    const file = await decodeImage(bytes);
    expect(file.image).toEqual((await decodeImage(await bytesOf(name, image))).image);
    expect([file.colour.icc, notes]).toEqual([icc, []]);
  });

  test('a profile that is dropped leaves a note', async () => {
    const { notes } = await encodeImage('a.ppm', pattern('u8', 3), { colour: { icc } });
    expect(notes.join()).toMatch(/ICC profile is not kept/);
  });

  test("a PNG's gamma stays in PNG, and leaves a note elsewhere unless it is sRGB's", async () => {
    const withGamma = async (hex) =>
      decodeImage(withChunks(await bytesOf('a.png', pattern('u8', 3)), [['gAMA', Buffer.from(hex, 'hex')]]));
    const [linear, usual] = [await withGamma('000186a0'), await withGamma('0000b18f')];
    const png = await bytesOf('a.png', linear.image, linear);
    expect(inspectPng(png).colourChunks.get('gAMA').toString('hex')).toBe('000186a0');
    expect((await encodeImage('a.tif', linear.image, linear)).notes.join()).toMatch(/gamma/);
    expect((await encodeImage('a.tif', usual.image, usual)).notes).toEqual([]);
  });

  test('CMYK becomes RGB, with a note', async () => {
    const { image, notes } = await decodeImage(await flat('white').toColourspace('cmyk').jpeg().toBuffer());
    expect(image).toMatchObject({ channels: 3, alpha: false });
    expect(Math.min(...image.data)).toBeGreaterThan(250);
    expect(notes).toEqual(['converted CMYK to 8-bit sRGB']);
  });
});

test.each(['png', 'webp', 'tiff'])('the orientation of %s is applied', async (format) => {
  const source = sharp(Uint8Array.of(1, 2, 3, 4, 5, 6), { raw: { width: 3, height: 2, channels: 1 } });
  const options = { lossless: true, compression: 'lzw' };
  const { image } = await decodeImage(
    await source.withMetadata({ orientation: 6 }).toFormat(format, options).toBuffer(),
  );
  expect(image).toMatchObject({ width: 2, height: 3 });
  expect([...image.data].filter((_, i) => i % image.channels === 0)).toEqual([4, 1, 5, 2, 6, 3]);
});

test('of several frames or pages the first is read, with a note', async () => {
  const frames = await Promise.all(['red', 'blue'].map((colour) => flat(colour).png().toBuffer()));
  const joined = () => sharp(frames, { join: { animated: true } });
  for (const bytes of [
    await joined().webp({ lossless: true }).toBuffer(),
    await joined().tiff({ compression: 'lzw' }).toBuffer(),
    withChunks(frames[0], [['acTL', Buffer.from('0000000200000000', 'hex')]]),
  ]) {
    const { image, notes } = await decodeImage(bytes);
    expect([image.height, ...image.data.subarray(0, 3)]).toEqual([8, 255, 0, 0]);
    expect(notes.join()).toMatch(/only the first/);
  }
});

test('a float TIFF is read as floats', async () => {
  const bytes = await flat('white')
    .toColourspace('scrgb')
    .tiff({ compression: 'deflate', predictor: 'float' })
    .toBuffer();
  expect((await decodeImage(bytes)).image.data).toEqual(new Float32Array(8 * 8 * 3).fill(1));
});

describe('.npy', () => {
  const read = (data, shape = [1, data.length], options?) => decodeImage(writeNpy(data, { shape }), options);

  test.each([
    [BigInt64Array.of(0n, 255n), Uint8Array.of(0, 255), /uint8/],
    [Int32Array.of(0, 256), Uint16Array.of(0, 256), /uint16/],
    [Int16Array.of(-1, 5), Float32Array.of(-1, 5), /float32/],
    [Float64Array.of(0.1, Infinity), Float32Array.of(0.1, Infinity), /rounded/],
  ])('%o is converted with a note', async (data, expected, note) => {
    const { image, notes } = await read(data);
    expect(image.data).toEqual(expected);
    expect(notes.join()).toMatch(note);
  });

  test.each([
    [Int32Array.of(2 ** 24 + 1), [1, 1], /16777217, which none of/],
    [BigInt64Array.of(2n ** 60n + 1n), [1, 1], /none of/],
    [Float64Array.of(1e39), [1, 1], /too large for f32/],
    [new Uint8Array(4), [4], /shape is \(4\)/],
    [new Uint8Array(5), [1, 1, 5], /1 to 4 channels/],
    [new Uint8Array(0), [0, 3], /not empty/],
  ])('%o of shape %j is refused', (data, shape, cause) => expect(read(data, shape)).rejects.toThrow(cause));

  test('has alpha only on request', async () => {
    expect((await read(new Uint8Array(4), [1, 1, 4])).image.alpha).toBe(false);
    await expect(read(new Uint8Array(3), [1, 1, 3], { alpha: true })).rejects.toThrow(/2 or 4 channels/);
  });
});

describe.each(['png', 'jpg', 'webp', 'tif', 'ppm', 'pam', 'pfm', 'npy'])('a bad .%s', (extension) => {
  const whole = () => bytesOf(`a.${extension}`, pattern(extension === 'pfm' ? 'f32' : 'u8', 3, 40, 30));

  test('is refused when truncated', async () => {
    const bytes = await whole();
    for (const length of [14, 40, bytes.length >> 1, bytes.length - 20, bytes.length - 5, bytes.length - 1]) {
      await expect(decodeImage(bytes.subarray(0, length)), `${length} bytes`).rejects.toMatchObject({
        code: 'invalid-file',
        message: expect.stringMatching(/^.*truncated.*$/),
      });
    }
  });

  test('is refused over the pixel limit', async () => {
    const bytes = await whole();
    await expect(decodeImage(bytes, { maxPixels: 1199 })).rejects.toThrow(
      /40 × 30 pixels, over the limit of 1199/,
    );
    expect((await decodeImage(bytes, { maxPixels: 1200 })).image.width).toBe(40);
  });
});

test("a small PNG's claim of 10^10 pixels is refused by default", async () => {
  const bytes = Buffer.from(await bytesOf('a.png', pattern('u8', 3)));
  bytes.writeUInt32BE(100_000, 16);
  bytes.writeUInt32BE(100_000, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  await expect(decodeImage(bytes)).rejects.toThrow(/100000 × 100000 pixels, over the limit/);
});

describe('the plan for an output', () => {
  const source = (type, maxval, fields = {}) => ({
    image: { data: ARRAYS[type].of(1), width: 1, height: 1, channels: 1, alpha: false },
    maxval,
    ...fields,
  });

  test.each([
    ['u16', 1023, 'a.pgm', undefined, ['u16', 1023, 1], /^$/],
    ['u16', 1023, 'a.npy', undefined, ['u16', 65535, 1], /^$/],
    ['u16', 1023, 'a.png', undefined, ['u16', 65535, Math.fround(65535 / 1023)], /rescaled/],
    ['u8', 15, 'a.jpg', undefined, ['u8', 255, 17], /rescaled/],
    ['u16', 65535, 'a.jpg', 'u8', ['u8', 255, Math.fround(1 / 257)], /rescaled/],
    ['u16', 65535, 'a.npy', 'u8', ['u8', 255, 1], /clamped/],
    ['u8', 255, 'a.npy', 'u16', ['u16', 65535, 1], /^$/],
    ['u8', 255, 'a.pfm', undefined, ['f32', undefined, 1], /white is 255/],
    ['u8', 1, 'a.pbm', undefined, ['u8', 1, 1], /^$/],
    ['u8', 1, 'a.pgm', undefined, ['u8', 1, 1], /--output-type u8/],
    ['u8', 1, 'a.pgm', 'u8', ['u8', 255, 255], /rescaled/],
    ['f32', undefined, 'a.png', 'u8', ['u8', 255, 1], /not rescaled.*--kernel-x 255/],
  ])('%s with maxval %s to %s as %s', (type, maxval, path, outputType, expected, note) => {
    const plan = planOutput(source(type, maxval), path, outputType);
    expect([plan.type, plan.maxval, plan.image.data[0]]).toEqual(expected);
    expect(plan.notes.join()).toMatch(note);
  });

  test("a wide integer's result is not clamped to the type that its values happened to fit", () => {
    expect(planOutput(source('u8', 255, { isRetyped: true }), 'a.npy').type).toBe('f32');
  });

  test.each([
    ['a.jpg', pattern('u8', 4), /cannot hold alpha; write .png or .webp/],
    ['a.jpg', pattern('u16', 3), /cannot hold u16 samples; give --output-type u8, or write .png/],
    ['a.png', pattern('f32', 3), /f32 samples; give --output-type u8 or u16, or write .tif or .pfm or .npy/],
    ['a.png', { ...pattern('u8', 4), alpha: false }, /give --alpha/],
    ['a.webp', pattern('u8', 3, 16384, 1), /over 16383 pixels; write .png/],
    ['a.pgm', pattern('u8', 3), /3 channels; write .*\.ppm/],
    ['a.pnm', pattern('u8', 2), /alpha; write .*\.pam/],
    ['a.pbm', pattern('u8', 1), /shades of grey; write .*\.pgm/],
    ['a.gif', pattern('u8', 1), /must be one of .png/],
  ])('%s is refused with the fix (%#)', (path, image, message) => {
    expect(() => planOutput({ image, maxval: 255 }, path)).toThrow(message);
  });
});

test.each([false, true])(
  'a band that a TIFF calls plain data is not alpha (BigTIFF: %s)',
  async (bigtiff) => {
    const bytes = await flat({ r: 100, g: 50, b: 25, alpha: 0.5 }, 4)
      .tiff({ compression: 'none', bigtiff })
      .toBuffer();
    expect((await decodeImage(bytes)).image.alpha).toBe(true);
    // The ExtraSamples entry: tag 338, one short.
    const entry = bytes.indexOf(Buffer.from([0x52, 0x01, 3, 0, 1, 0, 0, 0]));
    bytes.writeUInt16LE(0, entry + (bigtiff ? 12 : 8));
    const { image } = await decodeImage(bytes);
    expect([image.alpha, ...image.data.subarray(0, 4)]).toEqual([false, 100, 50, 25, 128]);
  },
);
