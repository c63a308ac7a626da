// Small files in small chunks. The truth is the contract's for the whole array, which knows nothing of chunks.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { filter, histogram } from '@trefoil/aggregated-atomics/reference';
import { DTYPES, readNpy, writeNpy, writeNpyHeader } from '@trefoil/formats';
import { judgeNumber } from '@trefoil/oracle';
import { Accumulator } from '@trefoil/reduction';
import { expectationOf } from '@trefoil/reduction/oracle';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { runs } from '../../../test-support/effort.js';
import { progressBar } from '../dist/show/progress-bar.js';

import { expectRefusal, folder, json, jsonInProcess, save, trefoilInProcess } from './trefoil.js';

const OPERATIONS = ['sum', 'mean', 'variance', 'min', 'max', 'argmin', 'argmax'];
const read = (name) => readFileSync(join(folder, name));
const range = (length, at) => Float64Array.from({ length }, (_, i) => at(i));

/** What is wrong with the printed result. */
async function faultsOf(file, values, op, { exact, skipNaN, ddof }, more) {
  const flags = [exact && '--exact', skipNaN && '--skip-nan', ddof && `--ddof ${ddof}`].filter(Boolean);
  const { status, stdout, stderr } = await trefoilInProcess(
    [`reduce ${file} --op ${op}`, ...flags, more].join(' '),
  );
  if (skipNaN && op.startsWith('arg') && values.every(Number.isNaN))
    return status === 2 && /only NaN/.test(stderr) ? [] : [stdout];
  expect(status, stderr).toBe(0);
  const expectation = expectationOf(op, [values], { exact, skipNaN, ddof });
  return judgeNumber(
    op,
    expectation,
    typeof expectation.value === 'bigint' ? BigInt(stdout) : Number(stdout),
  );
}

const layouts = fc.record({
  shape: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 3 }),
  byteOrder: fc.constantFrom('little', 'big'),
  fortranOrder: fc.boolean(),
});
const ties = fc.constantFrom(0, -0, 1, -1, Number.NaN);
const ELEMENTS = [
  [Float64Array, fc.double({ noNaN: true, noDefaultInfinity: true })],
  [Float64Array, fc.oneof(fc.double(), ties)],
  [Float64Array, fc.constantFrom(1.7e308, -1.7e308, 5e-324, 1)],
  [Float32Array, fc.float({ noNaN: true, noDefaultInfinity: true })],
  [Float32Array, ties],
  [Int32Array, fc.integer()],
  [Uint8Array, fc.nat(3)],
];
const arraysOf = (elements) =>
  fc.tuple(layouts, fc.constantFrom(...elements)).chain(([layout, [type, element]]) => {
    const length = layout.shape.reduce((count, side) => count * side);
    return fc
      .array(element, { minLength: length, maxLength: length })
      .map((all) => ({ layout, values: type.from(all) }));
  });
const chunking = fc
  .tuple(fc.integer({ min: 1, max: 12 }), fc.constantFrom('reference', 'wasm'))
  .map(([length, backend]) => `--chunk-length ${length} --backend ${backend}`);

describe('reduce', () => {
  test('meets the contract of the whole array, however it is stored and cut', () =>
    fc.assert(
      fc.asyncProperty(
        arraysOf(ELEMENTS),
        fc.constantFrom(...OPERATIONS),
        fc.record({ exact: fc.boolean(), skipNaN: fc.boolean(), ddof: fc.constantFrom(0, 1, 6) }),
        chunking,
        async ({ layout, values }, op, { exact, skipNaN, ddof }, more) => {
          const settings = {
            exact: exact && /sum|mean/.test(op),
            skipNaN,
            ddof: op === 'variance' ? ddof : 0,
          };
          expect(
            await faultsOf(save('any.npy', writeNpy(values, layout)), values, op, settings, more),
          ).toEqual([]);
        },
      ),
      { numRuns: runs(100) },
    ));

  test.each([
    ['rounds once', 'sum', { exact: true }, Float64Array.of(1e100, 1, 2 ** -53, 5e-324, -1e100)],
    ['rounds once for f32', 'mean', { exact: true }, Float32Array.of(3e38, 3e38, 1e-45, -3e38, 1, -3e38, -1)],
    [
      'outlives a chunk that overflows',
      'sum',
      { exact: true },
      Float64Array.of(1e308, 1e308, 5e-324, -1e308, -1e308),
    ],
    ['outlives a variance that overflows', 'variance', {}, range(90, (i) => (i === 1 ? 5e154 : 0))],
    ['keeps a small spread about a large mean', 'variance', {}, range(60, (i) => 2 ** 52 + (i % 7))],
    ['sees a spread that underflows', 'variance', { ddof: 4 }, Float64Array.of(0, 0, 0, 5e-324)],
  ])('%s', async (_, op, settings, values) => {
    expect(
      await faultsOf(save('hard.npy', writeNpy(values)), values, op, settings, '--chunk-length 3'),
    ).toEqual([]);
  });

  test.each(DTYPES)('and filter take %s', async (dtype) => {
    const values = dtype === 'bool' ? Int8Array.of(0, 0, 1, 1, 0, 1) : Int8Array.of(0, 0, 100, 7, 0, 100);
    save('typed.npy', writeNpy(values, { dtype, shape: [2, 3], byteOrder: 'big', fortranOrder: true }));
    expect(await jsonInProcess('reduce typed.npy --op argmax --chunk-length 4')).toMatchObject({
      value: 2,
      count: 6,
    });
    await jsonInProcess('filter typed.npy --gt 0 --chunk-length 4 -o kept.npy');
    expect(read('kept.npy')).toEqual(Buffer.from(writeNpy(values.filter(Boolean), { dtype })));
  });

  test('sums and counts 64-bit integers exactly', async () => {
    const wide = BigInt64Array.of(-(2n ** 63n), 4n, 2n ** 62n + 1n, -5n, -(2n ** 63n), 0n);
    save('wide.npy', writeNpy(wide, { shape: [2, 3], fortranOrder: true }));
    expect((await jsonInProcess('reduce wide.npy --chunk-length 2')).value).toBe(String(-3n * 2n ** 62n));
    expect(await jsonInProcess('histogram wide.npy --chunk-length 2 --bins 3')).toMatchObject({
      counts: [2, 2, 2],
      integerEdges: [-(2n ** 63n), 1n - 2n ** 62n, 1n, 2n ** 62n + 1n].map(String),
    });
  });
});

