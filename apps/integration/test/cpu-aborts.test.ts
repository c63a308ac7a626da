import { isDeepStrictEqual } from 'node:util';
import { bucketize, filter, histogram } from '@trefoil/aggregated-atomics';
import { createSolver } from '@trefoil/conjugate-gradient';
import { poissonMatrix } from '@trefoil/conjugate-gradient/oracle';
import { gaussianBlur } from '@trefoil/convolution';
import { sum, variance } from '@trefoil/reduction';
import { getSharedRuntime } from '@trefoil/runtime-wasm';
import { segmentImage } from '@trefoil/segmentation-tree';
import { afterEach, describe, expect, test, vi } from 'vitest';

const floats = new Float32Array(2 ** 22).map((_, i) => i % 251);
const keys = Uint32Array.from(floats);
const image = { data: Uint8Array.from(floats.subarray(0, 2 ** 18)), width: 512, height: 512 };
const matrix = poissonMatrix(100, 100);

const JOBS = {
  sum: (options) => sum(floats, { ...options, exact: true }),
  variance: (options) => variance(floats, options),
  filter: (options) => filter(floats, { gt: 9 }, options),
  bucketize: (options) => bucketize(keys, 251, options),
  histogram: (options) => histogram(floats, { ...options, range: [0, 9] }),
  blur: (options) => gaussianBlur(image, { ...options, sigma: 5 }),
  'multigrid set-up': (options) => createSolver(matrix, { ...options, preconditioner: 'amg' }),
  segment: (options) => segmentImage(image, options),
};

/** The first free address of the memory. */
function firstFree() {
  const array = getSharedRuntime().allocate('u8', 1);
  const { pointer } = array;
  array.free();
  return pointer;
}

/** A clock on which every step is long, so that each is followed by a breath whatever the machine. */
function hurryTheClock() {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => {
    now += 100;
    return now;
  });
}

afterEach(() => vi.restoreAllMocks());

describe.each(['reference', 'wasm'])('on %s', (backend) => {
  test.each(Object.keys(JOBS))('a timer aborts %s in mid-work, and its memory is freed', async (name) => {
    // A first call loads the backend, which would let the timer fire before the work.
    await sum(floats, { backend });
    if (backend === 'wasm') (await JOBS[name]({ backend })).destroy?.();
    // The time that it held the thread must not count on the other clock.
    await new Promise((resolve) => setTimeout(resolve));
    const [before, controller] = [firstFree(), new AbortController()];
    hurryTheClock();
    setTimeout(() => controller.abort());
    await expect(JOBS[name]({ backend, signal: controller.signal })).rejects.toMatchObject({
      code: 'aborted',
    });
    expect(firstFree()).toBe(before);
  });

  test('an input that is transferred in a pause is refused', async () => {
    const values = floats.slice();
    hurryTheClock();
    setTimeout(() => structuredClone(values, { transfer: [values.buffer] }));
    await expect(sum(values, { backend, signal: new AbortController().signal })).rejects.toThrow('detached');
  });

  test('a timer aborts a loop of calls that are each too short to pause', async () => {
    const small = { data: new Uint8Array(16), width: 4, height: 4 };
    await gaussianBlur(small, { backend, sigma: 1 });
    const controller = new AbortController();
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    setTimeout(() => controller.abort());
    const loop = async () => {
      for (; now < 400; now++) await gaussianBlur(small, { backend, sigma: 1, signal: controller.signal });
    };
    await expect(loop()).rejects.toMatchObject({ code: 'aborted' });
  });

  test('a blur pauses within one long row, and gives the same bits for it', async () => {
    const row = { data: floats.subarray(0, backend === 'wasm' ? 2 ** 18 : 2 ** 8), width: 0, height: 1 };
    row.width = row.data.length;
    const options = { backend, sigma: 250, workers: 1 };
    const { signal } = new AbortController();
    const looks = vi.spyOn(signal, 'aborted', 'get');
    const { data } = await gaussianBlur(row, { ...options, signal });
    expect(looks.mock.calls.length).toBeGreaterThan(8);
    const middle = row.width / 2;
    const part = row.data.subarray(Math.max(0, middle - 2000), middle + 2000);
    const alone = await gaussianBlur({ data: part, width: part.length, height: 1 }, options);
    expect(data[middle]).toBe(alone.data[part.length / 2]);
  });
});

test('calls that pause do not disturb each other', async () => {
  const run = (name, signal) =>
    JOBS[name]({ backend: 'wasm', signal }).then(
      (result) => result.forest?.edges ?? result.indices ?? result.counts ?? result.data ?? result,
    );
  const names = Object.keys(JOBS).filter((name) => name !== 'multigrid set-up');
  const alone = await Promise.all(names.map((name) => run(name)));
  hurryTheClock();
  const { signal } = new AbortController();
  const together = await Promise.all([...names, ...names].map((name) => run(name, signal)));
  expect(together.map((result, i) => isDeepStrictEqual(result, alone[i % names.length]))).not.toContain(
    false,
  );
});
