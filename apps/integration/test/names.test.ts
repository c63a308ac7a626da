// No argument is passed over unseen if it would change the result, and no other is refused.
import { csrFromTriplets } from '@trefoil/core';
import { describe, expect, test } from 'vitest';
import { expectToWork, JOBS, main, reference } from './holding-up/jobs.js';

const [values, keys] = [Float32Array.of(1, 2, 3, 4), Int32Array.of(0, 1, 0, 1)];
const image = { data: values, width: 2, height: 2 };
const triplets = { rowCount: 1, rows: [0], columns: [0], values: [1] };

const ARGUMENTS = {
  ...Object.fromEntries(['sum', 'mean', 'max', 'variance', 'histogram'].map((name) => [name, [values]])),
  filter: [values, { gt: 1 }],
  bucketCounts: [keys, 2],
  bucketMax: [keys, values, 2],
  gaussianBlur: [image],
  segmentImage: [image],
  solve: [csrFromTriplets(triplets), [1]],
};

describe.each([
  ['main', main],
  ['reference', reference],
])('the %s entry', (_, entry) => {
  test.each([
    ['sum', { axis: 0 }, /axis is 0, but must be left out/],
    ['sum', { skipna: true }, /skipna is true, but must be given as skipNaN/],
    ['sum', { skip_nan: true }, /spelled skipNaN/],
    ['sum', { skipNaN: false, skipNan: true }, /spelled skipNaN/],
    ['sum', { nan_policy: 'omit' }, /given as skipNaN/],
    ['sum', { excat: true }, /spelled exact/],
    ['sum', { where: keys }, /filter the elements first/],
    ['mean', { weights: values }, /every element counts once/],
    ['max', { index: true }, /argmax/],
    ['max', { initial: 9 }, /initial is 9/],
    ['variance', { dof: 1 }, /spelled ddof/],
    ['variance', { correction: 1 }, /given as ddof/],
    ['filter', { index: true }, /given as indices/],
    ['filter', { out: values.slice() }, /given as into/],
    ['bucketCounts', { weights: values }, /bucketSum adds weights/],
    ['bucketCounts', { into: new Uint32Array(2) }, /the result is returned/],
    ['bucketMax', { skipna: true }, /given as skipNaN/],
    ['histogram', [0, 2, 4], /options is an Array, but must be an object, such as \{ bins/],
    ['histogram', Float64Array.of(0, 2, 4), /such as \{ bins/],
    ['histogram', { edges: [0, 2, 4] }, /given as bins/],
    ['histogram', { ranges: [0, 4] }, /spelled range/],
    ['gaussianBlur', { sigma: 1, dst: values.slice() }, /given as into/],
    ['gaussianBlur', { sigma: 1, boarder: 'wrap' }, /spelled border/],
    ['gaussianBlur', { sigma: 1, borderType: 4 }, /given as border/],
    ['gaussianBlur', { sigma: 1, ksize: [3, 3] }, /given as radius/],
    ['gaussianBlur', { sigma: 1, order: [0, 1] }, /derivative/],
    ['gaussianBlur', { sigma: 1, dtype: 'uint8' }, /given as outputType/],
    ['solve', { tol: 1e-3 }, /given as tolerance/],
    ['solve', { rtol: 1e-3 }, /given as tolerance/],
    ['solve', { atol: 1e-3 }, /tolerance is relative/],
    ['solve', { maxiter: 5 }, /given as maxIterations/],
    ['solve', { M: () => {} }, /preconditioner may be/],
    ['segmentImage', { conectivty: 8 }, /spelled connectivity/],
    ['segmentImage', { neighbors: 8 }, /given as connectivity/],
  ])('refuses %s with %o', async (name, options, message) => {
    await expect((async () => entry[name](...ARGUMENTS[name], options))()).rejects.toMatchObject({
      code: 'invalid-argument',
      message: expect.stringMatching(message),
    });
  });
});

test('slices are not read as channels, and a decoder may give its bits as depth', () => {
  const volume = { data: new Uint8Array(16), width: 2, height: 2, depth: 4 };
  expect(() => reference.gaussianBlur(volume, { sigma: 1 })).toThrow(
    /depth is 4, but must be given as channels/,
  );
  expect(() => reference.segmentImage({ ...volume, depth: 2 })).toThrow(/depth is 2/);
  for (const own of [{ depth: 8 }, { depth: 'uchar' }, { depth: 1 }, { channels: 4 }, { alpha: true }])
    expect(reference.gaussianBlur({ ...volume, ...own }, { sigma: 1 }).channels).toBe(4);
});

test('triplets are not read as square, or from 0, against what they say', () => {
  expect(() => csrFromTriplets({ ...triplets, shape: [1, 5] })).toThrow(/given as columnCount/);
  expect(() => csrFromTriplets(triplets, { base: 1 })).toThrow(/count from 0/);
  expect(() => csrFromTriplets(triplets, { symetric: true })).toThrow(/spelled symmetric/);
});

test('triplets of more rows than a solver takes are refused', () => {
  expect(() => csrFromTriplets({ ...triplets, rowCount: 2 ** 30 + 1 })).toThrow(/from 0 to 1073741824/);
});

const OWN_KEYS = {
  label: 'a',
  table: 'sales',
  info: {},
  stale: true,
  worker: 3,
  order: 'newest',
  index: 7,
  output: 'a.png',
};
const HARMLESS = { axis: null, weights: undefined, keepdims: false, nan_policy: 'propagate', origin: 0 };
const OF_OTHER_FUNCTIONS = {
  skipNaN: true,
  stable: true,
  connectivity: 4,
  border: 'nearest',
  tolerance: 1e-8,
};

test.each(JOBS)("$name takes a caller's own keys, and those that change nothing", (job) =>
  expectToWork(job, job.inputs(20), { ...OWN_KEYS, ...HARMLESS, ...OF_OTHER_FUNCTIONS }),
);
