import { ELEMENT_BYTES } from '@trefoil/core';
import { constants, countingCollectives, type Recipe, workgroupGrid } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { FilterTask } from '../jobs.js';
import { predicateOf } from '../order.js';
import { chunkLength, spanOf, splitIntoChunks } from './chunks.js';
import { elementSource, reset, shaderOf, wordsOf } from './steps.js';
import { tuningFor } from './tuning.js';

export async function filterRecipe(device: GPUDevice, task: FilterTask): Promise<Recipe> {
  const { type, count, masked, indices } = task;
  const tuning = tuningFor(device);
  const bytes = ELEMENT_BYTES[type];
  const outputBytes = indices ? 4 : bytes;
  const windows = splitIntoChunks(count, chunkLength(device, outputBytes));
  // A chunk runs once for each window that it may reach, and must choose the same places each time.
  const stable = task.stable || windows.length > 1;

  const shape = stable ? tuning.stableFilter : tuning.unorderedFilter;
  const { items } = shape;
  const tileLength = shape.workgroupSize * items;
  const shader = shaderOf(
    `filter of ${type}`,
    await countingCollectives(device, shape.workgroupSize),
    constants({
      ITEMS: items,
      IS_MASKED: masked,
      MAX_SPINS: tuning.maxSpins,
      STATE_WORDS: tuning.stateWords,
    }),
    elementSource(type),
    indices ? wgsl.outputIndices : wgsl.outputValues,
    stable ? wgsl.reserveStable : wgsl.reserveUnordered,
    wgsl.filter,
  );
  const { kept, dropped } = predicateOf(type, task.thresholds);
  const chunks = splitIntoChunks(count, chunkLength(device, bytes, tileLength));
  const stateCount = stable && count > 0 ? Math.ceil(chunks[0].count / tileLength) * tuning.stateWords : 1;

  const runs = chunks.flatMap((chunk) =>
    windows
      .filter(({ start }) => start < chunk.start + chunk.count)
      .map((window) => ({
        shader,
        parameters: [
          ...[kept, dropped].flatMap(wordsOf),
          ...[chunk.count, chunk.start, chunk.number],
          ...[window.start, window.count],
        ],
        bindings: [
          spanOf('values', chunk, bytes),
          spanOf(masked ? 'mask' : 'values', chunk),
          spanOf('kept', window, outputBytes),
          { name: 'keptCount' },
          ...(stable ? [{ name: 'tileStates' }, { name: 'chunkStarts' }] : []),
        ],
        workgroups: workgroupGrid(device, Math.ceil(chunk.count / tileLength)),
      })),
  );
  const clear = reset(device, 'tileStates', stateCount, 'keptCount', 0);
  return {
    inputs: { values: count * bytes, ...(masked && { mask: count * 4 }) },
    outputs: { kept: count * outputBytes, keptCount: 4 },
    scratch: { tileStates: stateCount * 4, chunkStarts: new Uint32Array(chunks.length + 1) },
    steps: [clear, ...runs.flatMap((run, i) => (stable && i > 0 ? [clear, run] : [run]))],
  };
}
