// The sample's three parts, each done in three ways on the same named buffers.
import {
  type BufferSpec,
  buffersOf,
  countingCollectives,
  linkShader,
  type Recipe,
  type ShaderFile,
  type Step,
  stridingGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/sample-wgsl.js';
import { bucketizeRecipe } from '../webgpu/bucketize-recipe.js';
import { filterRecipe } from '../webgpu/filter-recipe.js';
import { extremaRecipe } from '../webgpu/tally-recipes.js';
import { tuningFor } from '../webgpu/tuning.js';
import { BUCKETS, LOWEST } from './input.js';
import type { Outputs } from './variant.js';

export type Way = { name: string } & Record<keyof Outputs, Recipe>;

/** `atomics` is one of the per-*.wgsl. */
async function sampleWay(device: GPUDevice, count: number, name: string, atomics: ShaderFile): Promise<Way> {
  const { workgroupSize } = tuningFor(device).tally;
  const common = [
    await countingCollectives(device, workgroupSize),
    { BUCKETS },
    `const LOWEST = i32(${LOWEST});`,
  ];
  const start = linkShader('start', wgsl.start, { BUCKETS });
  const part = (
    label: string,
    file: ShaderFile,
    first: number,
    bindings: Record<string, BufferSpec>,
  ): Step[] => [
    { shader: start, parameters: { first }, bindings: { cells: bindings.cells }, workgroups: [1] },
    {
      shader: linkShader(`${label}, ${name}`, wgsl.walk, file, atomics, common),
      parameters: { count },
      bindings,
      workgroups: stridingGrid(device, count / workgroupSize),
    },
  ];
  const { keys, values, kept, indices } = buffersOf({
    keys: count * 4,
    values: count * 4,
    kept: count * 4,
    indices: count * 4,
  });
  const { cells, counts } = buffersOf({ cells: BUCKETS * 4, counts: BUCKETS * 4 });
  return {
    name,
    filter: {
      inputs: { values: keys },
      outputs: { kept, keptCount: cells },
      steps: part('filter', wgsl.partFilter, 0, { keys, cells, kept }),
    },
    buckets: {
      inputs: { keys },
      outputs: { counts, indices },
      steps: [
        ...part('count', wgsl.partCount, 0, { keys, cells: counts }),
        ...part('buckets', wgsl.partBuckets, 0, { keys, cells, indices, counts }),
      ],
    },
    maxima: {
      inputs: { keys, values },
      outputs: { extrema: cells },
      steps: part('maxima', wgsl.partMaxima, LOWEST, { keys, cells, values }),
    },
  };
}

/** The first is the CUDA sample's own. */
export async function waysFor(device: GPUDevice, count: number): Promise<Way[]> {
  const keys = { count, bucketCount: BUCKETS };
  const unordered = { stable: false, indices: false, masked: false, where: {} };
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
