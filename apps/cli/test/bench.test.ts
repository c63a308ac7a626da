import { expect, test } from 'vitest';
import { backends } from '../../../test-support/backends.js';
import { allAgree, WORKLOADS } from '../dist/bench/measure.js';
import { expectRefusal, jsonHere, trefoil, withFault } from './trefoil.js';

test('bench times every backend and auto, and names the adapter', async () => {
  const { agree, adapter, rows } = await jsonHere('bench sum');
  expect(agree).toBe(true);
  expect(adapter !== null).toBe(backends.includes('webgpu'));
  expect(rows[0]).toMatchObject({ job: 'sum', size: '2^12 f32', agree: true });
  expect(Object.keys(rows[0].ms)).toEqual([...backends, 'auto']);
  for (const ms of Object.values(rows[0].ms)) expect(ms).toBeGreaterThan(0);
  expect(backends).toContain(rows[0].auto);
});

test.each(WORKLOADS)('$name tells a right result from that of another input', async ({ create }) => {
  const [own, other] = [await create(1024), await create(16)];
  const right = { result: await own.run({ backend: 'reference' }) };
  expect(await allAgree(own, [right, { result: await own.run({ backend: 'wasm' }) }])).toBe(true);
  expect(await allAgree(own, [right, { result: await other.run({ backend: 'wasm' }) }])).toBe(false);
});

test('a missing backend is skipped with a note, and a wrong result fails', () => {
  const spoil = (source) =>
    source.replace('run(values, options)', "run(values.subarray(+(options.backend === 'wasm')), options)");
  const { status, stdout, stderr } = trefoil('bench sum', {
    nodeFlags: withFault('core/dist/workload.js', spoil),
    env: { VK_DRIVER_FILES: '/no/such/driver.json' },
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^sum +2\^12 f32 .* DISAGREE$/m);
  // Only Linux takes its driver from the environment.
  if (process.platform === 'linux') expect(stderr).toMatch(/skipping webgpu: no WebGPU adapter/);
});

test('an unknown job is refused', () => expectRefusal('bench fft', /fft.*sum, .*filter/));
