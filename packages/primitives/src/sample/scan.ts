// The CUDA sample `scan`: exclusive sums of arrays of each power of two from 4 to 2^18, which lie end to end.
import { createRand, type Sample } from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { scan } from '../index.js';
import { scanRecipe } from '../webgpu/recipes.js';
import { measure, throughput } from './measure.js';
import { scanWorkloads } from './workloads.js';

const [DEFAULT_COUNT, MAX_COUNT] = [13 * 2 ** 19, 2 ** 26];
const LENGTHS = Array.from({ length: 17 }, (_, i) => 4 << i);

/** Sums wrap, so an array's scan is the whole scan less its value at the array's start. */
function isRight(values: Uint32Array, sums: Uint32Array, length: number): boolean {
  for (let start = 0; start < values.length; start += length) {
    for (let i = start, sum = 0; i < Math.min(start + length, values.length); sum = (sum + values[i++]) | 0) {
      if (((sums[i] - sums[start]) | 0) !== sum) return false;
    }
  }
  return true;
}

export const scanSample: Sample = {
  name: 'scan',
  summary: 'Finds the running sums of an array, and checks them in stretches of 4 to 262,144 elements',
  flags: [{ name: 'n', kind: 'integer', description: `how many elements (default: ${DEFAULT_COUNT})` }],
  examples: ['--backend webgpu', '--n=1e6'],
  quickFlags: { n: 2 ** 19 },
  workloads: scanWorkloads,

  prepare(flags = {}) {
    for (const name of Object.keys(flags)) checkChoice('a flag', name, ['n']);
    const count = checkInteger('--n', flags.n ?? DEFAULT_COUNT, 1, MAX_COUNT);
    let input: Uint32Array | undefined;
    return {
      heading: `${count} elements`,
      async run(backend, context = {}) {
        input ??= new Uint32Array(count).map(createRand(2009));
        const values = input;
        const { ms, outputs } = await measure(backend, context, {
          inputs: { values },
          recipe: (device) => scanRecipe(device, { type: 'u32', count, op: 'sum', inclusive: false }),
          call: async () => [await scan(values, { backend, inclusive: false })],
        });
        const [sums] = outputs;
        const wrong = [...LENGTHS, count].filter((length) => sums[0] !== 0 || !isRight(values, sums, length));
        const verdict =
          wrong.length === 0 ? 'right for arrays of every length' : `wrong for arrays of ${wrong.join(', ')}`;
        const lines = [`last sum ${sums[count - 1]}`, `${throughput(count, ms)}; ${verdict}`];
        return { passed: wrong.length === 0, ms, result: { last: sums[count - 1] }, lines };
      },
    };
  },
};
