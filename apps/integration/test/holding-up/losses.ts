import { getDevice, requestDevice } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../../test-support/backends.js';
import { type Moment, watchDevice } from '../../../../test-support/watch.js';
import { onGpu } from './device.js';
import { DRIVERS, expectRight, expectToWork, JOBS, jobsNamed, main, run } from './jobs.js';

const lost = { code: 'device-lost' };

function destroyAt(device: GPUDevice, moment: Moment): GPUDevice {
  watchDevice(device).on = (now) => {
    if (now === moment) device.destroy();
  };
  return device;
}

describe.skipIf(!hasWebgpu)('a device that is destroyed', () => {
  test('before a call makes every function reject', async () => {
    const device = await requestDevice();
    device.destroy();
    for (const job of JOBS)
      await expect(run(job, job.inputs(30), onGpu(device)), job.name).rejects.toMatchObject(lost);
  });

  // Each case compiles its shaders anew.
  const moments: Moment[] = isThorough ? ['compile', 'allocate', 'submit', 'wait'] : ['wait'];
  describe.each(moments)('at the first %s', (moment) => {
    test.each(DRIVERS)('makes $name reject, and the call that waits behind it', async (job) => {
      const options = onGpu(destroyAt(await requestDevice(), moment));
      const outcomes = await Promise.allSettled(
        [30, 70_000].map((size) => run(job, job.inputs(size), options)),
      );
      expect(outcomes).toMatchObject([{ reason: lost }, { reason: lost }]);
    });
  });

  test("is replaced for the next call, and under a solver, if it is Trefoil's own", async () => {
    const [sum, job] = jobsNamed('sum', 'createSolver');
    const [matrix, b] = job.inputs(30);
    const first = await getDevice();
    const solver = await main.createSolver(matrix, { backend: 'webgpu' });
    await expect(solver.solve(b, { onProgress: () => first.destroy() })).rejects.toMatchObject(lost);
    await expectRight(job, [matrix, b], await solver.solve(b));
    // A loss while it is idle costs no solve.
    (await getDevice()).destroy();
    await expectRight(job, [matrix, b], await solver.solve(b));
    solver.destroy();

    const second = await getDevice();
    expect(second).not.toBe(first);
    second.destroy();
    await expectToWork(sum, sum.inputs(30), { backend: 'webgpu' });
  });
});
