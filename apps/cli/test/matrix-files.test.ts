import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { writeMatrixMarketVector, writeNpy } from '@trefoil/formats';
import { expect, test } from 'vitest';
import { readMatrixFile, readVectorFile } from '../dist/files/matrix-file.js';
import { expectRefusal, folder, json, jsonHere, save } from './trefoil.js';

const BANNER = '%%MatrixMarket matrix coordinate real general\n';
const MATRIX = `${BANNER}3 3 5\n1 1 4\n1 2 -1\n2 1 -1\n1 3 0\n2 2 2.5\n`;
const VECTOR = writeMatrixMarketVector([1, 2, 3]);
const saved = (name, contents) => join(folder, save(name, contents));

test('info describes a matrix that it knows by its content', async () => {
  expect(await jsonHere(`info ${save('matrix.bin', gzipSync(MATRIX))}`)).toEqual({
    format: 'matrix-market',
    shape: [3, 3],
    dtype: 'float64',
    nonzeros: 4,
    sum: 4.5,
    symmetric: true,
    diagonalRange: [0, 4],
    longestRow: 3,
    storedEntries: 5,
    entriesInFile: 5,
    layout: 'coordinate',
    field: 'real',
    symmetry: 'general',
  });
});

test('info reads a matrix or a table from standard input', () => {
  expect(json('info -', { input: MATRIX.replace('1 3 0', '1 3 1') })).toMatchObject({
    sum: 5.5,
    symmetric: false,
  });
  expect(json('info -', { input: '1.5\n'.repeat(40000) })).toMatchObject({ format: 'text', shape: [40000] });
});

test('info names the file, the line and the flag', async () => {
  save('tall.mtx', `${BANNER}100 1 0\n`);
  await expectRefusal(
    'info tall.mtx --max-empty-rows 99',
    /tall.mtx: line 2: .* limit of 99; .* set --max-empty-rows/,
  );
});

test('readMatrixFile gives CSR, or an error that names the file', async () => {
  expect((await readMatrixFile(saved('a.mtx', MATRIX))).rowOffsets).toEqual(Uint32Array.of(0, 3, 5, 5));
  await expect(readMatrixFile(join(folder, 'none.mtx'))).rejects.toThrow('none.mtx: there is no such file');
  await expect(readMatrixFile(folder)).rejects.toThrow('it is a folder');
  await expect(readMatrixFile(saved('cut.gz', gzipSync(MATRIX).subarray(0, -9)))).rejects.toThrow(
    'cut.gz: the gzip',
  );
});

test.each([
  ['b.mtx', VECTOR, {}],
  ['b.mtx.gz', gzipSync(VECTOR), {}],
  ['b.npy', writeNpy(Int16Array.of(1, 2, 3), { shape: [3, 1] }), {}],
  ['b.txt', '1\n2\n3\n', {}],
  ['b.csv', 'a,b\n7,1\n8,2\n9,3\n', { column: 'b' }],
])('readVectorFile reads %s', async (name, contents, flags) => {
  expect(await readVectorFile(saved(name, contents), flags)).toEqual(Float64Array.of(1, 2, 3));
});

test.each([
  ['square.mtx', MATRIX, {}, 'line 2: the size is 3 × 3'],
  ['square.npy', writeNpy(new Float32Array(4), { shape: [2, 2] }), {}, 'the shape is (2, 2)'],
  ['bare.mtx', '3 1\n1\n2\n3\n', {}, 'line 1: "3 1" is not a Matrix Market banner'],
  ['whole.mtx', VECTOR, { column: '1' }, '--column is for tables'],
])('readVectorFile refuses %s', async (name, contents, flags, message) => {
  await expect(readVectorFile(saved(name, contents), flags)).rejects.toThrow(`${name}: ${message}`);
});
