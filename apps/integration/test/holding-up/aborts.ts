// The device is made to stall for good, so a call that rejects has not waited for it.
import { getEventListeners } from 'node:events';
import { Session } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../../test-support/backends.js';
import type { Moment, Watch } from '../../../../test-support/watch.js';
import { NEVER, onGpu, watchedDevice } from './device.js';
import { DRIVERS, expectRight, expectToWork, jobsNamed, main, run } from './jobs.js';

/** Stalls at the request of that number, and aborts once the call has had time to wait for it. */
function abortAt(watch: Watch, moment: Moment, number: number, held: Promise<unknown> = NEVER): AbortSignal {
  const controller = new AbortController();
  const last = watch.counts[moment] + number;
  watch.on = (now) => {
    if (now !== moment || watch.counts[moment] < last) return undefined;
    setImmediate(() => controller.abort());
    return held;
  };
  return controller.signal;
}

describe.skipIf(!hasWebgpu)('an abort', () => {
  const aborted = { code: 'aborted' };

  test.each(DRIVERS)('stops $name at each wait for the device, and leaks nothing', async (job) => {
    const [inputs, watch] = [job.inputs(30), watchedDevice()];
    await run(job, inputs, onGpu(watch.device, new AbortController().signal));
    const bytes = watch.liveBytes;
    // Until the call ends before the wait that would stall.
    for (let number = 1; ; number++) {
      const signal = abortAt(watch, 'wait', number);
      const [outcome] = await Promise.allSettled([run(job, inputs, onGpu(watch.device, signal))]);
      expect(getEventListeners(signal, 'abort')).toEqual([]);
      if (number > 1 && !signal.aborted) {
        await expectRight(job, inputs, outcome.value);
        break;
      }
      expect(outcome.reason).toMatchObject(aborted);
    }
    expect(watch.liveBytes).toBe(bytes);
  });

  test.each(DRIVERS)('stops $name while its shaders compile', async (job) => {
    const [inputs, watch] = [job.inputs(30), watchedDevice()];
    let finish: (value?: unknown) => void;
    const signal = abortAt(
      watch,
      'compile',
      1,
      new Promise((resolve) => {
        finish = resolve;
      }),
    );
    await expect(run(job, inputs, onGpu(watch.device, signal))).rejects.toMatchObject(aborted);
    expect([watch.counts.submit, watch.liveBytes]).toEqual([0, 0]);
    watch.on = undefined;
    finish();
    await expectToWork(job, inputs, onGpu(watch.device));
  });

  test('stops calls that wait for their turn, and the others keep theirs', async () => {
    const [[job], { device, counts }, controller] = [
      jobsNamed('sum'),
      watchedDevice(),
      new AbortController(),
    ];
    const inputs = job.inputs(30);
    await run(job, inputs, onGpu(device));
    const { submit } = counts;
    let finish: (value?: unknown) => void;
    const first = Session.run(
      device,
      () =>
        new Promise((resolve) => {
          finish = resolve;
        }),
    );
    const waiting = Array.from({ length: 20 }, () =>
      Session.run(device, expect.unreachable, controller.signal),
    );
    const last = Session.run(device, () => run(job, inputs, onGpu(device)));
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
    controller.abort();
    for (const { reason } of await Promise.allSettled(waiting)) expect(reason).toMatchObject(aborted);
    await device.queue.onSubmittedWorkDone();
    expect(counts.submit).toBe(submit);
    finish();
    await first;
    await expectRight(job, inputs, await last);
  });

  test('leaves a solver usable', async () => {
    const [[job], watch] = [jobsNamed('createSolver'), watchedDevice()];
    const [matrix, b] = job.inputs(30);
    const solver = await main.createSolver(matrix, onGpu(watch.device));
    await expect(solver.solve(b, { signal: abortAt(watch, 'wait', 2) })).rejects.toMatchObject(aborted);
    watch.on = undefined;
    await expectRight(job, [matrix, b], await solver.solve(b));
    solver.destroy();
  });

  test('finds no more than two parts of a segmentation on a stalled device', async () => {
    const [[job], watch] = [jobsNamed('segmentImage'), watchedDevice()];
    const signal = abortAt(watch, 'wait', 1);
    await expect(run(job, job.inputs(60_000), onGpu(watch.device, signal))).rejects.toMatchObject(aborted);
    expect(watch.counts).toMatchObject({ submit: 2, download: 0 });
  });

  test('ends the session for work that outlives it', async () => {
    const session = await Session.run(watchedDevice().device, async (own) => own);
    expect(() => session.buffer('late', 4)).toThrow(/session has ended/);
  });
});
