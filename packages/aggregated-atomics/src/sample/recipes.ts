// The sample's three parts, each done in three ways on the same named buffers.
import { constants, countingCollectives, type Recipe, type Step } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/sample-wgsl.js';
import { bucketizeRecipe } from '../webgpu/bucketize-recipe.js';
import { filterRecipe } from '../webgpu/filter-recipe.js';
import { shaderOf, stridingGrid } from '../webgpu/steps.js';
import { extremaRecipe } from '../webgpu/tally-recipes.js';
import { tuningFor } from '../webgpu/tuning.js';
import { BUCKETS, LOWEST } from './input.js';
import type { Outputs } from './variant.js';

export type Way = { name: string } & Record<keyof Outputs, Recipe>;

/** `atomics` is one of the per-*.wgsl. */
async function sampleWay(device: GPUDevice, count: number, name: string, atomics: string): Promise<Way> {
  const { workgroupSize } = tuningFor(device).tally;
  const opening = [
    await countingCollectives(device, workgroupSize),
    constants({ BUCKETS }),
    `const LOWEST = i32(${LOWEST});`,
  ];
  const part = (label: string, source: string, first: number, names: string[]): Step[] => [
    {
      shader: shaderOf('start', ...opening, wgsl.start),
      parameters: [first],
      bindings: [{ name: names[1] }],
      workgroups: [1],
    },
    {
      shader: shaderOf(`${label}, ${name}`, ...opening, atomics, source, wgsl.walk),
      parameters: [count],
      bindings: names.map((buffer) => ({ name: buffer })),
      workgroups: stridingGrid(device, count / workgroupSize),
    },
  ];
  const [all, cells] = [count * 4, BUCKETS * 4];
  return {
    name,
    filter: {
      inputs: { values: all },
      outputs: { kept: all, keptCount: cells },
      scratch: {},
      steps: part('filter', wgsl.partFilter, 0, ['values', 'keptCount', 'kept']),
    },
    buckets: {
      inputs: { keys: all },
      outputs: { counts: cells, indices: all },
      scratch: { filled: cells },
      steps: [
        ...part('count', wgsl.partCount, 0, ['keys', 'counts']),
        ...part('buckets', wgsl.partBuckets, 0, ['keys', 'filled', 'indices', 'counts']),
      ],
    },
    maxima: {
      inputs: { keys: all, values: all },
      outputs: { extrema: cells },
      scratch: {},
      steps: part('maxima', wgsl.partMaxima, LOWEST, ['keys', 'extrema', 'values']),
    },
  };
}

/** The first is the CUDA sample's own. */
export async function waysFor(device: GPUDevice, count: number): Promise<Way[]> {
  const keys = { count, bucketCount: BUCKETS };
  const unordered = { stable: false, indices: false, masked: false };
  return [
    device.features.has('subgroups')
      ? await sampleWay(device, count, 'aggregated by subgroup', wgsl.perSubgroup)
      : await sampleWay(device, count, 'aggregated by workgroup', wgsl.perWorkgroup),
    await sampleWay(device, count, 'one atomic per element', wgsl.perElement),
    {
      name: 'tuned',
      filter: await filterRecipe(device, { type: 'i32', count, thresholds: { gt: 0 }, ...unordered }),
      buckets: await bucketizeRecipe(device, keys),
      maxima: extremaRecipe(device, { ...keys, type: 'i32', wantsLargest: true, skipNaN: false }),
    },
  ];
}
