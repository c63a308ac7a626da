import type { Family } from './recipe.js';

export const families: readonly Family[] = [
  {
    base: 'bucketize-backwards.js',
    correct: [
      { name: 'backwards', about: 'Each bucket is in descending order.' },
      {
        name: 'declared',
        about: 'Counts in 16 bits, and declares the sizes at which that is enough.',
        edits: [
          ['export default', "export const supports = 'count <= 65535';\n\nexport default"],
          ['counts = new Uint32Array', 'counts = new Uint16Array'],
        ],
      },
    ],
    wrong: [
      {
        name: 'short-counts',
        about: 'Counts have 16 bits.',
        edits: [['counts = new Uint32Array', 'counts = new Uint16Array']],
      },
      {
        name: 'fixed-table',
        about: 'The table of counts has room for 4,096 buckets.',
        edits: [['new Uint32Array(bucketCount);', 'new Uint32Array(4096);']],
      },
      {
        name: 'float-indices',
        about: 'Indices pass through f32.',
        edits: [[']]] = i;', ']]] = Math.fround(i);']],
      },
      {
        name: 'skips-empty',
        about: 'The offset after an empty bucket is never written.',
        edits: [['offsets[key + 1] =', 'if (counts[key] > 0) offsets[key + 1] =']],
      },
    ],
  },
  {
    base: 'bucketize-ranks.wgsl',
    correct: [
      { name: 'ranks', about: 'Keeps the rank that counting gave each key, and fills buckets from the end.' },
    ],
    wrong: [
      {
        name: 'uncleared-counts',
        about: 'The counts are not cleared.',
        edits: [['// trefoil: fill(counts, 0)\n', '']],
      },
      {
        name: 'writes-past-end',
        about: 'The scan takes one bucket too many, and writes past the offsets.',
        edits: [['key < params.bucketCount', 'key <= params.bucketCount']],
      },
      {
        name: 'plain-increment',
        about: 'Counting is a load and a store.',
        isRace: true,
        edits: [
          [
            'atomicAdd(&counts[keys[i]], 1);',
            'atomicLoad(&counts[keys[i]]); atomicStore(&counts[keys[i]], ranks[i] + 1);',
          ],
        ],
      },
    ],
  },
];
