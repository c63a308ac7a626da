import { type Family, SHUFFLE } from './recipe.js';

export const families: readonly Family[] = [
  {
    base: 'filter-backwards.js',
    correct: [
      { name: 'backwards', about: 'Gives the values in reverse.' },
      {
        name: 'shuffled',
        about: 'Tiles end in a new order in every call.',
        edits: [['tiles.reverse()', `${SHUFFLE}(tiles)`]],
      },
    ],
    wrong: [
      {
        name: 'at-least',
        about: 'Values equal to the threshold are kept.',
        edits: [['> threshold', '>= threshold']],
      },
      {
        name: 'by-difference',
        about: 'The comparison is a subtraction, which wraps.',
        edits: [['values[i] > threshold', '((values[i] - threshold) | 0) > 0']],
      },
      {
        name: 'through-floats',
        about: 'The kept values pass through f32.',
        edits: [['= values[i];', '= Math.fround(values[i]);']],
      },
      {
        name: 'capped-grid',
        about: 'At most 16,384 tiles are launched.',
        edits: [['Math.ceil(values.length / TILE)', 'Math.min(Math.ceil(values.length / TILE), 16384)']],
      },
    ],
  },
  {
    base: 'filter-runs.wgsl',
    correct: [{ name: 'runs', about: 'Each invocation reserves room for a run of four, in a 2D dispatch.' }],
    wrong: [
      {
        name: 'dispatch-limit',
        about: 'A 1D dispatch, which exceeds 65,535 workgroups.',
        edits: [['min(ceil(count / 256), 4096), ceil(count / 256 / 4096)', 'ceil(count / 256)']],
      },
      {
        name: 'unsigned',
        about: 'The comparison is unsigned.',
        edits: [['values[i] > params.threshold', 'u32(values[i]) > u32(params.threshold)']],
      },
      {
        name: 'one-too-far',
        about: 'The bound lets in the element after the last.',
        edits: [['i < params.count', 'i <= params.count']],
      },
      {
        name: 'load-then-store',
        about: 'Room is reserved by a load and a store.',
        isRace: true,
        edits: [
          [
            'atomicAdd(&keptLength, own);',
            'atomicLoad(&keptLength);\n  atomicStore(&keptLength, place + own);',
          ],
        ],
      },
    ],
  },
  {
    base: 'filter-ballot.cu',
    correct: [{ name: 'ballot', about: 'One atomic for each warp, with ranks from a ballot.' }],
    wrong: [
      {
        name: 'stale-counter',
        about: 'The counter on the device is never reset.',
        edits: [['  check(cudaMemcpyToSymbol(keptLength, &length, sizeof length));\n', '']],
      },
      {
        name: 'lane-as-rank',
        about: "A value's place is its lane, not its rank among those kept.",
        edits: [['__popc(votes & ((1u << lane) - 1))', 'lane']],
      },
      {
        name: 'clamped-grid',
        about: 'The grid is cut to 65,535 blocks, with no stride loop.',
        edits: [['values.size / BLOCK + 1', 'std::min(values.size / BLOCK + 1, 65535)']],
      },
    ],
  },
];
