import * as atomics from '@trefoil/aggregated-atomics';
import * as oracle from '@trefoil/aggregated-atomics/oracle';
import { ANY_TYPES, ELEMENT_TYPES } from '@trefoil/core';
import { isThorough } from '../../../test-support/backends.js';

/** The judge adds exactly, which takes long. */
const MAX_SUMMED = isThorough ? 100_000 : 20_000;

const filterVariant = (type, flags) => ({
  name: ['filter of', type, ...Object.entries(flags).map(([name, on]) => (on ? name : 'unordered'))].join(
    ' ',
  ),
  contractOf: (sizes) => oracle.createFilterContract(type, { ...flags, ...sizes }),
  portOf:
    (where) =>
    async ({ values, conditions }) => ({
      kept: await atomics.filter(values, conditions, { ...flags, ...where }),
    }),
});

/** Every function on every element type, with each option that changes what runs. */
export const variants = [
  ...ELEMENT_TYPES.flatMap((type) => [
    ...[{}, { stable: false }, { indices: true, masked: true }, { stable: false, masked: true }].map(
      (flags) => filterVariant(type, flags),
    ),
    {
      name: `bucketMax of ${type}`,
      contractOf: (sizes) => oracle.createBucketMaxContract(type, sizes),
      portOf:
        (where) =>
        async ({ keys, values, bucketCount }) => ({
          maxima: await atomics.bucketMax(keys, values, bucketCount, where),
        }),
    },
    {
      name: `bucketMin of ${type}`,
      contractOf: (sizes) => oracle.createBucketMinContract(type, sizes),
      portOf:
        (where) =>
        async ({ keys, values, bucketCount }) => ({
          minima: await atomics.bucketMin(keys, values, bucketCount, where),
        }),
    },
    {
      name: `histogram of ${type}`,
      contractOf: (sizes) => oracle.createHistogramContract(type, sizes),
      portOf:
        (where) =>
        ({ values, ...bins }) =>
          atomics.histogram(values, { ...bins, ...where }),
    },
  ]),
  ...ANY_TYPES.flatMap((type) =>
    [
      ['bucketSum', 'sums', oracle.createBucketSumContract, {}],
      ['bucketMean', 'means', oracle.createBucketMeanContract, { skipNaN: true }],
    ].map(([name, output, contractOf, options]) => ({
      name: `${name} of ${type}`,
      contractOf: (sizes) =>
        contractOf(type, {
          ...sizes,
          ...options,
          maxCount: Math.min(sizes.maxCount ?? MAX_SUMMED, MAX_SUMMED),
        }),
      portOf:
        (where) =>
        async ({ keys, values, bucketCount }) => ({
          [output]: await Reflect.get(atomics, name)(keys, values, bucketCount, { ...options, ...where }),
        }),
    })),
  ),
  {
    name: 'bucketCounts',
    contractOf: (sizes) => oracle.createBucketCountsContract(sizes),
    portOf:
      (where) =>
      async ({ keys, bucketCount }) => ({ counts: await atomics.bucketCounts(keys, bucketCount, where) }),
  },
  {
    name: 'bucketize',
    contractOf: (sizes) => oracle.createBucketizeContract(sizes),
    portOf:
      (where) =>
      ({ keys, bucketCount }) =>
        atomics.bucketize(keys, bucketCount, where),
  },
];
