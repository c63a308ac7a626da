// The CUDA sample `radixSortThrust`: sorts random keys, by default with their indices as values.
import { createRand, type Sample, type SampleFlag } from '@trefoil/core';
import { checkChoice, checkFlag, checkInteger } from '@trefoil/core/internal';
import { sort, sortByKey } from '../index.js';
import { sortByKeyRecipe, sortRecipe } from '../webgpu/recipes.js';
import { measure, throughput, type Words } from './measure.js';
import { sortWorkloads } from './workloads.js';

const [DEFAULT_COUNT, MAX_COUNT] = [2 ** 20, 2 ** 26];

const FLAGS: readonly SampleFlag[] = [
  { name: 'n', kind: 'integer', description: `how many keys (default: ${DEFAULT_COUNT})` },
  { name: 'keybits', kind: 'integer', description: 'how many random bits a key has (default: 32)' },
  { name: 'keysonly', kind: 'switch', description: 'sort no values' },
  { name: 'float', kind: 'switch', description: 'the keys are f32 from 0 to 1' },
  { name: 'iterations', kind: 'integer', description: 'how many runs to time (default: up to 100)' },
  { name: 'quiet', kind: 'switch', description: 'leave the first and last key out of the report' },
];

function createKeys(count: number, bits: number, isFloat: boolean): Words {
  const rand = createRand();
  const words = new Uint32Array(count).map(() => ((rand() << 16) ^ rand()) >>> (32 - bits));
  return isFloat ? Float32Array.from(words, (word) => word / 2 ** bits) : words;
}

/** `wanted` are the sorted keys' bits. A value is its key's index, so equal keys must have ascending values. */
function faultOf(keys: Words, wanted: Uint32Array, [sorted, values]: Uint32Array[]): string | undefined {
  const bits = new Uint32Array(keys.buffer);
  for (let i = 0; i < wanted.length; i++) {
    if (sorted[i] !== wanted[i]) return `key ${i} is out of place`;
    if (values && bits[values[i]] !== sorted[i]) return `value ${i} has lost its key`;
    if (values && sorted[i] === sorted[i - 1] && values[i] <= values[i - 1])
      return `values ${i - 1} and ${i} changed their order`;
  }
  return undefined;
}

export const sortSample: Sample = {
  name: 'radixSortThrust',
  summary: 'Sorts random keys, and values with them',
  flags: FLAGS,
  examples: ['--backend webgpu', '--n=1e6 --float --keysonly'],
  quickFlags: { n: 2 ** 16 },
  workloads: sortWorkloads,

  prepare(flags = {}) {
    for (const name of Object.keys(flags))
      checkChoice(
        'a flag',
        name,
        FLAGS.map((flag) => flag.name),
      );
    const count = checkInteger('--n', flags.n ?? DEFAULT_COUNT, 1, MAX_COUNT);
    const bits = checkInteger('--keybits', flags.keybits ?? 32, 1, 32);
    const runs =
      flags.iterations === undefined ? undefined : checkInteger('--iterations', flags.iterations, 1, 1000);
    const [keysOnly, isFloat, isQuiet] = ['keysonly', 'float', 'quiet'].map((name) =>
      checkFlag(`--${name}`, flags[name]),
    );
    const task = { type: isFloat ? 'f32' : 'u32', valueType: 'u32', count, descending: false } as const;
    let input: { keys: Words; wanted: Words } | undefined;
    return {
      heading: `${count} ${task.type} keys of ${bits} bits${keysOnly ? '' : ', with values'}`,
      async run(backend, context = {}) {
        const keys = input?.keys ?? createKeys(count, bits, isFloat);
        input ??= { keys, wanted: keys.toSorted() };
        const values = new Uint32Array(keysOnly ? 0 : count).map((_, i) => i);
        const { ms, outputs } = await measure(backend, context, {
          runs,
          inputs: keysOnly ? { keys } : { keys, values },
          recipe: (device) => (keysOnly ? sortRecipe : sortByKeyRecipe)(device, task),
          call: async () =>
            keysOnly
              ? [await sort(keys, { backend })]
              : Object.values(await sortByKey(keys, values, { backend })),
        });
        const fault = faultOf(keys, new Uint32Array(input.wanted.buffer), outputs);
        const sorted = isFloat ? new Float32Array(outputs[0].buffer) : outputs[0];
        const result = { first: sorted[0], last: sorted[count - 1] };
        const lines = [
          `first key ${result.first}, last ${result.last}`,
          `${throughput(count, ms)}; ${fault ? `wrong: ${fault}` : 'sorted'}`,
        ];
        return { passed: !fault, ms, result, lines: lines.slice(isQuiet ? 1 : 0) };
      },
    };
  },
};