test('filter keeps what one call keeps, in C order', () =>
  fc.assert(
    fc.asyncProperty(
      arraysOf(ELEMENTS),
      fc.boolean(),
      fc.boolean(),
      chunking,
      async ({ layout, values }, indices, isMasked, more) => {
        const mask = Int16Array.from(values, (_, i) => 256 * (i % 3));
        save('mask.npy', writeNpy(mask, { ...layout, fortranOrder: !layout.fortranOrder }));
        save('any.npy', writeNpy(values, layout));
        const flags = `${indices ? ' --indices' : ''}${isMasked ? ' --mask mask.npy' : ''}`;
        const right = filter(values, { ge: 0, mask: isMasked ? mask : undefined }, { indices });
        expect(await jsonInProcess(`filter any.npy --ge 0 -o kept.npy ${more}${flags}`)).toMatchObject({
          count: right.length,
          total: values.length,
        });
        expect(readNpy(read('kept.npy')).data).toEqual(right);
      },
    ),
    { numRuns: runs(30) },
  ));

test('histogram counts what one call counts, with the same edges', () => {
  const element = fc.oneof(
    fc.integer({ min: -99, max: 99 }).map((n) => n / 10),
    fc.constant(Number.NaN),
  );
  const arrays = arraysOf([Float32Array, Float64Array, Int8Array].map((type) => [type, element]));
  return fc.assert(
    fc.asyncProperty(
      arrays,
      fc.constantFrom(undefined, [-3.3, 7.1]),
      chunking,
      async ({ layout, values }, ends, more) => {
        save('any.npy', writeNpy(values, layout));
        const numbers = values.filter((value) => !Number.isNaN(value));
        const { counts, outside, edges } = histogram(numbers, { bins: 7, range: ends });
        expect(
          await jsonInProcess(
            `histogram any.npy --bins 7 --skip-nan ${more}${ends ? ` --range ${ends}` : ''}`,
          ),
        ).toMatchObject({
          counts: [...counts],
          outside,
          edges: [...edges],
          count: values.length,
          skipped: values.length - numbers.length,
        });
      },
    ),
    { numRuns: runs(30) },
  );
});

const grid = writeNpy(Float32Array.of(1, 2, 3, 4, 5, 9), { shape: [2, 3], fortranOrder: true });
save('grid.npy', grid);
save('grid.npy.gz', gzipSync(grid));
save('column.csv.gz', gzipSync('name,value\na,1\nb,2\nc,\nd,4\ne,5\nf,9\n'));

describe('gzip, text and pipes', () => {
  test('a gzipped table is read twice for a histogram, and its notes come once', async () => {
    const { stdout, stderr } = await trefoilInProcess(
      'histogram column.csv.gz --skip-nan --bins 2 --chunk-length 2 --json',
    );
    expect(JSON.parse(stdout)).toMatchObject({ counts: [3, 2], edges: [1, 5, 9], skipped: 1 });
    expect(stderr.match(/missing value/g)).toHaveLength(1);
  });

  test('a mask of text goes with a gzipped array in Fortran order', async () => {
    save('mask.txt', '0\n1\n1\n0\n0\n1\n');
    expect((await trefoilInProcess('filter grid.npy.gz --mask mask.txt --chunk-length 2')).stdout).toBe(
      '3 of 6 kept: 2, 3, 9\n',
    );
  });

  test('a pipe is kept for the second pass in a file that leaves no trace', () => {
    const before = readdirSync(folder);
    expect(
      json('histogram - --bins 2 --chunk-length 4', { input: grid, env: { TMPDIR: folder } }),
    ).toMatchObject({ counts: [4, 2], edges: [1, 5, 9] });
    expect(readdirSync(folder)).toEqual(before);
  });
});

