import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { identifyFile, readMatrixMarket, readNetpbm, readNpy, readTable } from '../dist/index.js';
import { failure, rejection } from './errors.js';

const bytesOf = (text) => Buffer.from(text, 'latin1');

test.each([
  ['\0\0\0\x18ftypheic\0\0\0\0mif1heic', /a HEIC image, not .*; convert it to PNG or JPEG/],
  ['\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf', /an AVIF image, not .*; convert it to PNG or JPEG/],
  [`PK\x03\x04${'\0'.repeat(26)}[Content_Types].xml`, /\.xlsx.*as CSV/],
  ['\x89HDF\r\n\x1a\n', /HDF5/],
  ['PAR1\x15\x04', /Parquet/],
  [`PK\x03\x04${'\0'.repeat(26)}model/data.pkl`, /PyTorch/],
  ['r\x02\x01\0\x02\0', /Stata/],
  ['ncols 2\nnrows 1\nxllcorner 0\n', /Esri ASCII grid/],
  ['version https://git-lfs.github.com/spec/v1\nsize 12\n', /Git LFS pointer/],
  ['<table border="1">\n', /HTML table/],
  ['Title   key\n   5   1   1   3\nRUA     3    3    7    0\n(40I2)  (40I2)\n', /Harwell-Boeing/],
  ['<!DOCTYPE html>\n<title>404</title>', /a web page/],
  ['[\n  {"a": 1}]', /JSON/],
  ['1\0,\x002\0\n\x003\0,\x004\0\n\0', /UTF-16 with no byte order mark/],
])('every reader names %j', async (text, name) => {
  const bytes = bytesOf(text);
  for (const read of [readTable, readNpy, readNetpbm]) expect(failure(() => read(bytes))).toMatch(name);
  for (const own of [bytes, gzipSync(bytes)]) expect(await rejection(readMatrixMarket(own))).toMatch(name);
});

test.each([
  'PAR1,PAR2\n1,2',
  'BMI,age\n20,30',
  'P1\n5\n6\n',
  'P1 5 6\nP2 7 8',
  'PK,v\n1,2',
  '[mm],v\n1,2',
  '[0,1),5\n[1,2),6',
])('the table %j is no other format', (text) => expect(identifyFile(bytesOf(text))).toBeUndefined());

test('no message quotes bytes that are no text', () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 40 }), async (random) => {
      const after = (start) => Buffer.concat([bytesOf(`${start}\x01`), random]);
      const messages = [
        failure(() => readTable(after('a,b\n'))),
        failure(() => readNetpbm(after('P2\n'))),
        failure(() => readNpy(Buffer.concat([after('\x93NUMPY\x01\0\x20\0')], 60))),
        await rejection(readMatrixMarket(after(''))),
        await rejection(readMatrixMarket(after('%%MatrixMarket matrix array real general\n1 1\n'))),
      ];
      expect(messages.join()).not.toMatch(/\\u00|[\p{Cc}\ufffd]/u);
    }),
    { numRuns: 30 },
  ));
