import { createBucketizePlan, createFilterPlan } from '@trefoil/aggregated-atomics/webgpu';
import { createGaussianBlurPlan } from '@trefoil/convolution/webgpu';
import { createSumPlan } from '@trefoil/reduction/webgpu';
import { createSegmentGraphPlan, createSegmentImagePlan } from '@trefoil/segmentation-tree/webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../../test-support/backends.js';
import { lowerLimits } from '../../../../test-support/devices.js';
import { onGpu, plainDevice, watchedDevice } from './device.js';
import { expectToWork, JOBS, main, matrixOf, run } from './jobs.js';

const refusal = (limit: string) => ({ code: 'limit-exceeded', message: expect.stringContaining(limit) });

describe.skipIf(!hasWebgpu)("beyond a device's limits", () => {
  const limits = {
    maxStorageBufferBindingSize: 2 ** 13,
    maxBufferSize: 2 ** 14,
    maxComputeWorkgroupsPerDimension: 30,
  };
  const size = 20_001;
  const needsWholeArrays = ({ name }) => /^(solve|createSolver|spmv|segment)/.test(name);

  test.each(JOBS.filter((job) => !needsWholeArrays(job)))('$name works', (job) => {
    // These take many bindings, but of one buffer.
    const own = job.name.startsWith('reduce') ? { ...limits, maxBufferSize: 4 * size } : limits;
    return expectToWork(job, job.inputs(size), onGpu(lowerLimits(plainDevice(), own)));
  });

  test.each(JOBS.filter(needsWholeArrays))(
    '$name names the limit before it asks anything of the device',
    async (job) => {
      for (const name of ['maxStorageBufferBindingSize', 'maxBufferSize']) {
        const { device, counts } = watchedDevice();
        lowerLimits(device, { [name]: 2 ** 14 });
        await expect(run(job, job.inputs(size), onGpu(device))).rejects.toMatchObject(refusal(name));
        expect(counts).toMatchObject({ compile: 0, allocate: 0 });
      }
    },
  );

  test.each(JOBS.filter(needsWholeArrays))('$name works with more workgroups than a dispatch has', (job) =>
    expectToWork(
      job,
      job.inputs(3001),
      onGpu(lowerLimits(plainDevice(), { maxComputeWorkgroupsPerDimension: 2 })),
    ),
  );

  // Each is one element past what docs/limits.md gives for WebGPU's defaults.
  const [count, side] = [2 ** 26 + 1, 2 ** 12];
  test.each([
    [createSumPlan, { type: 'f32', count }, 'maxBufferSize'],
    [createFilterPlan, { type: 'f32', count, conditions: { gt: 0 } }, 'maxBufferSize'],
    [createBucketizePlan, { count, bucketCount: 5 }, 'maxBufferSize'],
    [
      createGaussianBlurPlan,
      { type: 'f32', width: 2 * side, height: 2 * side + 1, sigma: 1 },
      'maxBufferSize',
    ],
    [
      createGaussianBlurPlan,
      { type: 'f32', width: 2 ** 25 + 1, height: 1, sigma: 1 },
      'maxStorageBufferBindingSize',
    ],
    [createSegmentImagePlan, { type: 'u8', width: 2 ** 24 + 1, height: 1 }, 'maxStorageBufferBindingSize'],
    [
      createSegmentGraphPlan,
      { type: 'f32', vertexCount: 9, edgeCount: 2 ** 25 + 1 },
      'maxStorageBufferBindingSize',
    ],
  ])('plan %# is refused by name, with nothing allocated', async (create, options, limit) => {
    const { device, counts } = watchedDevice();
    await expect(create(device, options)).rejects.toMatchObject(refusal(limit));
    expect(counts).toMatchObject({ compile: 0, allocate: 0 });
  });
});

describe.each(backends)('on %s, input past a fixed limit is refused before the backend starts', (backend) => {
  /** It claims a length and has no elements, so any attempt to copy or scan it ends in another error. */
  const claiming = (Class, length: number) =>
    Object.defineProperty(new Class(1), 'length', { value: length });
  const image = (width, height, channels = 1) => ({
    data: claiming(Uint8Array, width * height * channels),
    width,
    height,
  });
  const [tooMany, keys, pixel] = [claiming(Uint8Array, 2 ** 32), new Uint8Array(1), image(1, 1)];
  const entries = {
    columns: claiming(Uint32Array, 2 ** 30 + 1),
    values: claiming(Float32Array, 2 ** 30 + 1),
  };
  const ends = claiming(Uint32Array, 2 ** 30 + 1);

  test.each([
    ['sum', [tooMany], {}, 2 ** 32 - 1],
    ['filter', [tooMany, { gt: 0 }], {}, 2 ** 32 - 1],
    ['bucketize', [tooMany, 5], {}, 2 ** 32 - 1],
    ['bucketCounts', [keys, 2 ** 20 + 1], {}, 2 ** 20],
    ['histogram', [keys], { bins: 2 ** 20 + 1 }, 2 ** 20],
    ['gaussianBlur', [image(2 ** 27 + 1, 1)], { sigma: 1 }, 2 ** 27],
    ['gaussianBlur', [image(2 ** 15, 2 ** 15, 4)], { sigma: 1 }, 2 ** 32 - 1],
    ['gaussianBlur', [pixel], { sigma: 1, radius: 2 ** 24 + 1 }, 2 ** 24],
    ['convolve', [pixel], { kernelX: { length: 2 ** 25 + 2 } }, 2 ** 25 + 1],
    ['solve', [{ ...matrixOf(1), rowCount: 2 ** 30 + 1, columnCount: 2 ** 30 + 1 }, [1]], {}, 2 ** 30],
    ['solve', [{ ...matrixOf(1), ...entries }, [1]], {}, 2 ** 30],
    ['spmv', [{ ...matrixOf(1), ...entries }, [1]], {}, 2 ** 30],
    ['segmentImage', [image(2 ** 14, 2 ** 14 + 1)], {}, 2 ** 28],
    ['segmentGraph', [{ vertexCount: 2 ** 28 + 1, from: [], to: [], weights: [] }], {}, 2 ** 28],
    ['segmentGraph', [{ vertexCount: 1, from: ends, to: ends, weights: ends }], {}, 2 ** 30],
  ])('%s, case %#', async (name, inputs, options, limit) => {
    const onBackend = () => expect.unreachable('the backend started');
    await expect(main[name](...inputs, { ...options, backend, onBackend })).rejects.toMatchObject({
      name: 'TrefoilError',
      message: expect.stringMatching(`(at most|to) ${limit}$`),
    });
  });
});
