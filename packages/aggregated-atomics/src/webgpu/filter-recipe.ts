import { ELEMENT_BYTES } from '@trefoil/core';
import {
  buffersOf,
  chunkLength,
  countingCollectives,
  elementsOf,
  linkShader,
  type Parameters,
  type Recipe,
  type Step,
  spanOf,
  splitIntoChunks,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { FilterTask } from '../jobs.js';
import { predicateOf } from '../order.js';
import { reset, wordsOf } from './steps.js';
import { tuningFor } from './tuning.js';

export function conditionParameters({
  type,
  thresholds,
}: Pick<FilterTask, 'type' | 'thresholds'>): Parameters {
  const { kept, dropped } = predicateOf(type, thresholds);
  return { kept: wordsOf(kept), dropped: wordsOf(dropped) };
}

export async function filterRecipe(device: GPUDevice, task: FilterTask): Promise<Recipe> {
  const { type, count, masked, indices } = task;
  const tuning = tuningFor(device);
  const bytes = ELEMENT_BYTES[type];
  const outputBytes = indices ? 4 : bytes;
  const windows = splitIntoChunks(count, chunkLength(device, outputBytes));
  // A chunk runs once for each window that it may reach, and must choose the same places each time.
  const stable = task.stable || windows.length > 1;

  const { workgroupSize, items } = stable ? tuning.stableFilter : tuning.unorderedFilter;
  const tileLength = workgroupSize * items;
  const shader = linkShader(
    `filter of ${type}`,
    wgsl.filter,
    await countingCollectives(device, workgroupSize),
    elementsOf(type),
    indices ? wgsl.outputIndices : wgsl.outputValues,
    stable ? wgsl.reserveStable : wgsl.reserveUnordered,
    { ITEMS: items, IS_MASKED: masked, MAX_SPINS: tuning.maxSpins, STATE_WORDS: tuning.stateWords },
  );
  const chunks = splitIntoChunks(count, chunkLength(device, bytes, tileLength));
  const stateCount = stable && count > 0 ? Math.ceil(chunks[0].count / tileLength) * tuning.stateWords : 1;
  const { values, mask, kept, keptCount, tileStates, chunkStarts, unused } = buffersOf({
    values: count * bytes,
    mask: count * 4,
    kept: count * outputBytes,
    keptCount: 4,
    tileStates: stateCount * 4,
    chunkStarts: new Uint32Array(chunks.length + 1),
    unused: 4,
  });

  const conditions = conditionParameters(task);
  const runs = chunks.flatMap((chunk, number) =>
    windows
      .filter(({ start }) => start < chunk.start + chunk.count)
      .map(
        (window): Step => ({
          shader,
          parameters: {
            ...conditions,
            count: chunk,
            firstIndex: chunk.start,
            chunk: number,
            windowStart: window.start,
            windowLength: window.count,
          },
          bindings: {
            values: spanOf(values, chunk, bytes),
            mask: spanOf(masked ? mask : values, chunk),
            output: spanOf(kept, window, outputBytes),
            keptCount,
            ...(stable && { tileStates, chunkStarts }),
          },
          workgroups: workgroupGrid(device, Math.ceil(chunk.count / tileLength)),
        }),
      ),
  );
  // A later chunk may be empty, and must then leave the count as it is.
  const clearStates = stable && runs.length > 1 ? [reset(device, tileStates, unused, 0)] : [];
  return {
    inputs: { values, ...(masked && { mask }) },
    outputs: { kept, keptCount },
    steps: [
      reset(device, tileStates, keptCount, 0),
      ...runs.flatMap((run, i) => (i > 0 ? [...clearStates, run] : [run])),
    ],
  };
}
