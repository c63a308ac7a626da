import { layoutOf } from '@trefoil/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isNetpbm, readNetpbm, type WriteNetpbmOptions, writeNetpbm } from '../dist/index.js';
import { failure } from './errors.js';

const bytesOf = (text: string): Uint8Array => Buffer.from(text, 'latin1');
const textOf = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
const PAM = 'P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n';

describe('each format, byte for byte', () => {
  const files: [string, number[], object][] = [
    ['P1\n2 2\n1 0\n0 0\n', [0, 1, 1, 1], { format: 'pbm', maxval: 1 }],
    ['P2\n2 1\n1023\n7 1023\n', [7, 1023], { format: 'pgm', maxval: 1023 }],
    ['P3\n1 1\n15\n1 2 15\n', [1, 2, 15], { format: 'ppm', channels: 3, maxval: 15 }],
    ['P4\n3 2\n\xa0\x40', [0, 1, 0, 1, 0, 1], { format: 'pbm', width: 3, height: 2 }],
    ['P5\n3 1\n255\n\n #', [10, 32, 35], { format: 'pgm', maxval: 255 }],
    ['P6\n1 1\n65535\n\x01\x02\x00\x03\xff\xff', [258, 3, 65535], { format: 'ppm' }],
    [`${PAM}\x05\x06`, [5, 6], { format: 'pam', channels: 2, alpha: true }],
    ['Pf\n1 2\n-1.0\n\x00\x00\x80\x3f\x00\x00\x00\xc0', [-2, 1], { format: 'pfm', scale: -1 }],
  ];

  test.each(files)('%j is read and written', (text, samples, fields) => {
    expect(isNetpbm(bytesOf(text))).toBe(true);
    const image = readNetpbm(bytesOf(text));
    expect([...image.data]).toEqual(samples);
    expect(image).toMatchObject({ ...fields, notes: [] });
    expect(textOf(writeNetpbm(image, { format: image.format, plain: image.plain }))).toBe(text);
  });

  test.each(files)('%j is refused when cut anywhere', (text) => {
    // A plain file that is cut within its last sample is still well formed.
    const end = /^P[123]/.test(text) ? text.lastIndexOf(' ') + 2 : text.length;
    for (let length = 2; length < end; length++) {
      expect(failure(() => readNetpbm(bytesOf(text.slice(0, length))))).toMatch(/^invalid-file: .*truncated/);
    }
  });
});

test.each<[string, string, number[]]>([
  ['comments', 'P2#a\n# b 9\n2#c\n1 # d\n9\n1 # e\n2\n# f', [1, 2]],
  ['a BOM, CRLF and tabs', '\xef\xbb\xbfP2\r\n2\t1\r\n9\r\n01\t2\r\n\r\n', [1, 2]],
  ['CR', 'P2\r# a\r2 1\r9\r1 2\r', [1, 2]],
  ['bits without spaces', 'P1 3 1 101', [0, 1, 0]],
  ['CRLF before bytes', 'P5\r\n2 1\r\n255\r\n\n\x02', [10, 2]],
  ['CRLF after a header of one line', 'P5 2 1 255\r\n\x01\x02', [1, 2]],
  ['CR before a sample of 10', 'P5\r2 1\r255\r\n\x02', [10, 2]],
  ['a comment after maxval', 'P5 2 1 255# a\n\x01\x02', [1, 2]],
  ['a line break after bytes', 'P5 2 1 255\n\x01\x02\n', [1, 2]],
  [
    'PAM with comments and CRLF',
    `${PAM.replace('DEPTH', '# a\nDEPTH').replaceAll('\n', '\r\n')}\x01\x02`,
    [1, 2],
  ],
  ['big-endian PFM, whose scale is not applied', 'Pf\n1 1\n2.5\n\x3f\x80\x00\x00', [1]],
])('reads %s', (_, text, samples) => {
  expect([...readNetpbm(bytesOf(text)).data]).toEqual(samples);
});

test.each([
  ['P5 1 1 255\n\x07P5 1 1 255\n\x08', /several images/],
  ['P2 1 1 255 7\nP2 1 1 255 8\n', /several images/],
  ['P2 1 1 255 7', /7, so it may have been cut short/],
])('%j leaves a note', (text, note) => {
  const { data, notes } = readNetpbm(bytesOf(text));
  expect([...data]).toEqual([7]);
  expect(notes.join()).toMatch(note);
});

