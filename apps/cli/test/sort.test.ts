import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readNpy, writeNpy } from '@trefoil/formats';
import { expect, test } from 'vitest';
import { expectRefusal, folder, jsonHere, save, trefoilHere } from './trefoil.js';

const read = (name) => readFileSync(join(folder, name));
const prices = save('prices.csv', 'item,price\r\ntea,2.5\r\nsalt,\r\nrice,-1\r\noil,2.5\r\n');

test('sorts a column, and an index counts the cells that are skipped', async () => {
  expect((await trefoilHere(`sort ${prices} --skip-nan`)).stdout).toBe('3 sorted: -1, 2.5, 2.5\n');
  expect(await jsonHere(`sort ${prices} --skip-nan --descending --indices -o order.txt`)).toMatchObject({
    first: [0, 3, 2],
    count: 4,
    skipped: 1,
  });
  expect(String(read('order.txt'))).toBe('0\n3\n2\n');
});

test('keeps 64-bit integers whole, across chunks and on every backend', async () => {
  const times = BigInt64Array.of(2n ** 62n + 1n, -3n, 2n ** 62n, 0n, 5n);
  save('times.npy', writeNpy(times));
  expect(await jsonHere('sort times.npy --chunk-length 2 --backend all -o sorted.npy')).toMatchObject({
    agree: true,
  });
  expect(readNpy(read('sorted.npy')).data).toEqual(times.toSorted());
  await jsonHere('sort times.npy --descending -o sorted.txt');
  expect(String(read('sorted.txt'))).toMatch(/^4611686018427387905\n4611686018427387904\n5\n/);
});

test('indices are in C order, however the array is stored', async () => {
  save('grid.npy', writeNpy(Int16Array.of(5, 3, 4, 0, 2, 1), { shape: [2, 3], fortranOrder: true }));
  expect((await trefoilHere('sort grid.npy --indices')).stdout).toBe('6 sorted: 3, 5, 4, 1, 2, 0\n');
});

test('reduce gives a median', async () => {
  expect(await jsonHere(`reduce ${prices} --op median --skip-nan`)).toMatchObject({
    value: 2.5,
    count: 4,
    skipped: 1,
  });
  save('nan.npy', writeNpy(Float32Array.of(Number.NaN)));
  expect(await jsonHere('reduce nan.npy --op median --skip-nan')).toMatchObject({ value: 'NaN', skipped: 1 });
  save('four.npy', writeNpy(Float32Array.of(4, 1, 2, 9)));
  expect(await jsonHere('reduce four.npy --op median --backend all')).toMatchObject({
    value: 3,
    agree: true,
  });
});

test.each([
  [`sort ${prices}`, /line 3.*--skip-nan/],
  [`sort ${prices} --skip-nan -o sorted.png`, /extension/],
  [`reduce ${prices} --op median --exact`, /--exact is for/],
  [`reduce ${save('none.npy', writeNpy(new Float32Array()))} --op median`, /empty/],
])('refuses %s', expectRefusal);
