import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readNpy, writeNpy } from '@trefoil/formats';
import { expect, test } from 'vitest';
import { expectRefusal, folder, jsonHere, save, trefoilHere } from './trefoil.js';

const read = (name) => readFileSync(join(folder, name));
const sales = save(
  'sales.csv',
  '\ufeffitem;year;price\r\ntea;2024;2,5\r\n=1+1;9;7\r\ntea;9;\r\n"a;b";2024;-1\r\ntea;2024;4\r\n',
);
const cube = save(
  'cube.npy',
  writeNpy(
    new Int16Array(12).map((_, i) => (i * 5) % 12),
    { shape: [2, 3, 2], fortranOrder: true },
  ),
);

test('reduces along an axis as NumPy does, and keeps the shape', async () => {
  expect(await jsonHere(`reduce ${cube} --axis 1 --backend all`)).toMatchObject({
    shape: [2, 2],
    value: ['18', '9', '12', '27'],
    agree: true,
  });
  await jsonHere(`reduce ${cube} --axis -2 --op median -o medians.npy`);
  expect(readNpy(read('medians.npy'))).toMatchObject({ shape: [2, 2], data: Float64Array.of(8, 3, 4, 9) });
  await jsonHere(`reduce ${cube} --axis 0 --op argmax -o places.csv`);
  expect(String(read('places.csv'))).toBe('1,1\n0,1\n0,1\n');
});

test('a table of numbers is a matrix', async () => {
  save('grid.txt', '1.5 2 nan\n3 4 8\n');
  expect((await trefoilHere('reduce grid.txt --axis 0 --op mean --skip-nan')).stdout).toBe(
    'shape (3): 2.25, 3, 8\n',
  );
});

test.each([
  ['sum', [7, -1, 6.5]],
  ['median', [7, -1, 3.25]],
  ['argmax', [1, 3, 4]],
])('gives the %s of each group', async (op, values) => {
  const { groups } = await jsonHere(`reduce ${sales} --by item --column price --op ${op} --skip-nan`);
  expect(groups).toMatchObject(
    ['=1+1', 'a;b', 'tea'].map((key, i) => ({ key, value: values[i], count: [1, 1, 3][i] })),
  );
});

test('numbers as keys are in their order, and are not taken for the values', async () => {
  expect((await trefoilHere(`reduce ${sales} --by year --skip-nan`)).stdout).toBe(
    'year  sum  count\n9     7    2\n2024  5.5  3\n2 groups\n',
  );
});

const gaps = save('gaps.csv', 'k,v\n1,1\n,2\n-1,3\n1,NA\n7,NA\n');

test('a key column keeps its name, an empty key is no zero, and skipped cells are counted', async () => {
  expect((await trefoilHere(`reduce ${gaps} --by 1 --skip-nan`)).stdout).toMatch(
    /^k +sum +count\n +2 +1\n-1 +3/,
  );
  expect(await jsonHere(`reduce ${gaps} --by k --skip-nan`)).toMatchObject({ skipped: 2 });
  expect(await jsonHere(`reduce ${gaps} --axis 0 --skip-nan`)).toMatchObject({ skipped: 3 });
});

test('a group that has no number is named', async () => {
  expect(await trefoilHere(`reduce ${gaps} --by k --op argmax --skip-nan`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('leaves nothing of the group "7"'),
  });
});

test('a key is written as text, and a number as a number', async () => {
  await jsonHere(`reduce ${sales} --by item --column price --skip-nan -o groups.csv`);
  expect(String(read('groups.csv'))).toBe(`item,sum,count\n"'=1+1",7,1\na;b,-1,1\ntea,6.5,3\n`);
});

test('64-bit integers keep every digit', async () => {
  save('times.npy', writeNpy(BigInt64Array.of(2n ** 62n + 1n, 2n ** 62n + 3n, -5n)));
  expect(await jsonHere('reduce times.npy --op max --chunk-length 2')).toMatchObject({
    value: '4611686018427387907',
  });
  expect(await jsonHere('reduce times.npy --op min')).toMatchObject({ value: -5 });
  expect(await jsonHere('filter times.npy --gt 4611686018427387905 --backend all -o late.npy')).toMatchObject(
    { agree: true },
  );
  expect(readNpy(read('late.npy')).data).toEqual(BigInt64Array.of(2n ** 62n + 3n));
  expect((await trefoilHere('filter times.npy --gt -4.5')).stdout).toBe(
    '2 of 3 kept: 4611686018427387905, 4611686018427387907\n',
  );
});

test.each([
  [`reduce ${cube} --axis 3`, /--axis is 3.*from -3 to 2/],
  [`reduce ${cube} --by item`, /--by is for a table/],
  [`reduce ${cube} --axis 0 --exact`, /--exact is for a whole array/],
  [`reduce ${cube} -o sum.npy`, /-o is for --axis or --by/],
  [`reduce ${sales} --axis 0`, /--axis needs numbers in every column/],
  [`reduce ${sales} --by shop`, /no column "shop"/],
  [`reduce ${sales} --by item --column price`, /line 4.*missing value/],
])('%s is refused', expectRefusal);
