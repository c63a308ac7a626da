// Files as NumPy, SciPy, pandas, R, spreadsheets and GIS programs write them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { readNpy, writeNetpbm, writeNpy } from '@trefoil/formats';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { tiffOf, zipOf } from '../../../test-support/archives.js';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { decodeImage, decodeStored } from '../dist/image/read.js';
import { expectRefusal, folder, jsonInProcess, save, trefoilInProcess } from './trefoil.js';

const read = (name) => readFileSync(join(folder, name));
const run = (command) => jsonInProcess(`${command} --backend reference`);
const written = async (command) => {
  await run(`${command} -o out.npy`);
  return [...readNpy(read('out.npy')).data];
};
const bytesOf = ({ buffer }) => Buffer.from(buffer.slice(0));

const dense = writeNpy(Int8Array.of(2, -1, -1, 2), { shape: [2, 2] });
save('dense.npy', dense);
save('system.npz', zipOf({ 'A.npy': dense, 'b.npy': writeNpy(Float64Array.of(0, 3)) }));

test('solves a dense matrix, and takes the arrays of a .npz by name', async () => {
  expect(await written('solve dense.npy')).toEqual([1, 1]);
  const x = await written('solve system.npz --array A --rhs system.npz --column b');
  expect(x).toEqual([expect.closeTo(1, 12), expect.closeTo(2, 12)]);
  expect(await written('reduce system.npz --array A --axis 0')).toEqual([1n, 1n]);
  expect(await written('blur system.npz --array A --sigma 0')).toEqual([2, -1, -1, 2]);
  expect(await jsonInProcess('info system.npz')).toEqual({ format: 'npz', arrays: ['A', 'b'] });
});

test('info and solve read gzip of any format', async () => {
  save('dense.npy.gz', gzipSync(dense));
  save('b.csv.gz', gzipSync('b\n2\n2\n'));
  expect(await jsonInProcess('info dense.npy.gz')).toMatchObject({ format: 'npy', shape: [2, 2] });
  expect(await written('solve dense.npy.gz --rhs b.csv.gz')).toEqual([2, 2]);
});

describe.each(['', ' --chunk-length 2'])('64-bit integers in text%s', (chunking) => {
  const t = 1760000000123456789n;
  const file = save('times.csv', `g,t\na,${t + 2n}\nb,\n\na,${t + 9n}\nb,${t}\nb,${t + 3n}\n`);
  const on = (command) => `${command} ${file} --column t --skip-nan${chunking}`;

  test('are reduced, with the line of an index', async () => {
    expect(await run(on('reduce'))).toMatchObject({ value: String(4n * t + 14n), count: 5, skipped: 1 });
    expect(await run(on('reduce --op argmax'))).toMatchObject({ value: 2, line: 5 });
    expect(await run(on('reduce --op argmin'))).toMatchObject({ value: 3, line: 6 });
    expect((await run(on('reduce --op argmax --by g'))).groups).toEqual([
      { key: 'a', value: 2, line: 5, count: 2 },
      { key: 'b', value: 4, line: 7, count: 3 },
    ]);
  });

  test('are sorted, filtered and counted', async () => {
    expect(await written(on('sort'))).toEqual([t, t + 2n, t + 3n, t + 9n]);
    expect(await written(on('sort --indices'))).toEqual([3, 0, 4, 2]);
    expect(await written(on(`filter --lt ${t + 3n} --indices`))).toEqual([0, 3]);
    expect(await run(on('histogram --bins 3'))).toMatchObject({ counts: [2, 1, 1], outside: 0, skipped: 1 });
    expect(await run(on(`histogram --bins 2 --range ${t + 1n},${t + 8n}`))).toMatchObject({
      counts: [2, 0],
      outside: 2,
      integerEdges: [t + 1n, t + 5n, t + 8n].map(String),
    });
  });
});

test('a table of them is reduced along an axis', async () => {
  const file = save('pairs.csv', 'a,b\n9007199254740993,1\n# late\n2,5\n');
  expect(await written(`reduce ${file} --axis 1`)).toEqual([9007199254740994n, 7n]);
  expect(await run(`reduce ${file} --axis 0 --op argmax`)).toMatchObject({ value: [0, 1], line: [2, 4] });
});

