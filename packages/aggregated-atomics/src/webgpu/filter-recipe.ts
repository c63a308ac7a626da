import { bytesOf, refusal } from '@trefoil/core/internal';
import { lookBackFor } from '@trefoil/primitives/internal';
import {
  buffersOf,
  chunkLength,
  countingCollectives,
  elementsOf,
  forEach,
  linkShader,
  type Parameters,
  type Recipe,
  type Step,
  spanOf,
  splitIntoChunks,
  stepsOf,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { FilterTask, Test } from '../jobs.js';
import { predicateOf } from '../order.js';
import { reset, wordsOf } from './steps.js';
import { tuningFor } from './tuning.js';

export function conditionParameters({ type, thresholds }: Test): Parameters {
  const { kept, dropped } = predicateOf(type, thresholds);
  return { kept: wordsOf(kept), dropped: wordsOf(dropped) };
}

const OWN_NAMES = ['values', 'mask', 'kept', 'keptCount', 'count', 'conditions', 'dispatches'];

/** Each other column is an input of its own name, and a step that narrows a mask. */
export async function filterRecipe(device: GPUDevice, task: FilterTask): Promise<Recipe> {
  const { count, masked, where } = task;
  const tests = Object.entries(where);
  const recipe = await maskedFilterRecipe(device, { ...task, masked: masked || tests.length > 0 });
  if (tests.length === 0) return recipe;

  const { mask, narrowed } = buffersOf({ mask: 4 * count, narrowed: 4 * count });
  const inputs: Recipe['inputs'] = { values: recipe.inputs.values, ...(masked && { mask }) };
  const narrowing = tests.flatMap(([name, test], i) => {
    if (OWN_NAMES.includes(name))
      throw refusal(`where.${name} has the name of one of the plan's own buffers`);
    const [bytes, { kept: within, dropped: without }] = [bytesOf(test.type), conditionParameters(test)];
    const column = { label: name, size: bytes * count };
    inputs[name] = column;
    return splitIntoChunks(count, chunkLength(device, bytes)).map((chunk) =>
      forEach(
        device,
        'filter: another column',
        [wgsl.maskColumn, elementsOf(test.type)],
        { length: chunk, within, without, earlier: i > 0 ? 2 : Number(masked) },
        {
          column: spanOf(column, chunk, bytes),
          mask: spanOf(masked ? mask : column, chunk),
          narrowed: spanOf(narrowed, chunk),
        },
      ),
    );
  });
  return { inputs, outputs: recipe.outputs, steps: [...narrowing, ...stepsOf(recipe, { mask: narrowed })] };
}

async function maskedFilterRecipe(device: GPUDevice, task: FilterTask): Promise<Recipe> {
  const { type, count, masked, indices } = task;
  const tuning = tuningFor(device);
  const bytes = bytesOf(type);
  const outputBytes = indices ? 4 : bytes;
  const windows = splitIntoChunks(count, chunkLength(device, outputBytes));
  // A chunk runs once for each window that it may reach, and must choose the same places each time.
  const stable = task.stable || windows.length > 1;

  const { workgroupSize, items } = stable ? tuning.stableFilter : tuning.unorderedFilter;
  const tileLength = workgroupSize * items;
  const chunks = splitIntoChunks(count, chunkLength(device, bytes, tileLength));
  const { part, tileStates } = lookBackFor(
    device,
    stable && count > 0 ? Math.ceil(chunks[0].count / tileLength) : 0,
    true,
  );
  const shader = linkShader(
    `filter of ${type}`,
    wgsl.filter,
    await countingCollectives(device, workgroupSize),
    elementsOf(type),
    indices ? wgsl.outputIndices : wgsl.outputValues,
    stable ? [wgsl.reserveStable, part] : wgsl.reserveUnordered,
    { ITEMS: items, IS_MASKED: masked },
  );
  const { values, mask, kept, keptCount, chunkStarts, unused } = buffersOf({
    values: count * bytes,
    mask: count * 4,
    kept: count * outputBytes,
    keptCount: 4,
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
