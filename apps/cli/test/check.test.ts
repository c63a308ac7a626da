import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readNpy, writeNpy } from '@trefoil/formats';
import { expect, test, vi } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { bin, expectRefusal, folder, jsonHere, save, trefoilHere } from './trefoil.js';

const read = (...path) => readFileSync(join(folder, ...path));
const filter = (name, test) =>
  save(name, `export default ({ values, threshold }) => ({ kept: values.filter((value) => ${test}) });`);
const [right, wrong] = [filter('right.mjs', 'value > threshold'), filter('wrong.mjs', 'value >= threshold')];
const expectToEnd = (pid, stat = `/proc/${pid}/stat`) =>
  vi.waitFor(
    () => expect(existsSync(stat) && !readFileSync(stat, 'utf8').includes(') Z ')).toBe(false),
    10_000,
  );
const QUICK = ['--runs', '5', '--supports', 'count <= 300'];

test('a failure is explained, saved, reported and replayed', async () => {
  const args = ['check', 'filter', '--module', wrong, '--seed', '7', ...QUICK];
  const { status, stdout } = await trefoilHere([
    ...args,
    '--json',
    '-o',
    'r.html',
    '-o',
    'r.xml',
    '-o',
    'r.json',
  ]);
  const report = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(report).toMatchObject({
    verdict: 'fail',
    counterexample: { input: { values: [0], threshold: 0 }, folder: join('trefoil-failures', 'filter-7') },
  });
  expect(report.counterexample.patterns).toContain(
    'matches a filter that also keeps values equal to the threshold',
  );
  expect(JSON.parse(read('r.json'))).toEqual(report);
  expect(String(read('r.xml'))).toContain(
    '<failure message="kept has 1 element, but must have 0" type="wrong">',
  );
  expect(String(read('r.html'))).toContain('<svg');

  const saved = report.counterexample.folder;
  expect(JSON.parse(read(saved, 'case.json'))).toMatchObject({
    version: 1,
    job: 'filter',
    parameters: { threshold: 0 },
  });
  expect(readNpy(read(saved, 'expected', 'kept.npy')).data).toEqual(new Int32Array());
  expect((await trefoilHere(['check', 'filter', '--cases', saved])).status).toBe(1);
  expect(await jsonHere(['check', 'filter', '--cases', saved, '--module', right])).toMatchObject({
    verdict: 'pass',
    cases: 1,
  });
  expect((await trefoilHere(args)).stdout).toContain(`${saved}-2`);
});

test.each([
  ['sum', 'count <= 40', []],
  ['sum', 'count <= 40', ['--type', 'i32']],
  ['sum', 'count <= 40', ['--type', 'f64', '--accuracy', 'exact', '--special-values']],
  ['filter', 'count <= 12', ['--type', 'f32', '--special-values', '--stable']],
  ['bucketize', 'count <= 9, bucketCount <= 3', ['--stable']],
  ['bucket-max', 'count <= 9, bucketCount <= 3', ['--type', 'f32']],
  [
    'convolve',
    'width <= 5, height <= 3, radius <= 2',
    ['--border', 'wrap', '--accuracy', 'two-pass', '--special-values'],
  ],
  ['cg', 'rows <= 12', ['--iterates']],
  ['segment', 'width <= 6, height <= 4', ['--tie-rule', 'sample']],
])('the exported answers of %s with %s and %j pass, and no answer fails', async (job, supports, flags) => {
  const name = `${job}${flags.join('')}`;
  const { cases } = await jsonHere([
    'cases',
    job,
    '-o',
    name,
    '--runs',
    '10',
    '--supports',
    supports,
    ...flags,
  ]);
  expect((await trefoilHere(['check', job, '--cases', name])).stdout).toMatch(/fail.*npy is missing/s);
  for (const own of readdirSync(join(folder, name)))
    cpSync(join(folder, name, own, 'expected'), join(folder, name, own), { recursive: true });
  expect(await jsonHere(['check', job, '--cases', name])).toMatchObject({ verdict: 'pass', cases });
});