test("an index's line goes to stderr", async () => {
  const { stdout, stderr } = await trefoilInProcess(
    `reduce ${save('gaps.csv', 'v\n4\n\n\n9\n2\n')} --op argmax`,
  );
  expect([stdout, stderr]).toEqual(['1\n', expect.stringMatching(/index 1 is on line 5/)]);
});

test('the extrema of float16 stay float16', async () => {
  save('half.npy', writeNpy(Float32Array.of(0.5, 2, 3, 1), { shape: [2, 2], dtype: 'float16' }));
  expect(await written('reduce half.npy --axis 0 --op max')).toEqual([3, 2]);
  expect(readNpy(read('out.npy')).dtype).toBe('float16');
});

/** The tags of grey samples, one row to a strip. */
const tagsOf = (width, height, bits, kind) => ({ 256: width, 257: height, 258: bits, 278: 1, 339: kind });

describe('TIFF', async () => {
  const [shorts, doubles] = [Int16Array.of(-420, 8848, -3), Float64Array.of(0.1, -1e300, 5)];
  const differences = (words) => words.map((word, i) => (i > 0 ? word - words[i - 1] : word));
  const bigEndian = bytesOf(doubles).swap64();
  const planes = Uint8Array.from(bigEndian, (_, i) => bigEndian[8 * (i % 3) + Math.floor(i / 3)]);
  const [i16, f64] = [tagsOf(3, 1, 16, 2), tagsOf(3, 1, 64, 3)];
  // Long enough for the table of LZW to fill and be cleared.
  const long = Int16Array.from({ length: 9000 }, (_, i) => (i < 50 ? 0 : (i * i) % 701) - 300);
  const packed = await sharp(bytesOf(long), { raw: { width: 18000, height: 1, channels: 1 } })
    .toColourspace('b-w')
    .tiff({ compression: 'lzw', predictor: 'none' })
    .toBuffer();
  const lzw = packed.subarray(8, packed.readUInt32LE(4));
  const ofLzw = { ...i16, 256: long.length, 259: 5 };
  // One frame of one block that is not compressed.
  const zstd = Buffer.concat([Buffer.from('28b52ffd2006310000', 'hex'), bytesOf(shorts)]);
  const tall = Int16Array.from({ length: 400 }, (_, i) => i - 200);
  const colour = { 256: 1, 257: 1, 258: [8, 8, 8], 262: 2, 277: 3, 284: 2, 322: 16, 323: 16 };
  const tiled = tiffOf(
    colour,
    [1, 2, 3].map((sample) => Buffer.alloc(256, sample)),
  );
  // The strips' offsets and lengths become those of tiles.
  tiled.writeUInt16LE(324, tiled.indexOf('11010400', 'hex'));
  tiled.writeUInt16LE(325, tiled.indexOf('17010400', 'hex'));

  test.each([
    ['i16', tiffOf(i16, [bytesOf(shorts)]), shorts],
    ['i16 by LZW', tiffOf(ofLzw, [lzw]), long],
    ['i16 by Zstandard', tiffOf({ ...i16, 259: 50000 }, [zstd]), shorts],
    [
      'i16 by PackBits',
      tiffOf({ ...i16, 259: 32773 }, [Buffer.of(1, 7, 0, 253, 255)]),
      Int16Array.of(7, -1, -1),
    ],
    [
      'big-endian differences',
      tiffOf({ ...i16, 317: 2 }, [bytesOf(differences(shorts)).swap16()], true),
      shorts,
    ],
    [
      'many big-endian strips',
      tiffOf(
        tagsOf(1, 400, 16, 2),
        Array.from(tall, (value) => bytesOf(Int16Array.of(value)).swap16()),
        true,
      ),
      tall,
    ],
    ['big-endian f64', tiffOf(f64, [bigEndian], true), doubles],
    [
      'f64 with the float predictor',
      tiffOf({ ...f64, 259: 8, 317: 3 }, [deflateSync(differences(planes))], true),
      doubles,
    ],
    [
      'f64 with differences',
      tiffOf({ ...f64, 317: 2 }, [bytesOf(differences(new BigUint64Array(doubles.buffer)))]),
      doubles,
    ],
    [
      '12 bits',
      tiffOf(tagsOf(3, 1, 12, 1), [Buffer.from('abc1230010', 'hex')]),
      Uint16Array.of(0xabc, 0x123, 1),
    ],
    [
      'bands one after the other',
      tiffOf({ ...tagsOf(1, 2, [8, 8], [1, 1]), 277: 2, 278: 2, 284: 2 }, [Buffer.of(1, 2), Buffer.of(3, 4)]),
      Uint8Array.of(1, 3, 2, 4),
    ],
    ['tiles of one colour each', tiled, Uint8Array.of(1, 2, 3)],
  ])('reads %s', async (_, bytes, samples) => {
    expect((await decodeStored(bytes, {})).image.data.slice()).toEqual(samples);
  });

  test.each([
    [{ ...f64, 259: 8 }, deflateSync(Buffer.alloc(2 ** 20)), /does not unpack to its size/],
    [ofLzw, lzw.subarray(0, 99), /does not unpack to its size/],
    [ofLzw, Buffer.of(0x80, 0x7f, 0xff), /LZW code is not in its table/],
    [{ ...f64, 256: '\x01\x02' }, bigEndian, /must be one whole number/],
    [f64, bigEndian.subarray(1), /does not unpack to its size/],
    [{ ...f64, 256: 60000, 257: 60000 }, bigEndian, /60000 × 60000 pixels, over the limit/],
    [{ ...f64, 257: 60000 }, bigEndian, /lists 1 of its 60000 blocks/],
    [{ ...f64, 259: 34887 }, bigEndian, /compression, LERC, cannot be read/],
    [{ ...f64, 339: 6 }, bigEndian, /complex 64-bit samples cannot be read/],
  ])('refuses %j', (tags, strip, message) =>
    expect(decodeImage(tiffOf(tags, [strip]))).rejects.toThrow(message),
  );

  test('is reduced in its own type, and blurred to floats', async () => {
    expect((await run(`reduce ${save('f64.tif', tiffOf(f64, [bytesOf(doubles)]))} --op min`)).value).toBe(
      -1e300,
    );
    await run(
      `convolve ${save('low.tif', tiffOf(i16, [bytesOf(Int16Array.of(1, 2, 3))]))} --kernel-x -0.5 -o out.tif`,
    );
    expect((await decodeImage(read('out.tif'))).image.data).toEqual(Float32Array.of(-0.5, -1, -1.5));
  });
});

