import { expect, test } from 'vitest';
import { SAMPLES } from '../dist/samples/list.js';
import { qatestsOf } from '../dist/samples/qatests.js';
import { expectRefusal, json, jsonHere, save, trefoil, trefoilHere, withFault } from './trefoil.js';

const MANIFEST = `<?xml version="1.0"?>
<entry>
  <name>mine</name>
  <cuda_api_list><toolkit>cudaMalloc</toolkit><toolkit>cudaMemGetInfo</toolkit></cuda_api_list>
  <keyconcepts><concept>Alchemy</concept></keyconcepts>
  <libraries><library>cusparse_static</library></libraries>
</entry>`;

test('list shows each sample with its package', async () => {
  const { samples } = await jsonHere('list');
  expect(samples.map(({ name }) => name)).toEqual(SAMPLES.map(({ name }) => name));
  expect(samples[1]).toMatchObject({ package: '@trefoil/aggregated-atomics', qatests: [] });
  expect((await trefoilHere('list')).stdout).toMatch(/^reduction\n.*\n +package +@trefoil\/reduction\n/);
});

test("a qatest's flags reach the sample, beside those that were given", () => {
  expect(qatestsOf(SAMPLES[0], { n: 9 }).map(({ own }) => own)).toEqual(
    [0, 1, 2, 3, 4, 5, 6].map((kernel) => ({ kernel, n: 9 })),
  );
});

test('run --qa runs each qatest, or a sample that has none once', async () => {
  const { runs } = await jsonHere('run reduction --qa --n=1000 --backend wasm');
  expect(runs).toMatchObject(
    [0, 1, 2, 3, 4, 5, 6].map((kernel) => ({ qatest: `-kernel ${kernel}`, passed: true, result: '128471' })),
  );
  expect((await jsonHere('run warpAggregatedAtomicsCG --qa --n=1000 --backend wasm')).runs).toMatchObject([
    { qatest: '', passed: true },
  ]);
});

test('--quick shrinks the input, unless a size is given', async () => {
  expect((await trefoilHere('run reduction --quick --backend wasm')).stdout).toContain('of 1048576 elements');
  expect((await trefoilHere('run reduction --quick --n=9 --backend wasm')).stdout).toContain('of 9 elements');
});

test('a wrong sum fails the qatests', () => {
  const nodeFlags = withFault('/wasm/operations.js', (source) =>
    source.replace('let sum = 0n', 'let sum = 1n'),
  );
  expect(trefoil('run reduction --qa --n=1000 --backend wasm', { nodeFlags })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('FAILED: 7 of 7 runs'),
  });
});

test('info gives a porting report', async () => {
  const { stdout } = await trefoilHere(['info', save('mine.xml', MANIFEST)]);
  expect(stdout).toMatch(/cudaMalloc +webgpu +device.createBuffer/);
  expect(stdout).toMatch(/cusparse_static +trefoil .*@trefoil\/conjugate-gradient/);
  expect(stdout).toContain('1 in WebGPU, 1 from Trefoil, 1 with no counterpart, 1 unknown.');
});

test('info knows a manifest by its content', () => {
  expect(json('info -', { input: MANIFEST })).toMatchObject({
    format: 'manifest',
    name: 'mine',
    porting: ['webgpu', 'none', 'trefoil', 'unknown'].map((status) => ({ status })),
  });
});

test("a manifest's text cannot steer the terminal", async () => {
  const file = save('controls.xml', MANIFEST.replaceAll(/mine|Alchemy/g, 'a&#x9b;2J&#13;b'));
  const { stdout } = await trefoilHere(['info', file]);
  expect(stdout.match(/a\ufffd2J b/g)).toHaveLength(2);
});

test.each([
  ['run reduction --qa --kernel=3', /"-kernel 0".*sets --kernel itself/],
  [['info', save('cut.xml', MANIFEST.slice(0, 60))], /cut.xml: line 4, column \d+: .*not well-formed/],
  [['info', save('numbers.xml', '1\n2\n')], /numbers.xml: line 1/],
  [['info', save('huge.xml', ' '.repeat(2 ** 20 + 1))], /at most 1048576/],
])('%s is refused in one line', expectRefusal);
