import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { csrFromTriplets, solve } from '@trefoil/conjugate-gradient/reference';
import { gaussianBlur } from '@trefoil/convolution';
import { segmentImage } from '@trefoil/segmentation-tree';
import { tableFromArrays, tableFromIPC, tableToIPC } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../../test-support/backends.js';
import { bestStores } from '../../examples/best-stores.js';
import { createSegmenter } from '../../examples/blur-then-segment.js';
import { warmRod } from '../../examples/warm-rod.js';
import { onGpu, watchedDevice } from './device.js';
import { imageOf, plain } from './jobs.js';

describe('blur, then segmentation', () => {
  // The larger image goes through the staging buffers.
  test.skipIf(!hasWebgpu).each([1000, 66_000])(
    'of %i samples takes one upload and one download',
    async (size) => {
      const { device, counts } = watchedDevice();
      const { width, height } = imageOf(size);
      const segmenter = await createSegmenter(device, width, height, 0.3);
      for (const image of [imageOf(size, 1), imageOf(size, 2)]) {
        Object.assign(counts, { upload: 0, download: 0 });
        const tree = await segmenter.run(image.data);
        expect(counts).toMatchObject({ upload: 1, download: 1 });

        const blurred = await gaussianBlur(image, { sigma: 0.3, ...onGpu(device) });
        expect(blurred.data).not.toEqual(image.data);
        deepStrictEqual(plain(tree), plain(await segmentImage(blurred, { backend: 'reference' })));
      }
      segmenter.destroy();
    },
  );
});

test.skipIf(!hasWebgpu)(
  'an Arrow table is filtered, grouped, summed and ranked with one read-back',
  async () => {
    const [{ device, counts }, rows, since] = [watchedDevice(), 3000, 1_700_000_000_000_000_001n];
    const store = new Int32Array(rows).map((_, i) => (i * i) % 41);
    const time = new BigInt64Array(rows).map((_, i) => since + BigInt((i % 7) - 2));
    const amount = new Float32Array(rows).map((_, i) => ((i * 37) % 101) / 4 - 5);
    const totals = new Float64Array(41);
    for (let i = 0; i < rows; i++) if (time[i] >= since && amount[i] > 0) totals[store[i]] += amount[i];
    const order = Uint32Array.from(totals.keys())
      .sort((a, b) => totals[b] - totals[a])
      .slice(0, 5);

    // A file's table comes in several batches.
    const whole = tableFromArrays({ store, time, amount });
    const sales = tableFromIPC(tableToIPC(whole.slice(0, 1000).concat(whole.slice(1000))));
    const best = await bestStores(device, sales, 41, since, 5);
    expect(best).toEqual({ stores: order, totals: Float64Array.from(order, (own) => totals[own]) });
    expect(counts.download).toBe(1);
  },
);

test.skipIf(!hasWebgpu)('the time loop follows the reference, and reads back once', async () => {
  const [{ device, counts }, steps] = [watchedDevice(), 3];
  const start = Float32Array.from({ length: 100 }, (_, i) => (i % 10 < 3 ? 1 : 0.1));
  let u = Float64Array.from(start);
  for (let step = 0; step < steps; step++) {
    const entries = [...u.keys()].flatMap((i) => {
      const link = (u[i] + u[i + 1]) / 2;
      return i + 1 < u.length
        ? [
            [i, i, 1 + link],
            [i + 1, i + 1, link],
            [i + 1, i, -link],
          ]
        : [[i, i, 1]];
    });
    const [rows, columns, values] = [0, 1, 2].map((part) => entries.map((entry) => entry[part]));
    u = solve(csrFromTriplets({ rowCount: u.length, rows, columns, values }, { symmetric: true }), u).x;
  }
  const got = await warmRod(device, start, steps);
  // No eigenvalue is below 1, so a step's error is at most its residual. One carried through K at most doubles.
  expect(Math.hypot(...u.map((element, i) => element - got[i]))).toBeLessThan(
    2 ** steps * 1e-5 * Math.hypot(...start),
  );
  expect(counts.download).toBe(1);
});

test.each([
  ['Blur, then segmentation', 'blur-then-segment'],
  ['A query on an Arrow table', 'best-stores'],
  ['A time loop', 'warm-rod'],
])('%s is in the manual as it is in the example', (title, name) => {
  const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');
  const bare = (code: string): string => code.replace(/\s|,(?=\s*[)}\]])/g, '');
  const section = read('../../../../docs/plans.md').split(`## ${title}`)[1];
  const blocks = [...section.split('\n## ')[0].matchAll(/```ts\n(.*?)```/gs)];
  expect(blocks).not.toEqual([]);
  for (const [, code] of blocks) expect(bare(read(`../../examples/${name}.ts`))).toContain(bare(code));
});