describe('missing pixels', () => {
  const NONE = 2 ** 32 - 1;
  /** Two rows, of three bands that differ little. */
  const raster = (array, marker) => array.of(marker, 10, 11, 11, 13, 13, 10, 10, 11, marker, 13, 13);
  const marked = (name, array, kind, marker, text = String(marker)) =>
    save(
      name,
      tiffOf({ ...tagsOf(6, 2, 8 * array.BYTES_PER_ELEMENT, kind), 278: 2, 42113: text }, [
        bytesOf(raster(array, marker)),
      ]),
    );
  const files = [
    marked('i16.tif', Int16Array, 2, -32768),
    marked('u8.tif', Uint8Array, 1, 0),
    marked('f32.tif', Float32Array, 3, 2 ** 104 - 2 ** 128, '-3.40282e+38'),
    marked('end.tif', Float64Array, 3, -Number.MAX_VALUE),
  ];
  save('nan.npy', writeNpy(raster(Float32Array, Number.NaN), { shape: [2, 6] }));

  test.each([...files, 'nan.npy'])('of %s are in no region', async (file) => {
    expect(await run(`segment ${file} --threshold 0.5`)).toMatchObject({
      regions: 3,
      forestWeight: 3,
      setAside: 2,
    });
    expect(await written(`segment ${file} --regions 3`)).toEqual([NONE, 0, 1, 1, 2, 2, 0, 0, 1, NONE, 2, 2]);
  });

  test.each(files)('of %s are left out of a reduction and a histogram', async (file) => {
    expect(await run(`reduce ${file} --op argmin`)).toMatchObject({ value: 1, count: 12, skipped: 2 });
    expect(await run(`histogram ${file} --bins 3`)).toMatchObject({ counts: [3, 3, 4], outside: 0 });
  });

  test.each([
    [Float32Array, 3, 'nan'],
    [Float64Array, 3, 'nan'],
    [Uint8Array, 1, '255'],
  ])('fill a strip that is left out %#', async (array, kind, text) => {
    const tags = { ...tagsOf(2, 2, 8 * array.BYTES_PER_ELEMENT, kind), 42113: text };
    const bytes = tiffOf(tags, [Buffer.of(), bytesOf(array.of(3, 5))]);
    await expect(decodeImage(bytes)).rejects.toThrow(/damaged/);
    // The first of the strips' two offsets.
    bytes.writeUInt32LE(0, bytes.indexOf('0800000008000000', 'hex'));
    save('sparse.tif', bytes);
    expect(await run('reduce sparse.tif --op mean')).toMatchObject({ value: 4, skipped: 2 });
  });

  test.each([
    // Index 0 is grey, and index 1 black.
    [{ 258: 2, 262: 3, 320: [9, 0, 0, 0, 9, 0, 200, 0, 9, 0, 0, 0] }, Buffer.of(0b00011000), 200],
    [{ 262: 0 }, Buffer.of(0, 255, 55), 200],
  ])('are found by the stored number, not by its colour %#', async (tags, strip, sum) => {
    save('mapped.tif', tiffOf({ ...tagsOf(3, 1, 8, 1), ...tags, 42113: '0' }, [strip]));
    expect(await written('segment mapped.tif --regions 2')).toEqual([NONE, 0, 1]);
    expect((await run('reduce mapped.tif')).value).toBe(sum);
  });

  test("do not set a picture's range", async () => {
    await run('segment i16.tif --regions 3 -o out.png');
    expect([...(await decodeImage(read('out.png'))).image.data.subarray(0, 6)]).toEqual([
      0, 196, 216, 216, 255, 255,
    ]);
  });

  test('may leave islands, which a corner joins under 8 neighbours', async () => {
    save('islands.npy', writeNpy(Float32Array.of(Number.NaN, 1, 1, Number.NaN), { shape: [2, 2] }));
    await expectRefusal('segment islands.npy --regions 1', /2 islands/);
    expect(await written('segment islands.npy --regions 1 --connectivity 8')).toEqual([NONE, 0, 0, NONE]);
  });
});

