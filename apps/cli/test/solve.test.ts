import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMatrixMarketVector } from '@trefoil/formats';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { expectRefusal, folder, jsonHere, save, trefoilHere } from './trefoil.js';

const read = (name) => readFileSync(join(folder, name));
const mtx = (name, symmetry, body) =>
  save(name, `%%MatrixMarket matrix coordinate real ${symmetry}\n${body}\n`);
const spd = mtx('a&b.mtx', 'symmetric', '2 2 3\n1 1 4\n2 1 1\n2 2 3');
const rhs = save('b.csv', 'node,load\n1,6\n2,7\n');

test('solves, and writes x and a plot', async () => {
  const backend = hasWebgpu ? 'all' : 'wasm';
  const result = await jsonHere(
    `solve ${spd} --rhs ${rhs} --column load -o x.mtx --plot c.svg --backend ${backend}`,
  );
  expect(result).toMatchObject({ converged: true, reason: 'converged', iterations: 2 });
  expect([...(await readMatrixMarketVector(read('x.mtx')))]).toEqual([
    expect.closeTo(1, 12),
    expect.closeTo(2, 12),
  ]);
  const svg = String(read('c.svg'));
  expect(svg).toContain('a&amp;b.mtx, preconditioner jacobi');
  const lines = new DOMParser()
    .parseFromString(svg, 'image/svg+xml')
    .querySelectorAll('[aria-label=line] path');
  expect(lines).toHaveLength(hasWebgpu ? 3 : 1);
  expect(await jsonHere(`solve ${spd} --rhs ${rhs} --column load --x0 x.mtx`)).toMatchObject({
    iterations: 0,
  });
});

test('a solve that does not converge says why, and ends with status 1', async () => {
  const indefinite = mtx('indefinite.mtx', 'symmetric', '2 2 3\n1 1 1\n2 1 -2\n2 2 1');
  expect(await trefoilHere(`solve ${indefinite}`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^NOT CONVERGED, since the matrix is not positive definite/),
  });
  const { status, stdout } = await trefoilHere(`solve ${spd} --max-iterations 1 --json`);
  expect([status, JSON.parse(stdout).reason]).toEqual([1, 'max-iterations']);
});

test.each([
  [
    `solve ${mtx('skew.mtx', 'general', '2 2 3\n1 1 4\n1 2 1\n2 2 3')}`,
    /skew.mtx: the entry at row 1, column 2 is 1 and its mirror image is 0/,
  ],
  [
    `solve ${mtx('wide.mtx', 'general', '2 2000000000 1\n1 1 4')}`,
    /wide.mtx: the matrix is 2 × 2000000000, but must be square/,
  ],
  [`solve ${mtx('nan.mtx', 'general', '1 1 1\n1 1 nan')}`, /row 1, column 1 is NaN, but must be finite/],
  [
    `solve ${spd} --rhs ${save('short.txt', '1\n2\n3\n')}`,
    /short.txt: it has 3 values, but the matrix has 2 rows/,
  ],
  [`solve ${spd} --rhs ${save('words.csv', 'b\n1\nset column\n')}`, /"set column"/],
  [`solve ${spd} --rhs ${save('gap.csv', 'b\n1\nNA\n')}`, /missing value; fill it in\n/],
  [`solve ${spd} --tolerance -1`, /at least 0/],
  [`solve ${spd} --plot c.png`, /must be .svg/],
])('%s is refused in one line', expectRefusal);