describe.skipIf(!hasWebgpu)('--backend all', () => {
  test.each([
    ['reduce grid.npy --exact', { value: 24 }],
    ['filter grid.npy --gt 2', { count: 4 }],
    ['histogram grid.npy --bins 2', { counts: [4, 2] }],
  ])('%s', async (command, fields) => {
    expect(await jsonInProcess(`${command} --chunk-length 4 --backend all`)).toMatchObject({
      agree: true,
      results: ['reference', 'wasm', 'webgpu'].map((backend) => ({ backend, passed: true, ...fields })),
    });
  });

  test('names a backend whose chunk has the right variance about a wrong mean', async () => {
    const { add } = Accumulator.prototype;
    const spy = vi.spyOn(Accumulator.prototype, 'add').mockImplementation(function (values, options) {
      return add.call(this, options.backend === 'wasm' ? values.map((value) => value + 1) : values, options);
    });
    const { stdout } = await trefoilInProcess(
      'reduce grid.npy --op variance --chunk-length 4 --backend all',
    ).finally(() => spy.mockRestore());
    expect(stdout).toMatch(/wasm .* WRONG: in the chunk from element 0, mean is/);
  });

  test('names a backend that is wrong in one chunk only', async () => {
    const { add } = Accumulator.prototype;
    const spy = vi.spyOn(Accumulator.prototype, 'add').mockImplementation(function (values, options) {
      const isWrong = options.backend === 'wasm' && values.includes(9);
      return add.call(this, isWrong ? values.with(0, values[0] + 1) : values, options);
    });
    const { status, stdout } = await trefoilInProcess(
      'reduce grid.npy --chunk-length 4 --backend all',
    ).finally(() => spy.mockRestore());
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /reference .* right\nwasm +25 .* WRONG: in the chunk from element 4, sum is 13.*\nwebgpu .* right\n/,
    );
  });
});

const fortranClaim = Buffer.from(
  Buffer.from(writeNpyHeader('uint8', 2 ** 50))
    .toString('latin1')
    .replace(/False.*\)/, "True , 'shape': (33554432,33554432)"),
  'latin1',
);

test.each([
  ['reduce grid.npy --op variance --exact --chunk-length 2', /only sum and mean/],
  ['reduce grid.npy --chunk-length 0', /from 1 to/],
  [`reduce ${save('cut.npy.gz', gzipSync(grid).subarray(0, -9))}`, /cut.npy.gz: the gzip data is truncated/],
  [`reduce ${save('long.npy.gz', gzipSync(Buffer.concat([grid, grid])))}`, /trailing bytes/],
  [
    `reduce ${save('claim.npy', writeNpyHeader('float64', 2 ** 40))}`,
    /takes 8796093022208 bytes, but only 0/,
  ],
  [`filter ${save('claim.npy.gz', gzipSync(fortranClaim))} --gt 0`, /needs \d{16} bytes.*TMPDIR/],
  [
    `filter grid.npy --mask ${save('short.txt', '1\n1\n1\n1\n')} --chunk-length 2`,
    /mask is 4, but must be that of values, 6/,
  ],
  [
    `histogram ${save('inf.npy', writeNpy(Float32Array.of(1, 2, 3, Infinity)))} --chunk-length 2`,
    /index 3 is Infinity/,
  ],
])('%s is refused in one line', expectRefusal);

test('an error far into the input leaves the older output whole, and nothing else', async () => {
  save('late.npy', writeNpy(Float64Array.of(1, 2, 3, Number.NaN)));
  save('older.txt', 'older');
  const before = readdirSync(folder);
  await expectRefusal('filter late.npy --mask late.npy --chunk-length 2 -o older.txt', /element 3 is NaN/);
  expect([String(read('older.txt')), readdirSync(folder)]).toEqual(['older', before]);
});

test.each([
  [true, /^reducing █{6}░{18} 25% of 8.0 GiB, 2.0 GiB\/s$/],
  [undefined, /^$/],
])('with isTTY %s, the bar is %s', (isTTY, drawn) => {
  const wasTTY = process.stderr.isTTY;
  const now = vi.spyOn(performance, 'now').mockReturnValue(1e6);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  process.stderr.isTTY = isTTY;
  try {
    const show = progressBar('reducing', 2 ** 33);
    now.mockReturnValue(1e6 + 1000);
    show(2 ** 31);
    expect(write.mock.calls.map(([text]) => text).join('')).toMatch(drawn);
  } finally {
    process.stderr.isTTY = wasTTY;
    vi.restoreAllMocks();
  }
});

test('a long text whose decimal mark is proved only at its end is read whole', async () => {
  const rows = 45_000;
  const row = (value) => `${'x'.repeat(100)};${value}\n`;
  save('late.csv', `name;value\n${row(2).repeat(rows)}${row('1,250').repeat(9000)}${row('0,5')}`);
  const { value, count } = await jsonInProcess('reduce late.csv --chunk-length 1000');
  expect([value, count]).toEqual([2 * rows + 1.25 * 9000 + 0.5, rows + 9001]);
});