test('loose files are judged, with the sides taken from the shape', async () => {
  const npy = (name, values, shape) => `${name}=${save(`${name}.npy`, writeNpy(values, { shape }))}`;
  const files = (result) =>
    [
      npy('image', Float64Array.of(0, 0, 1, 0, 0), [1, 5]),
      npy('taps', Int32Array.of(1, 2, 3)),
      npy('result', Float32Array.from(result)),
    ].flatMap((pair) => ['--file', pair]);
  expect(await jsonHere(['check', 'convolve', ...files([0, 6, 12, 18, 0])])).toMatchObject({
    verdict: 'pass',
  });
  expect((await trefoilHere(['check', 'convolve', ...files([0, 18, 12, 6, 0])])).stdout).toContain(
    'matches the unflipped kernel',
  );
  await expectRefusal(
    ['check', 'convolve', ...files([0]), '--set', 'width=4'],
    /image.npy: its shape is \(1, 5\), but must be \(1, 4\)/,
  );
  const keys = [
    '--file',
    npy('keys', Uint32Array.of(9)),
    '--file',
    npy('offsets', Uint32Array.of(0, 1)),
    '--file',
    npy('indices', Uint32Array.of(0)),
  ];
  await expectRefusal(
    ['check', 'bucketize', ...keys, '--set', 'bucketCount=1'],
    /outside the contract: keys\[0\] is 9/,
  );
  await expectRefusal(['check', 'bucketize', ...keys], /bucketCount is undefined/);
});

mkdirSync(join(folder, 'later'));
mkdirSync(join(folder, 'foreign'));
save('foreign/case.json', '{ "version": 1, "job": "sum", "options": { "exec": "true" } }');
save('later/case.json', '{ "version": 2, "job": "sum" }');

test.each([
  ['check sum', /name a port/],
  ['check product --module right.mjs', /"product" is no job: .* one of sum, filter/],
  ['check sum --module right.mjs --exec true', /cannot be used with/],
  ['check sum --module none.mjs', /none.mjs: there is no such file/],
  ['check sum --module right.mjs --stable', /--stable is not for sum/],
  ['check sum --module right.mjs --accuracy good', /must be any, pairwise, exact/],
  ['check filter --module right.mjs --special-values', /needs --type f32/],
  ['check sum --module right.mjs -o report.pdf', /must end in .html/],
  ['check sum --cases foreign', /"exec" is no option of a job/],
  ['check sum --cases none', /no such folder/],
  ['check sum --cases later', /version is 2, but this Trefoil reads 1/],
  ['check sum --file values=none.npy', /no such file/],
  ['cases sum -o later', /not empty/],
])('`%s` is refused', expectRefusal);

test.runIf(hasWebgpu)('a shader runs in a process of its own, however its file was saved', async () => {
  const shader = `@group(0) @binding(0) var<storage, read_write> sum: f32;\r\n@compute @workgroup_size(1) fn main() { sum = 0; }`;
  const file = save('zero.wgsl', Buffer.from(`\ufeff${shader}`, 'utf16le'));
  expect((await trefoilHere(['check', 'sum', '--wgsl', file, ...QUICK])).stdout).toMatch(
    /sum is 0, but must be exactly 1\n/,
  );
  await expectRefusal(
    ['check', 'filter', '--wgsl', file],
    /zero.wgsl: the shader has no var<storage, read_write> named kept/,
  );
});

test.runIf(process.platform === 'linux').each(['SIGINT', 'SIGKILL'])(
  '%s ends a port that hangs too',
  async (signal) => {
    const port = save(
      'hang.mjs',
      `import fs from 'node:fs'; export default () => { fs.writeFileSync('${signal}', String(process.pid)); for (;;); };`,
    );
    const command = spawn(process.execPath, [bin, 'check', 'sum', '--module', port, '--timeout', '100'], {
      cwd: folder,
    });
    await vi.waitFor(() => expect(read(signal).length).toBeGreaterThan(0), 60_000);
    command.kill(signal);
    await once(command, 'exit');
    await expectToEnd(read(signal));
  },
);

test.runIf(process.platform === 'linux')('a program does not outlive a check that is killed', async () => {
  const args = [bin, 'check', 'sum', '--exec', 'echo $$ > program; sleep 100; :', '--timeout', '100'];
  const command = spawn(process.execPath, args, { cwd: folder, env: { ...process.env, TMPDIR: folder } });
  await vi.waitFor(() => expect(read('program').length).toBeGreaterThan(0), 60_000);
  command.kill('SIGKILL');
  await expectToEnd(String(read('program')).trim());
});
