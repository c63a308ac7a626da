import { expect, test } from 'vitest';
import { zipOf } from '../../../test-support/archives.js';
import { openNpz, readSparseNpz, writeNpy } from '../dist/index.js';
import { failure, rejection } from './errors.js';

const [a, b] = [writeNpy(Int16Array.of(1, -2)), writeNpy(BigInt64Array.of(2n ** 62n + 1n))];
const readOnly = async (bytes, options?) => (await openNpz(bytes, options)).array().read();

test('gives the only array, or one by its name', async () => {
  expect((await readOnly(zipOf({ 'arr_0.npy': a }))).data).toEqual(Int16Array.of(1, -2));
  const npz = await openNpz(zipOf({ 'a.npy': a, 'b.npy': b }));
  expect((await npz.array('b').read()).data).toEqual(BigInt64Array.of(2n ** 62n + 1n));
  expect(failure(() => npz.array())).toMatch(/^ambiguous-file: .*"a", "b"/);
  expect(failure(() => npz.array('c'))).toMatch(/no array "c", only "a", "b"/);
});

const whole = zipOf({ 'a.npy': a });
const withWrongSum = Buffer.from(whole);
withWrongSum[14] ^= 1;
withWrongSum[whole.indexOf('PK\x01\x02') + 16] ^= 1;
const padded = Buffer.concat([a, Buffer.alloc(2 ** 20)]);

test.each([
  ['is cut', whole.subarray(0, -30), /truncated/],
  ['has a wrong checksum', withWrongSum, /damaged/],
  ['holds no array', zipOf({ 'a.csv': a }), /zip archive of "a.csv"/],
  ['claims too much', zipOf({ 'a.npy': a }, 2 ** 31 + 1), /^limit-exceeded: .*2147483649 bytes/],
  ['unpacks to more than it claims', zipOf({ 'a.npy': padded }, a.length), /damaged/],
  ['holds more than its array', zipOf({ 'a.npy': padded }), /1048576 trailing bytes/],
])('refuses an archive that %s', async (_, bytes, message) => {
  expect(await rejection(readOnly(bytes))).toMatch(message);
});

/** Of the matrix [[1, 0, 2, 0], [0, 0, 3, 4]], unless `arrays` has a shape. */
async function sparse(format, arrays, dataShape?, options?) {
  const name = Buffer.from(writeNpy(Buffer.from(format)));
  name.write('|S3', name.indexOf('|u1'));
  const files = Object.entries({ shape: [2, 4], ...arrays }).map(([key, values]) => [
    `${key}.npy`,
    writeNpy(Int32Array.from(values), { shape: key === 'data' ? dataShape : undefined }),
  ]);
  return readSparseNpz(await openNpz(zipOf({ 'format.npy': name, ...Object.fromEntries(files) })), options);
}

const CSR = { indptr: [0, 2, 4], indices: [2, 0, 2, 3], data: [2, 1, 3, 4] };

test.each([
  ['csr', CSR],
  ['csc', { indptr: [0, 1, 1, 3, 4], indices: [0, 0, 1, 1], data: [1, 2, 3, 4] }],
  ['coo', { row: [1, 0, 0, 1, 1], col: [3, 0, 2, 2, 3], data: [1, 1, 2, 3, 3] }],
  ['coo', { coords: [0, 0, 1, 1, 0, 2, 2, 3], data: [1, 2, 3, 4] }],
  ['dia', { offsets: [0, 1, 2], data: [1, 0, 9, 9, 9, 0, 3, 9, 9, 9, 2, 4] }, [3, 4]],
  ['bsr', { indptr: [0, 2], indices: [1, 0], data: [2, 0, 3, 4, 1, 0, 0, 0] }, [2, 2, 2]],
])("reads SciPy's %s", async (format, arrays, dataShape = undefined) => {
  const { rowOffsets, columns, values, ...rest } = await sparse(format, arrays, dataShape);
  const dense = new Array(8).fill(0);
  for (const [k, value] of values.entries()) dense[(k < rowOffsets[1] ? 0 : 4) + columns[k]] = value;
  expect([rest, dense]).toEqual([{ rowCount: 2, columnCount: 4, layout: format }, [1, 0, 2, 0, 0, 0, 3, 4]]);
});

test.each([
  ['lil', {}, {}, /its format is "lil"/],
  ['csr', { indptr: [0, 5, 4] }, {}, /indptr does not ascend/],
  ['csr', { indices: [0, 1, 2, 4] }, {}, /^invalid-file: .* is 4, but must be/],
  ['csr', { indices: [0] }, {}, /indices has 1 elements, where 4/],
  ['coo', {}, {}, /no array row/],
  ['dia', {}, {}, /data has the shape \(4,\)/],
  ['csr', { shape: [2 ** 30, 4] }, {}, /^limit-exceeded: .*rows empty/],
  ['csr', {}, { maxEntries: 3 }, /^limit-exceeded: .*4 entries/],
])('refuses a %s with %j', async (format, changes, options, message) => {
  expect(await rejection(sparse(format, { ...CSR, ...changes }, undefined, options))).toMatch(message);
});
