// A case that accepts a trivially wrong output only seems to test something.
import { isDeepStrictEqual } from 'node:util';
import * as atomics from '@trefoil/aggregated-atomics/oracle';
import * as plainAtomics from '@trefoil/aggregated-atomics/reference';
import * as cg from '@trefoil/conjugate-gradient/oracle';
import { solve, spmv } from '@trefoil/conjugate-gradient/reference';
import * as convolution from '@trefoil/convolution/oracle';
import { convolve, gaussianBlur } from '@trefoil/convolution/reference';
import { ELEMENT_TYPES, STORED_ARRAYS } from '@trefoil/core';
import { OPERATIONS } from '@trefoil/reduction';
import * as reduction from '@trefoil/reduction/oracle';
import * as plainReduction from '@trefoil/reduction/reference';
import * as segmentation from '@trefoil/segmentation-tree/oracle';
import { segmentGraph, segmentImage } from '@trefoil/segmentation-tree/reference';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const maxCount = 2 ** 16;
const sizes = { maxCount, maxBucketCount: maxCount };

/** A job's contract gives its own right output. */
function job(name, contract) {
  const typed = ([own, { truth }]) => [own, STORED_ARRAYS[contract.signature.outputs[own].type].from(truth)];
  return [name, contract, (input) => Object.fromEntries(Object.entries(contract.expect(input)).map(typed))];
}

const ofType = (type) => [
  job(`the job sum of ${type}`, reduction.createSumContract({ type, specialValues: type[0] === 'f' })),
  job(`the job filter of ${type}`, atomics.createThresholdContract({ type, specialValues: type[0] === 'f' })),
  job(
    `the job bucket-max of ${type}`,
    atomics.createBucketMaxPortContract({ type, specialValues: type[0] === 'f' }),
  ),
  ...OPERATIONS.map((name) => [
    `${name} of ${type}`,
    reduction.reductionContract(name, type, { maxCount }),
    ({ values, others }) => ({ value: { ...plainReduction }[name](values, others) }),
  ]),
  [
    `filter of ${type}`,
    atomics.createFilterContract(type, sizes),
    ({ values, conditions }) => ({ kept: plainAtomics.filter(values, conditions) }),
  ],
  ...[
    ['bucketMax', 'maxima', atomics.createBucketMaxContract],
    ['bucketMin', 'minima', atomics.createBucketMinContract],
  ].map(([name, output, create]) => [
    `${name} of ${type}`,
    create(type, sizes),
    ({ keys, values, bucketCount }) => ({ [output]: { ...plainAtomics }[name](keys, values, bucketCount) }),
  ]),
  [
    `histogram of ${type}`,
    atomics.createHistogramContract(type, sizes),
    ({ values, ...bins }) => {
      const { edges, ...counts } = plainAtomics.histogram(values, bins);
      return counts;
    },
  ],
];

const CONTRACTS = [
  ...ELEMENT_TYPES.flatMap(ofType),
  job('the job bucketize', atomics.bucketizeContract),
  job('the job convolve', convolution.createConvolveContract({ specialValues: true })),
  job('the job cg', cg.cgContract),
  job('the job cg, with iterates', cg.createCgContract({ iterates: true })),
  job('the job segment', segmentation.segmentContract),
  [
    'bucketCounts',
    atomics.createBucketCountsContract(sizes),
    ({ keys, bucketCount }) => ({ counts: plainAtomics.bucketCounts(keys, bucketCount) }),
  ],
  [
    'bucketize',
    atomics.createBucketizeContract(sizes),
    ({ keys, bucketCount }) => plainAtomics.bucketize(keys, bucketCount),
  ],
  ...['u8', 'u16', 'f32'].map((type) => [
    `convolve of ${type}`,
    convolution.imageConvolveContract({ type }),
    (input) => convolve(input, input),
  ]),
  ['gaussianBlur', convolution.imageBlurContract({ type: 'f32' }), (input) => gaussianBlur(input, input)],
  [
    'solve',
    cg.createSolveContract({ maxSize: 400 }),
    ({ b, tolerance, ...matrix }) => solve(matrix, b, { tolerance }),
  ],
  ['spmv', cg.createSpmvContract('f64', { maxSize: 400 }), ({ x, ...matrix }) => ({ y: spmv(matrix, x) })],
  [
    'segmentImage',
    segmentation.createImageTreeContract({ maxPixels: 3000 }),
    (input) => segmentImage(input, input),
  ],
  [
    'segmentGraph',
    segmentation.createGraphTreeContract({ maxVertices: 2000 }),
    (input) => segmentGraph(input),
  ],
];

/** Their terms cancel, so rounding in a right port can be larger than the answer, and 0 is within the bound. */
const CANCELLING =
  /^(cancellation|cancelling|overflow on the way|large taps that cancel)\b|^normal \{"count":\d{5}/;

/** The named cases, and the probes of up to `maxCount` elements. */
function* inputsOf({ cases, probes, generator }) {
  for (const { name, input } of cases) yield [name, input()];
  const small = (probes?.(1, false) ?? []).filter(
    (probe) => Object.values(probe.sizes).reduce((a, b) => a * b) <= maxCount,
  );
  for (const { name, sizes: own, input } of small) yield [`${name} ${JSON.stringify(own)}`, input(own, 1)];
  for (const [i, input] of fc.sample(generator, { seed: 1, numRuns: cases.length ? 0 : 5 }).entries())
    yield [`random input ${i}`, input];
}

/** Replaces the elements of every array and a reduction's value. Sizes and other fields stay. */
function filled(part, fill, name) {
  if (ArrayBuffer.isView(part)) return part.map((value, i) => fill(value, i, part));
  if (name === 'value') return part.constructor(fill(Number(part), 0));
  if (Array.isArray(part)) return part.map((own) => filled(own, fill));
  if (typeof part !== 'object') return part;
  return Object.fromEntries(Object.entries(part).map(([key, own]) => [key, filled(own, fill, key)]));
}

const zero = (value) => (value === 0 ? value : 0);

/** For where zeros are right. The elements differ, since a segment may have any label. */
function farOff(_, i, array) {
  if (!array || array instanceof Float64Array) return 2 ** 1000;
  return array instanceof Float32Array ? 2 ** 100 : 77 + i;
}

test.each(CONTRACTS)('each case of %s rejects a trivially wrong output', (_, contract, port) => {
  const lenient = [];
  for (const [name, input] of inputsOf(contract)) {
    const right = port(input);
    expect(contract.judge(input, right), name).toEqual([]);
    const [same, zeros, far] = [(value) => value, zero, farOff].map((fill) => filled(right, fill));
    const wrong = isDeepStrictEqual(zeros, same) || CANCELLING.test(name) ? far : zeros;
    // An empty output cannot be wrong in its elements.
    if (!isDeepStrictEqual(wrong, same) && contract.judge(input, wrong).length === 0) lenient.push(name);
  }
  expect(lenient).toEqual([]);
});
