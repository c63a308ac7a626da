import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { expectRefusal, json, trefoil, trefoilHere, withFault } from './trefoil.js';

test('runs a sample on every backend', () => {
  const { passed, runs } = json('run reduction --n=1e3');
  expect(passed).toBe(true);
  expect(runs).toEqual(
    backends.map((backend) => ({
      sample: 'reduction',
      backend,
      passed: true,
      ms: expect.any(Number),
      result: '128471',
    })),
  );
});

test('with no name, runs every sample', () => {
  expect(json('run --backend wasm')).toMatchObject({
    backend: 'wasm',
    runs: [
      { sample: 'reduction', result: '2139353471' },
      { sample: 'warpAggregatedAtomicsCG', result: { count: 8001536 } },
      { sample: 'conjugateGradientCudaGraphs', result: { iterations: 8 } },
      { sample: 'convolutionTexture', result: { sum: 644932636336 } },
      { sample: 'segmentationTreeThrust', passed: true },
      { sample: 'scan', passed: true },
      { sample: 'radixSortThrust', passed: true },
    ],
  });
});

test.skipIf(!hasWebgpu)('takes flags as CUDA spells them, and the last one wins', async () => {
  const { status, stdout } = await trefoilHere(
    'run reduction --kernel=5 -kernel 3 ---N=1000 -Device=0 --backend=webgpu',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^GPU: .*kernel 3, 2 blocks of 256 threads/s);
});

test('a wrong sum fails the run', () => {
  const nodeFlags = withFault('/wasm/operations.js', (source) =>
    source.replace('let sum = 0n', 'let sum = 1n'),
  );
  const { status, stdout } = trefoil('run reduction --n=1000 --backend wasm', { nodeFlags });
  expect(status).toBe(1);
  expect(stdout).toContain('Test FAILED');
});

test.each([
  ['run reduction --nosuch', /unknown option '--nosuch'/],
  ['run reduction --n=12abc', /whole number/],
  ['run reduction -kernel', /argument missing/],
  ['run reduction --kernel 10', /0 to 9/],
  ['run reduction 5', /too many arguments/],
  ['run redution', /no sample "redution".*reduction/],
  ['run --backend cuda', /auto, reference, wasm, webgpu, all/],
  ['reduc x', /unknown command.*reduce/],
])('%s is refused in one line', expectRefusal);

test.each(['', 'run', 'run reduction', 'reduce', 'info', 'doctor', 'setup'])(
  'trefoil %s --help has examples',
  async (name) => {
    expect(await trefoilHere(`${name} --help`.trim())).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Examples:'),
    });
  },
);

test.skipIf(!hasWebgpu)('doctor shows the adapter with its features and limits', async () => {
  expect((await trefoilHere('doctor')).stdout).toMatch(
    /webgpu +available.*Adapter 0: .*features:.*maxBufferSize +\d+/s,
  );
});

// Only on Linux can the environment take the adapter away.
describe.skipIf(process.platform !== 'linux')('with no adapter', () => {
  const env = { VK_DRIVER_FILES: '/no/such/driver.json', CI: '' };

  test('run skips WebGPU and says so', () => {
    const { status, stdout, stderr } = trefoil('run reduction --n=1000 --json', { env });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).runs.map(({ backend }) => backend)).toEqual(['reference', 'wasm']);
    expect(stderr).toMatch(/SKIPPED: the webgpu backend.*Install/s);
  });

  test.each([
    ['run reduction --n=1000', 'true', 3],
    ['run reduction --n=1000 --backend webgpu', '', 3],
    ['run reduction --n=1000 --backend all', '', 3],
    ['setup', '', 3],
    ['setup --optional', '', 0],
    ['setup --optional', 'true', 3],
  ])('%s with CI=%j ends with status %i', (args, CI, status) => {
    expect(trefoil(args, { env: { ...env, CI } })).toMatchObject({
      status,
      stderr: expect.stringContaining('no WebGPU adapter'),
    });
  });

  test('doctor gives the reason', () => {
    expect(json('doctor', { env }).backends[2]).toMatchObject({
      available: false,
      reason: expect.any(String),
    });
  });
});
