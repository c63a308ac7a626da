import { type Family, FLUSHING, keepingBits, SHUFFLE } from './recipe.js';

export const families: readonly Family[] = [
  {
    base: 'sum-serial.js',
    correct: [
      { name: 'serial', about: 'Adds from left to right in f32.' },
      {
        name: 'kahan',
        about: "Kahan's compensated sum in f32.",
        edits: [
          ['let total = 0;', 'let total = 0, lost = 0;'],
          [
            'total = round(total + values[i]);',
            `const term = round(values[i] - lost);
    const next = round(total + term);
    lost = round(round(next - total) - term);
    total = next;`,
          ],
        ],
      },
      {
        name: 'flushed',
        about: 'Flushes subnormal terms and totals to zero.',
        edits: [
          ['Math.fround', FLUSHING],
          ['+ values[i]', '+ round(values[i])'],
        ],
      },
    ],
    wrong: [
      {
        name: 'running-total',
        about: 'The total lives on from the last call.',
        edits: [
          ['  let total = 0;\n', ''],
          ['const round', 'let total = 0;\nconst round'],
        ],
      },
      {
        name: 'float-index',
        about: 'The index passes through an f32, which skips odd ones above 2^24.',
        edits: [['values[i]', 'values[round(i)]']],
      },
      {
        name: 'skips-small',
        about: 'Terms under 1e-12 count as zero.',
        edits: [['total = round(', 'if (Math.abs(values[i]) > 1e-12) total = round(']],
      },
    ],
  },
  {
    base: 'sum-pairwise.js',
    correct: [
      { name: 'pairwise', about: 'Folds tiles of 256, and then their sums.' },
      {
        name: 'shuffled',
        about: 'Adds the sums of tiles in a new order in every call.',
        edits: [['return sums;', `return ${SHUFFLE}(sums);`]],
      },
    ],
    wrong: [
      {
        name: 'stale-slots',
        about: 'A short tile keeps the slots of the tile before.',
        edits: [['slots.fill(0, length);', 'if (tile === 0) slots.fill(0, length);']],
      },
      {
        name: 'three-passes',
        about: 'Three passes are taken to be enough, as they are up to 2^24 values.',
        edits: [['while (terms.length > 1)', 'for (let pass = 0; pass < 3; pass++)']],
      },
      {
        name: 'tf32',
        about: 'Terms are loaded with 11 bits of precision.',
        edits: [
          [
            'const TILE',
            `const narrow = ${keepingBits(11)};
const TILE`,
          ],
          ['terms[start + lane]', 'terms.length > TILE ? narrow(terms[start + lane]) : terms[start + lane]'],
        ],
      },
    ],
  },
  {
    base: 'sum-tiles.wgsl',
    correct: [{ name: 'tiles', about: 'A workgroup for each tile, which adds neighbours first.' }],
    wrong: [
      {
        name: 'dropped-tile',
        about: 'The last pass rounds the number of tiles down.',
        edits: [['(params.count + TILE - 1) / TILE', 'max(params.count / TILE, min(params.count, 1))']],
      },
      {
        name: 'reads-past-end',
        about: 'The last row of a tile is read whole.',
        edits: [['if (row + lane < end) { share += values[row + lane]; }', 'share += values[row + lane];']],
      },
      {
        name: 'uncleared-output',
        about: 'The total is added to an output that nothing cleared.',
        edits: [['sum[0] = total', 'sum[0] += total']],
      },
      {
        name: 'no-barrier',
        about: 'The tree has no barriers, as if the workgroup ran in lockstep.',
        isRace: true,
        edits: [['    workgroupBarrier();\n', '']],
      },
      {
        name: 'subgroups-of-64',
        about: 'One subgroup is taken to span the 64 lanes of the workgroup.',
        edits: [
          ['struct Params', 'enable subgroups;\n\nstruct Params'],
          ['combine(lane, share)', 'subgroupAdd(share)'],
        ],
      },
      {
        name: 'steps-over-end',
        about: 'The loop ends only on meeting the end exactly.',
        hangs: true,
        edits: [['row < end; row +=', 'row != end; row +=']],
      },
    ],
  },
  {
    base: 'sum-shuffles.cu',
    correct: [{ name: 'shuffles', about: 'Loads quads, shuffles within warps and adds blocks atomically.' }],
    wrong: [
      {
        name: 'dropped-tail',
        about: 'The values after the last whole quad are left out.',
        edits: [['  FOR_EACH(i, count % 4) share += values[count - 1 - i];\n', '']],
      },
      {
        name: 'no-sync',
        about: "The first warp reads the others' totals without waiting for them.",
        isRace: true,
        edits: [['  __syncthreads();\n', '']],
      },
      {
        name: 'plain-add',
        about: 'Blocks add to the total without an atomic.',
        isRace: true,
        edits: [['atomicAdd(sum, total)', '*sum += total']],
      },
    ],
  },
];
