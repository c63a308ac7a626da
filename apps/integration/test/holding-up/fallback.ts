import { deepStrictEqual } from 'node:assert';
import { requestDevice } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../../test-support/backends.js';
import { answerPromptly, editShaders, lowerLimits } from '../../../../test-support/devices.js';
import { watchedDevice } from './device.js';
import { expectRight, type Job, jobsNamed, main, numbers, plain, run } from './jobs.js';

/** Options under which `auto` takes the device for hardware. The kernels still get the tuning that suits it. */
function onAuto(device: GPUDevice) {
  const [used, info] = [[], device.adapterInfo];
  Object.defineProperty(device, 'adapterInfo', {
    get: () => (used.length > 0 ? info : { device: 'stand-in' }),
  });
  answerPromptly(device, () => used.length === 0);
  return { used, options: { device, workers: 1, onBackend: (backend) => used.push(backend) } };
}

const [histogram, convolve, solve, solver, segment] = jobsNamed(
  'histogram',
  'convolve',
  'solve',
  'createSolver',
  'segmentImage',
);
const exactSum: Job = {
  name: 'sum',
  inputs: (size) => [numbers(Float32Array, size, 1000)],
  options: { exact: true },
};
/** Large enough for `auto` to want a GPU. */
const CASES = [
  ...[exactSum, histogram, convolve].map((job) => ({ ...job, size: 2 ** 20 })),
  { ...solve, size: 2 ** 16 },
  { ...segment, size: 2 ** 19 },
];

async function expectToEndInWasm({ size, ...job }, device: GPUDevice): Promise<void> {
  const [inputs, { used, options }] = [job.inputs(size), onAuto(device)];
  const result = await run(job, inputs, options);
  expect(used).toEqual(['webgpu', 'wasm']);
  deepStrictEqual(plain(result), plain(await run(job, inputs, { backend: 'wasm', workers: 1 })));
}

describe.skipIf(!hasWebgpu)('auto carries on in WASM', () => {
  test.each(CASES)('with $name when the device is destroyed', async (job) => {
    const device = await requestDevice();
    device.destroy();
    await expectToEndInWasm(job, device);
  });

  test.each(CASES)('with $name when the device runs out of memory', async (job) => {
    const watch = Object.assign(watchedDevice(), { fullAt: 2 });
    await expectToEndInWasm(job, watch.device);
    expect(watch.liveBytes).toBe(0);
  });

  test.each(CASES)('with $name when the engine refuses its shaders', async (job) =>
    expectToEndInWasm(
      job,
      editShaders(await requestDevice(), (code) => `${code} const`),
    ),
  );

  test.each(CASES.slice(-2))("with $name beyond the device's limits", (job) =>
    expectToEndInWasm(job, lowerLimits(watchedDevice().device, { maxStorageBufferBindingSize: 2 ** 16 })),
  );

  test('with a solver whose device is destroyed in the middle of a solve, and in its later solves', async () => {
    const [matrix, b] = solver.inputs(2 ** 16);
    const { used, options } = onAuto(await requestDevice());
    const own = await main.createSolver(matrix, options);
    const first = await own.solve(b, { onProgress: () => options.device.destroy() });
    expect(used).toEqual(['webgpu', 'wasm']);
    await expectRight(solver, [matrix, b], first);
    await expectRight(solver, [matrix, b], await own.solve(b));
    own.destroy();
  });
});