test('an image is an array of its samples', async () => {
  const file = save(
    'rgb.ppm',
    writeNetpbm({ data: Uint16Array.of(1, 2, 300, 4, 5, 600), width: 2, height: 1 }),
  );
  expect((await run(`histogram ${file} --bins 2 --range 0,1000`)).counts).toEqual([5, 1]);
  expect(await written(`reduce ${file} --axis 1 --op max`)).toEqual([4, 5, 600]);
});

test.each([
  ['reduce system.npz', /arrays "A", "b"; to choose one, set --array/],
  ['reduce system.npz --array b --max-bytes 100', /over the limit of 100; .*--max-bytes/],
  ['reduce dense.npy --array A', /--array is for a .npz/],
  ['solve system.npz --array b', /shape is \(2\), but a matrix's/],
  [
    `blur ${save('photo.jpg', '\0\0\0\x18ftypheic\0\0\0\0')} --sigma 1 -o out.png`,
    /is a HEIC image.*convert it/,
  ],
  [
    `reduce ${save('a.npy', '%%MatrixMarket matrix array real general\n1 1\n5\n')}`,
    /is a Matrix Market matrix/,
  ],
  [`solve ${save('a.mtx', 'MATLAB 5.0 MAT-file')}`, /is a MATLAB .mat file/],
  [
    `segment ${save('void.npy', writeNpy(Float32Array.of(Number.NaN), { shape: [1, 1] }))}`,
    /every pixel is NaN/,
  ],
])('%s is refused in one line', expectRefusal);

test.skipIf(!hasData).each([
  ['reduce r-table.txt --column wt', { value: 7.5 }],
  ['reduce accounting.csv --column price', { value: 1254 }],
  ['reduce one.npz --op mean', { value: 2 }],
  ['reduce dem-i16.tif --op min', { value: -420 }],
  ['solve csr.npz', { converged: true, iterations: 2 }],
  ['segment nan-raster.npy --regions 3', { regions: 3, setAside: 1 }],
])('%s, on the file as its own program wrote it', async (command, fields) => {
  const [name, file, ...flags] = command.split(' ');
  expect(await jsonInProcess([name, join(dataFolder, 'troubles', file), ...flags])).toMatchObject(fields);
});
