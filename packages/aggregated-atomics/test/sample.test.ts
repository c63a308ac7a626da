import { sample } from '@trefoil/aggregated-atomics/sample';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { withoutSubgroups } from '../../../test-support/devices.js';
import { createCheck } from '../dist/sample/check.js';

const program = sample.prepare();

// A software adapter takes half a minute over the nine kernels.
test.each(backends.filter((backend) => backend !== 'webgpu' || isThorough))(
  "%s gives the CUDA sample's numbers",
  async (backend) => {
    expect(await program.run(backend)).toMatchObject({
      passed: true,
      result: {
        count: 8001536,
        keptSum: 20008244,
        bucketCounts: [1998464, 1999544, 1999008, 2001252, 2001732],
        maxima: [2147483578, 2147482561, 2147482882, 2147483611, 2147482359],
      },
    });
  },
);

describe.skipIf(!hasWebgpu)('webgpu runs three ways, and each is right', () => {
  test.each([
    ['subgroup', async () => undefined],
    ['workgroup', withoutSubgroups],
  ])('aggregating by %s', async (unit, open) => {
    const { passed, result } = await sample.prepare({ n: 20_001 }).run('webgpu', { device: await open() });
    expect(result.variants.map(({ name }) => name)).toEqual([
      `aggregated by ${unit}`,
      'one atomic per element',
      'tuned',
    ]);
    expect(passed).toBe(true);
  });
});

test.each([
  ['filter', Int32Array.of(1, 1), /0 to 4 are kept 0, 2, 0/],
  ['buckets', { offsets: [0, 4, 4, 4, 4, 4], indices: [0, 1, 2, 3] }, /buckets hold 4, 0/],
  ['buckets', { offsets: [0, 2, 3, 3, 3, 4], indices: [0, 1, 2, 3] }, /bucket 0 holds index 1/],
  ['buckets', { offsets: [0, 2, 3, 3, 3, 4], indices: [0, 0, 1, 3] }, /index 0 twice/],
  ['maxima', Int32Array.of(0, 0, 0, 0, 0), /must be -1, -2, -2147483648/],
])("the check refuses wrong %s that the CUDA sample's would pass", (part, result, fault) => {
  const check = createCheck({ keys: Int32Array.of(0, 1, 0, 4), values: Int32Array.of(-1, -2, -3, -4) });
  const right = {
    filter: { result: Int32Array.of(4, 1) },
    buckets: { result: { offsets: Uint32Array.of(0, 2, 3, 3, 3, 4), indices: [2, 0, 1, 3] } },
    maxima: { result: Int32Array.of(-1, -2, -(2 ** 31), -(2 ** 31), -4) },
  };
  const given = result.offsets ? { ...result, offsets: Uint32Array.from(result.offsets) } : result;
  expect(check({ ...right, [part]: { result: given } })).toEqual({ [part]: expect.stringMatching(fault) });
});

test.each([[{ n: 0 }], [{ n: 2 ** 25 + 1 }], [{ kernel: 1 }]])('%o is refused', (flags) => {
  expect(() => sample.prepare(flags)).toThrow(/but must be/);
});
