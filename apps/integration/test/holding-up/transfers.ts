import { describe, expect, test, vi } from 'vitest';
import { hasWebgpu } from '../../../../test-support/backends.js';
import { onGpu, plainDevice } from './device.js';
import { inForm } from './forms.js';
import { expectRight, JOBS, run } from './jobs.js';

const WAYS = [
  ...['reference', 'wasm'].map((backend) => ({ backend })),
  ...(hasWebgpu ? [onGpu(plainDevice())] : []),
];

/** Each starts a call, and has `transfer` called at some time within it. */
const MOMENTS = {
  'once the call has returned its promise': (call, transfer) => Promise.all([call({}), transfer()]),
  'as the backend starts': (call, transfer) => Promise.all([call({ onBackend: transfer })]),
  'in a pause': (call, transfer) => {
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => 100 * now++);
    const onBackend = () => setTimeout(() => setTimeout(transfer));
    const { signal } = new AbortController();
    return Promise.all([call({ onBackend, signal })]).finally(() => clock.mockRestore());
  },
};

describe.each(WAYS)('on $backend', (options) => {
  test.each(JOBS)('$name is right, or says so, if an input is transferred during the call', async (job) => {
    const arrays = [];
    inForm(job.inputs(601), (array) => arrays.push(array));
    for (const [moment, start] of Object.entries(MOMENTS)) {
      for (const lost of arrays.keys()) {
        const own = [];
        const inputs = inForm(job.inputs(601), (array) => own[own.push(array) - 1]);
        const transfer = () => own[lost].length > 0 && structuredClone(0, { transfer: [own[lost].buffer] });
        await start((more) => run(job, inputs, { ...options, ...more }), transfer).then(
          ([result]) => expectRight(job, job.inputs(601), result),
          (error) =>
            expect(error, `array ${lost}, ${moment}`).toMatchObject({
              code: 'invalid-argument',
              message: expect.stringContaining('detached'),
            }),
        );
      }
    }
  });
});
