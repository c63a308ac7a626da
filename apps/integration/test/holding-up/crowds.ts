import { getWasmRuntime } from '@trefoil/runtime-wasm';
import { Session } from '@trefoil/runtime-webgpu';
import { expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../../test-support/backends.js';
import { onGpu, plainDevice, watchedDevice } from './device.js';
import { expectRight, expectToWork, JOBS, run } from './jobs.js';

test('200 calls at once, of mixed jobs and backends, are all right, though others fail among them', async () => {
  const device = plainDevice();
  // On a list of 21 jobs, 4 or 5 ways meet every job.
  const ways = hasWebgpu ? ['auto', ...backends] : ['auto', 'wasm', ...backends];
  const calls = Array.from({ length: 200 }, (_, i) => {
    const [job, backend] = [JOBS[i % JOBS.length], ways[i % ways.length]];
    const size = i % 19 === 0 && !job.judge ? 17_000 + i : 500 + i;
    return { job, inputs: job.inputs(size, i), options: backend === 'webgpu' ? onGpu(device) : { backend } };
  });
  const bucketize = JOBS.find(({ name }) => name === 'bucketize');
  const results = await Promise.all(
    calls.map(async ({ job, inputs, options }, i) => {
      const failing =
        i % 7 === 0 && run(bucketize, [new Uint8Array(600).fill(37), 37], options).catch(({ code }) => code);
      const result = await run(job, inputs, options);
      if (failing) expect(await failing).toBe('invalid-argument');
      return result;
    }),
  );
  for (const [i, { job, inputs }] of calls.entries()) await expectRight(job, inputs, results[i]);
});

test.skipIf(!hasWebgpu)("every function can be called within a session of the caller's", () => {
  const device = plainDevice();
  return Session.run(device, async () => {
    for (const job of JOBS) await expectToWork(job, job.inputs(500), onGpu(device));
  });
});

/** What `measure` gives once every job has run at every size, and again after `count` more calls. */
async function beforeAndAfter(count: number, sizes: number[], options: object, measure: () => unknown) {
  const calls = sizes.flatMap((size) => JOBS.map((job) => ({ job, inputs: job.inputs(size) })));
  const repeat = async (times: number): Promise<unknown> => {
    for (let i = 0; i < times; i++)
      await run(calls[i % calls.length].job, calls[i % calls.length].inputs, options);
    return measure();
  };
  return [await repeat(calls.length), await repeat(count)];
}

test('10,000 calls leave WASM memory as it was', async () => {
  const runtime = getWasmRuntime();
  const [before, after] = await beforeAndAfter(10_000, [30, 100], { backend: 'wasm' }, () => {
    // A small leak would hide in the memory's spare room, but it would take the first free place.
    const probe = runtime.reserve('u8', 1);
    const { pointer } = probe;
    probe.free();
    return { pointer, bytes: runtime.memory.buffer.byteLength };
  });
  expect(after).toEqual(before);
});

const gpuCalls = isThorough ? 10_000 : 10 * JOBS.length;
test.skipIf(!hasWebgpu)(`${gpuCalls} calls leave GPU memory as it was, and compile nothing`, async () => {
  const watch = watchedDevice();
  const [before, after] = await beforeAndAfter(gpuCalls, [30, 100], onGpu(watch.device), () => ({
    bytes: watch.liveBytes,
    compiled: watch.counts.compile,
  }));
  expect(after).toEqual(before);
});