test.each([
  ['P8 1 1', /^invalid-file: the file is not Netpbm/],
  ['P2\n0 1\n9\n', /^invalid-file: line 2: the width is "0"/],
  ['P2\n1 1\n65536\n1\n', /^invalid-file: line 3: maxval is "65536".* 65535/],
  ['P2\r\n2 1\r\n9\r\n1\r\n10\r\n', /^invalid-file: line 5: the sample "10".*maxval, 9/],
  ['P2\n2 1\n9\n1.5 2\n', /^invalid-file: line 4: the sample "1.5"/],
  ['P2\n1 1\n9\n-1\n', /^invalid-file: line 4: the sample "-1"/],
  ['P1\n1 1\n2\n', /^invalid-file: line 3: the sample "2"/],
  ['P2\n1 1\n9\n1 2\n', /^invalid-file: line 4: .*"2" follows/],
  ['P5 2 1 1023\n\x00\x00\x04\x00', /^invalid-file: the sample at x 1, y 0 is 1024, above the maxval/],
  ['P5 2 1 255 \n\x01\n', /^invalid-file: .*take 2 bytes, but 3 follow/],
  ['P5\r\n2 1\r\n255\r\n\x01', /truncated/],
  ['P5\r\n2 1\r\n255\r\n\r\n\x01', /binary mode/],
  ['Pf\n1 1\n0\n\0\0\0\0', /^invalid-file: line 3: the scale is "0"/],
  [PAM.replace('DEPTH 2', 'DEPTH 5'), /^invalid-file: line 4: DEPTH is "5"/],
  [PAM.replace('DEPTH 2', 'DEPTH 3'), /must be 2 or 4/],
  [PAM.replace('MAXVAL 255\n', ''), /without MAXVAL/],
  [PAM.replace('HEIGHT', 'WIDTH'), /line 3: "WIDTH" is out of place/],
  ['P6 99999 99999 255\n', /^limit-exceeded: .*99999 × 99999 pixels, over the limit of 268435456/],
  ['P3 16384 16384 65535\n1\n', /truncated.*only 1 follow/],
])('refuses %j', (text, message) => {
  expect(failure(() => readNetpbm(bytesOf(text)))).toMatch(message);
});

test('the pixel limit is inclusive', () => {
  const bytes = bytesOf('P2 2 1 9 1 2');
  expect(readNetpbm(bytes, { maxPixels: 2 }).width).toBe(2);
  expect(failure(() => readNetpbm(bytes, { maxPixels: 1 }))).toMatch(/^limit-exceeded: .*set maxPixels/);
});

test('any image comes back as it was written', () => {
  const side = fc.integer({ min: 1, max: 20 });
  const shape = fc.record({
    width: side,
    height: side,
    channels: fc.integer({ min: 1, max: 4 }),
    maxval: fc.constantFrom(1, 15, 255, 256, 65535, undefined),
    variant: fc.boolean(),
    seeds: fc.array(fc.nat(), { minLength: 1 }),
  });
  fc.assert(
    fc.property(shape, ({ width, height, channels, maxval, variant, seeds }) => {
      const isOdd = channels % 2 === 1;
      fc.pre(maxval !== undefined || isOdd);
      const array = maxval === undefined ? Float32Array : maxval > 255 ? Uint16Array : Uint8Array;
      const data = array.from({ length: width * height * channels }, (_, i) => {
        const seed = seeds[i % seeds.length] + i;
        return maxval === undefined ? -seed / 7 : seed % (maxval + 1);
      });
      const image = { data, width, height, channels, alpha: variant && !isOdd };
      const format = maxval === 1 && channels === 1 ? 'pbm' : undefined;
      const plain = variant && isOdd && maxval !== undefined;
      const back = readNetpbm(writeNetpbm(image, { format, maxval, plain }));
      expect(layoutOf(back)).toEqual(layoutOf(image));
      expect([back.maxval, back.data]).toEqual([maxval, data]);
    }),
    { numRuns: 200 },
  );
});

test.each<[WriteNetpbmOptions, RegExp]>([
  [{ maxval: 15 }, /^lossy-conversion: the sample at x 1, y 0 is 16/],
  [{ format: 'pbm' }, /^lossy-conversion: .*maxval, 1;/],
  [{ format: 'ppm' }, /^invalid-argument: channels is 1, but must be 3/],
  [{ format: 'pfm' }, /^invalid-argument: data .* f32/],
  [{ format: 'pam', plain: true }, /^invalid-argument: plain/],
])('does not write with %j', (options, message) => {
  expect(failure(() => writeNetpbm({ data: Uint8Array.of(0, 16), width: 2, height: 1 }, options))).toMatch(
    message,
  );
});

test.each([2.5, -2.5, -3, 1e-7, 1e21])("a PFM's scale of %d is written again", (scale) => {
  const image = readNetpbm(Buffer.from(`Pf\n1 1\n${scale}\n\x3f\x80\x80\x3f`, 'latin1'));
  expect(readNetpbm(writeNetpbm(image))).toEqual({ ...image, scale: -Math.abs(scale) });
  expect(readNetpbm(writeNetpbm(image, { scale: 4 })).scale).toBe(-4);
});
