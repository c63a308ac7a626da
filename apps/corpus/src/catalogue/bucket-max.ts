import type { Family } from './recipe.js';

export const families: readonly Family[] = [
  {
    base: 'bucket-max-private.js',
    correct: [{ name: 'private', about: 'Merges a private table for each share of the input.' }],
    wrong: [
      {
        name: 'from-zero',
        about: 'Maxima start from 0.',
        edits: [['-(2 ** 31)', '0']],
      },
      {
        name: 'negated-max',
        about: 'An empty bucket gives -INT_MAX, which is one too high.',
        edits: [['-(2 ** 31)', '-(2 ** 31 - 1)']],
      },
      {
        name: 'float-table',
        about: 'The private table holds f32.',
        edits: [['table = new Int32Array', 'table = new Float32Array']],
      },
      {
        name: 'kept-output',
        about: 'The output is reused, and cleared only when its size changes.',
        edits: [
          ['const SHARE', 'let maxima;\nconst SHARE'],
          ['const maxima =', 'if (maxima?.length !== bucketCount) maxima ='],
        ],
      },
    ],
  },
  {
    base: 'bucket-max-shared.wgsl',
    correct: [{ name: 'shared', about: 'Keeps the first 1,024 buckets in workgroup memory.' }],
    wrong: [
      {
        name: 'zeroed-table',
        about: "The workgroup's table is left at zero.",
        edits: [['atomicStore(&table[slot], EMPTY);', '']],
      },
      {
        name: 'no-overflow-path',
        about: "Keys beyond the workgroup's table are dropped.",
        edits: [[' else { atomicMax(&maxima[key], values[i]); }', '']],
      },
      {
        name: 'test-then-store',
        about: 'The maximum is a comparison and then a store.',
        isRace: true,
        edits: [
          [
            'atomicMax(&table[key], values[i]);',
            'if (values[i] > atomicLoad(&table[key])) { atomicStore(&table[key], values[i]); }',
          ],
        ],
      },
    ],
  },
];
