import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readNpy, writeNpy } from '@trefoil/formats';
import { expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { drawBars } from '../dist/show/bars.js';
import { expectRefusal, folder, json, save, trefoil } from './trefoil.js';

const read = (name) => readFileSync(join(folder, name));
const prices = save('prices.csv', '\ufeffname;price\r\na;1,5\r\nb;\r\nc;-2\r\nd;4\r\ne;2,5\r\n');
const wide = save('wide.npy', writeNpy(BigInt64Array.of(5n, -6n, 2n ** 60n, 0n)));
const grid = save('grid.npy', writeNpy(Float32Array.of(0.1, 2, 3, 4, 5, 6), { shape: [2, 3] }));
const maskOf = (...shape) =>
  save(`${shape.join('x')}.npy`, writeNpy(Uint8Array.of(0, 1, 0, 0, 0, 1), { shape }));
const backend = hasWebgpu ? 'all' : 'wasm';

test('filter keeps a column of a spreadsheet, without its empty cell', () => {
  expect(json(`filter ${prices} --ne 4 --skip-nan -o kept.csv --backend ${backend}`)).toMatchObject({
    count: 3,
    total: 5,
  });
  expect(String(read('kept.csv'))).toBe('1.5\n-2\n2.5\n');
});

test("filter keeps a .npy's type, and gives indices under a mask", () => {
  json(`filter ${wide} --gt -0.5 --lt inf -o kept.npy`);
  expect(readNpy(read('kept.npy')).data).toEqual(BigInt64Array.of(5n, 2n ** 60n, 0n));
  expect(trefoil(`filter ${wide} --mask ${wide} --ge 0 --indices`).stdout).toBe('2 of 4 kept, at: 0, 2\n');
});

test("filter takes a mask of the values' shape, or a flat one", () => {
  for (const mask of [maskOf(2, 3), maskOf(6, 1)])
    expect(trefoil(`filter ${grid} --mask ${mask}`).stdout).toBe('2 of 6 kept: 2, 6\n');
});

test('filter says when no float32 can equal the threshold', () => {
  expect(trefoil(`filter ${grid} --eq 0.1 --ne 2`)).toMatchObject({
    stdout: '0 of 6 kept\n',
    stderr: 'trefoil: --eq: no float32 equals 0.1; the nearest is 0.10000000149011612\n',
  });
});

test('histogram counts, and draws', () => {
  expect(json(`histogram ${prices} --skip-nan --bins 2 --range -2,3 --backend ${backend}`)).toMatchObject({
    counts: [1, 2],
    outside: 1,
    skipped: 1,
    edges: [-2, 0.5, 3],
  });
  expect(trefoil(`histogram ${prices} --skip-nan --bins 3`).stdout).toMatch(
    /^\[-2, {2}0\) 1 █{33}.*\n.*\n\[ 2, {2}4\] 2 █{68}\n4 in the bins, 0 outside, 1 skipped\n$/,
  );
});

test('a bar shows the smallest count, and labels tell narrow bins apart', () => {
  const edges = Float64Array.of(1000.1, 1000.2 + 1e-12, 1000.3, 1000.4);
  expect(drawBars({ counts: Uint32Array.of(1, 0, 1e6), edges }, 40)).toEqual([
    '[1000.1, 1000.2)       1 ▏',
    '[1000.2, 1000.3)       0',
    '[1000.3, 1000.4] 1000000 ██████████████',
  ]);
});

test.each([
  [`filter ${wide}`, /give a condition/],
  [
    `filter ${save('plain.npy', writeNpy(Float64Array.of(1)))} --gt 9007199254740993`,
    /nearest is 9007199254740992/,
  ],
  [`filter ${wide} --gt 0 -o kept.xlsx`, /extension must be one of .npy/],
  [`filter ${wide} --ne 0 --ne 5`, /--ne.*given already, as 0/],
  [`filter ${grid} --mask ${maskOf(3, 2)}`, /shape is \(3, 2\).*values, \(2, 3\)/],
  [
    `filter ${wide} --mask ${save('two.csv', 'a,b\n1,0\n')}`,
    /two.csv: .*hold numbers.* No flag applies to a mask/,
  ],
  [`histogram ${wide} --range 3,1`, /the lower first/],
  [`histogram ${save('nan.npy', writeNpy(Float32Array.of(1, Number.NaN)))}`, /index 1 is NaN.*--skip-nan/],
])('%s is refused in one line', expectRefusal);
