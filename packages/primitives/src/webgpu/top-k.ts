// Finds the k-th element, collects the elements up to it in their own order, and sorts those.
import { bytesOf } from '@trefoil/core/internal';
import {
  type BufferSpec,
  buffersOf,
  chunkLength,
  elementsOf,
  forEach,
  linkShader,
  quickCollectives,
  type Recipe,
  type Step,
  spanOf,
  stridingSize,
} from '@trefoil/runtime-webgpu/internal';
import type { Shape } from '../columns.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { sortSteps } from './recipes.js';
import { scanInRanges } from './scan.js';
import { selectSteps } from './select.js';
import { tuningFor } from './tuning.js';

interface Search extends Shape {
  k: number;
  values: BufferSpec;
  /** Where each value lies in the input, if they are only some of it. */
  candidateIndices?: BufferSpec;
}

/** Narrowing costs a second search, which pays if it leaves at most this share of the input. */
const MAX_CANDIDATE_SHARE = 1 / 4;

/** Ranges of the input are ranked by their maxima. Only the best k of them can hold any of the best k elements. */
async function narrow(device: GPUDevice, search: Search): Promise<[Step[], Search]> {
  const { type, count, k, values } = search;
  const [size, { items }, bytes] = [stridingSize(device), tuningFor(device), bytesOf(type)];
  // This makes the two searches equally long.
  const wanted = Math.max(Math.sqrt(count / k), count / device.limits.maxComputeWorkgroupsPerDimension);
  const rangeLength = size * items * Math.ceil(wanted / (size * items));
  if (k * rangeLength > count * MAX_CANDIDATE_SHARE || count > chunkLength(device, bytes))
    return [[], search];

  const [rangeCount, length, whole] = [Math.ceil(count / rangeLength), k * rangeLength, { start: 0, count }];
  const { totals, candidates, candidateIndices } = buffersOf({
    totals: bytes * rangeCount,
    candidates: bytes * length,
    candidateIndices: 4 * length,
  });
  const parts = [wgsl.rangeMaximum, elementsOf(type), await quickCollectives(device, size)];
  const maximising: Step = {
    shader: linkShader('topK: maxima', wgsl.totalRanges, parts, { ITEMS: items, IS_DESCENDING: false }),
    parameters: { count: whole, rangeLength },
    bindings: { values, totals },
    workgroups: [rangeCount],
  };
  const ranges = await collect(device, {
    type: bytes === 4 ? 'u32' : 'u64',
    count: rangeCount,
    k,
    values: totals,
  });
  const taking = forEach(
    device,
    'topK: candidates',
    [wgsl.takeRanges, elementsOf(type)],
    { length: { start: 0, count: length }, count: whole, rangeLength },
    { values, ranges: ranges.bestIndices, candidates, candidateIndices },
  );
  return [
    [maximising, ...ranges.steps, taking],
    { type, count: length, k, values: candidates, candidateIndices },
  ];
}

async function collect(
  device: GPUDevice,
  search: Search,
): Promise<Record<'best' | 'bestIndices', BufferSpec> & { steps: Step[] }> {
  const { type, count, k, values, candidateIndices } = search;
  const bytes = bytesOf(type);
  const { best, bestIndices } = buffersOf({ best: bytes * k, bestIndices: 4 * k });
  const { steps, searches } = selectSteps(device, {
    ...search,
    descending: true,
    searchCount: 1,
    ranks: wgsl.kthRank,
  });
  const indices = candidateIndices ? wgsl.candidateIndex : 'fn indexOf(place: u32) -> u32 { return place; }';
  const collecting = await scanInRanges(device, 'topK', {
    count,
    elementBytes: bytes,
    job: [wgsl.collectBest, indices, elementsOf(type), { IS_DESCENDING: true }],
    scatteredLength: k,
    inputsOf: (chunk) => ({ values: spanOf(values, chunk, bytes), searches }),
    outputsOf: (_, window) => ({
      best: spanOf(best, window, bytes),
      bestIndices: spanOf(bestIndices, window),
      candidateIndices,
    }),
  });
  return { best, bestIndices, steps: [...steps, ...collecting] };
}

export async function topKRecipe(
  device: GPUDevice,
  { type, count, k }: Shape & { k: number },
): Promise<Recipe> {
  const inputs = buffersOf({ values: bytesOf(type) * count });
  const outputs = buffersOf({ top: bytesOf(type) * k, indices: 4 * k });
  if (k === 0) return { inputs, outputs, steps: [] };

  const [narrowing, search] = await narrow(device, { type, count, k, ...inputs });
  const { steps, best, bestIndices } = await collect(device, search);
  const buffers = { keys: best, values: bestIndices, sortedKeys: outputs.top, sortedValues: outputs.indices };
  const few = [wgsl.sortFew, elementsOf(type), { IS_DESCENDING: true }];
  const sorting =
    k <= tuningFor(device).maxCompared
      ? [forEach(device, 'topK: sort', few, { length: { start: 0, count: k } }, buffers)]
      : await sortSteps(device, { type, count: k, descending: true }, buffers);
  return { inputs, outputs, steps: [...narrowing, ...steps, ...sorting] };
}
