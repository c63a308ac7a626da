import { join } from 'node:path';
import { writeNpy } from '@trefoil/formats';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { expectRefusal, jsonHere, save, trefoil, trefoilHere, withFault } from './trefoil.js';

save(
  'prices.csv',
  '\ufeffPrices in March;\r\n\r\nitem;price;stock\r\ntea;1,5;3\r\n"rye; dark";2,25;\r\nsalt;0,75;8\r\n',
);
save('grid.npy', writeNpy(Float32Array.of(1, 2, 9, 4, Number.NaN, 6), { shape: [2, 3] }));
save('long.npy', writeNpy(BigInt64Array.of(2n ** 62n + 1n, 2n ** 62n, 2n ** 62n, -7n)));
save('empty.npy', writeNpy(new Float32Array()));
save('cut.npy', writeNpy(new Float32Array(10)).subarray(0, -3));

test.each([
  ['prices.csv --op sum --column price', { value: 4.5, count: 3 }],
  ['prices.csv --op=variance --ddof=1 --column=2', { value: 0.5625 }],
  ['prices.csv --op mean --column stock --skip-nan', { value: 5.5, skipped: 1 }],
  ['grid.npy --op max --backend wasm', { backend: 'wasm', value: 'NaN', count: 6 }],
  ['grid.npy --op argmax --skip-nan', { value: 2 }],
  ['long.npy --op sum', { value: String(3n * 2n ** 62n - 6n), count: 4 }],
  ['empty.npy --op sum', { value: 0, count: 0 }],
])('reduce %s', async (args, fields) => {
  expect(await jsonHere(`reduce ${args}`)).toMatchObject(fields);
});

test('reads standard input, and prints the value alone', () => {
  expect(trefoil('reduce - --exact', { input: '1e100\n1\n-1e100\n' })).toMatchObject({
    status: 0,
    stdout: '1\n',
  });
});

describe.skipIf(!hasWebgpu)('--backend all', () => {
  test('sets the three side by side', async () => {
    expect(await jsonHere('reduce prices.csv --column price --backend all')).toMatchObject({
      value: 4.5,
      agree: true,
      results: ['reference', 'wasm', 'webgpu'].map((backend) => ({ backend, value: 4.5, count: 3 })),
    });
  });

  test('names a backend that is wrong', () => {
    const nodeFlags = withFault('/wasm/operations.js', (source) =>
      source.replace('let sum = 0n', 'let sum = 1n'),
    );
    const { status, stdout } = trefoil('reduce long.npy --backend all', { nodeFlags });
    expect(status).toBe(1);
    expect(stdout).toMatch(/reference .* right\nwasm .* WRONG.*\nwebgpu .* right\n/);
  });
});

test.each([
  ['reduce missing.csv', /missing\.csv: there is no such file/],
  ['reduce .', /folder/],
  ['reduce prices.csv', /price.*stock.*--column|--column.*price.*stock/],
  ['reduce prices.csv --column stock', /prices\.csv: .*line 5.*--skip-nan/],
  ['reduce prices.csv --column cost', /"cost"/],
  ['reduce grid.npy --column a', /--column is for text/],
  ['reduce grid.npy --op mode', /mode/],
  ['reduce grid.npy --op mean --ddof 1', /--ddof is for/],
  ['reduce empty.npy --op min', /empty/],
  ['info cut.npy', /cut\.npy: /],
])('%s is refused in one line', expectRefusal);

test('info gives shape and type', async () => {
  expect(await jsonHere('info grid.npy')).toMatchObject({ shape: [2, 3], dtype: 'float32' });
  expect(await jsonHere('info prices.csv')).toMatchObject({
    shape: [3, 3],
    columns: ['item', 'price', 'stock'],
  });
});

test("a file's text cannot steer the terminal", async () => {
  const { stderr } = await trefoilHere(['reduce', save('escape.csv', 'a\u009b2J,b\n1,2\n')]);
  expect(stderr).toMatch(/2J/);
  expect(stderr).not.toContain('\u009b');
});

test.skipIf(!hasData).each([
  ['u4', '10737418239'],
  ['i8-small', '15'],
  ['i8-large', '-9214364837600034810'],
  ['bool', '3'],
  ['f4-fortran-order', 66],
])("sums NumPy's own %s.npy", async (name, value) => {
  expect((await jsonHere(['reduce', join(dataFolder, 'npy', `${name}.npy`)])).value).toBe(value);
});
