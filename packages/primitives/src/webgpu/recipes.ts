// A recipe for each function. Its buffers have the names that a plan's `encode` takes.

import { bytesOf } from '@trefoil/core/internal';
import {
  addWords,
  type BufferSpec,
  buffersOf,
  type Chunk,
  chunkLength,
  elementsOf,
  fill,
  forEach,
  type Recipe,
  type Span,
  type Step,
  spanOf,
  splitIntoChunks,
} from '@trefoil/runtime-webgpu/internal';
import type { Shape } from '../columns.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { KeyType, ScanOperation } from '../types.js';
import { type RadixSort, radixSortSteps } from './radix.js';
import { ALIGNED_WORDS, scanInRanges, scanOnce } from './scan.js';
import { selectSteps } from './select.js';
import { tuningFor } from './tuning.js';

/** What `badIndex` holds when every index is in range. */
export const NO_INDEX = 0xffffffff;

type SortTask = Shape & { descending: boolean };
type SortBuffers = Pick<RadixSort, 'keys' | 'sortedKeys' | 'values' | 'sortedValues'>;

export function sortSteps(
  device: GPUDevice,
  { type, count, descending }: SortTask,
  buffers: SortBuffers,
): Promise<Step[]> {
  const keyFile = [wgsl.sortKeys, elementsOf(type), { IS_DESCENDING: descending }];
  return radixSortSteps(device, 'sort', { count, keyBits: 8 * bytesOf(type), keyFile, ...buffers });
}

export async function scanRecipe(
  device: GPUDevice,
  task: Shape & { op: ScanOperation; inclusive: boolean },
): Promise<Recipe> {
  const { type, count, op } = task;
  const bytes = bytesOf(type);
  const { values, result } = buffersOf({ values: bytes * count, result: bytes * count });
  const sum = type[0] === 'f' ? wgsl.sumOfFloats : wgsl.sumOfIntegers;
  const operation = op === 'sum' ? sum : [wgsl.runningExtremum, { IS_MINIMUM: op === 'min' }];
  const common = [operation, elementsOf(type), { IS_INCLUSIVE: task.inclusive }];
  const scan = bytes === 4 && operation !== wgsl.sumOfFloats ? scanOnce : scanInRanges;
  const steps = await scan(device, 'scan', {
    count,
    elementBytes: bytes,
    job: [wgsl.scanElements, common],
    quadJob: [wgsl.scanQuads, common],
    isSlow: operation === wgsl.sumOfFloats,
    inputsOf: (chunk) => ({ values: spanOf(values, chunk, bytes) }),
    outputsOf: (chunk) => ({ result: spanOf(result, chunk, bytes) }),
  });
  return { inputs: { values }, outputs: { result }, steps };
}

export async function sortRecipe(device: GPUDevice, task: SortTask): Promise<Recipe> {
  const size = bytesOf(task.type) * task.count;
  const { keys, sortedKeys } = buffersOf({ keys: size, sortedKeys: size });
  return {
    inputs: { keys },
    outputs: { sortedKeys },
    steps: await sortSteps(device, task, { keys, sortedKeys }),
  };
}

export async function argsortRecipe(device: GPUDevice, task: SortTask): Promise<Recipe> {
  const { keys, indices } = buffersOf({ keys: bytesOf(task.type) * task.count, indices: 4 * task.count });
  const steps = await sortSteps(device, task, { keys, values: 'indices', sortedValues: indices });
  return { inputs: { keys }, outputs: { indices }, steps };
}

export async function sortByKeyRecipe(
  device: GPUDevice,
  task: SortTask & { valueType: KeyType },
): Promise<Recipe> {
  const [keys, values] = [task.type, task.valueType].map((type) => bytesOf(type) * task.count);
  const [inputs, outputs] = [
    buffersOf({ keys, values }),
    buffersOf({ sortedKeys: keys, sortedValues: values }),
  ];
  return { inputs, outputs, steps: await sortSteps(device, task, { ...inputs, ...outputs }) };
}

/** `result` gets the count, and then the element at each of `ranksOf`, in 8 bytes each. */
export async function quantilesRecipe(
  device: GPUDevice,
  task: Shape & { fractions: Float64Array },
): Promise<Recipe> {
  const { type, count } = task;
  const [bytes, rankCount] = [bytesOf(type), 2 * task.fractions.length + 1];
  const { values, sorted, result, fractions } = buffersOf({
    values: bytes * count,
    sorted: bytes * count,
    result: 8 * (1 + rankCount),
    // The last rank is that of the fraction 1.
    fractions: Float64Array.from([...task.fractions, 1]),
  });
  const [ends, parameters] = [
    { inputs: { values }, outputs: { result } },
    { length: rankCount, count: { start: 0, count } },
  ];
  if (rankCount <= tuningFor(device).maxSearches) {
    const search = {
      ...task,
      values,
      fractions,
      descending: false,
      searchCount: rankCount,
      ranks: wgsl.quantileRanks,
    };
    const { steps, searches } = selectSteps(device, search);
    const take = forEach(device, 'quantiles', [wgsl.takeFound, elementsOf(type)], parameters, {
      searches,
      result,
    });
    return { ...ends, steps: [...steps, take] };
  }
  const taking = splitIntoChunks(count, chunkLength(device, bytes)).map((window) => {
    const [visit, own] = [[wgsl.takeRanks, elementsOf(type)], { ...parameters, windowStart: window.start }];
    return forEach(device, 'quantiles', visit, own, {
      sorted: spanOf(sorted, window, bytes),
      fractions,
      result,
    });
  });
  const sorting = await sortSteps(
    device,
    { type, count, descending: false },
    { keys: values, sortedKeys: sorted },
  );
  return { ...ends, steps: [...sorting, ...taking] };
}

/** `count` is that of the indices. */
export function gatherRecipe(
  device: GPUDevice,
  { type, count, valueCount }: Shape & { valueCount: number },
): Recipe {
  const [bytes, most] = [bytesOf(type), chunkLength(device, bytesOf(type))];
  const inputs = buffersOf({ values: bytes * valueCount, indices: 4 * count });
  const outputs = buffersOf({ result: bytes * count, badIndex: 4 });
  const { badIndex } = outputs;
  const windows = valueCount > 0 ? splitIntoChunks(valueCount, most) : [{ start: 0, count: 0 }];
  const steps = splitIntoChunks(count, most).flatMap((chunk) =>
    windows.map((window) => {
      const parameters = {
        length: chunk,
        firstIndex: chunk.start,
        valueCount,
        windowStart: window.start,
        windowLength: window.count,
      };
      const [indices, result] = [spanOf(inputs.indices, chunk), spanOf(outputs.result, chunk, bytes)];
      const bindings = { values: spanOf(inputs.values, window, bytes), indices, result, badIndex };
      return forEach(device, 'gather', [wgsl.gather, elementsOf(type)], parameters, bindings);
    }),
  );
  const reset = forEach(device, 'fill', fill, { length: 1, word: NO_INDEX }, { words: badIndex });
  return { inputs, outputs, steps: [reset, ...steps] };
}

export async function runLengthsRecipe(device: GPUDevice, { type, count }: Shape): Promise<Recipe> {
  const bytes = bytesOf(type);
  const { keys } = buffersOf({ keys: bytes * count });
  const outputs = buffersOf({ runKeys: bytes * count, offsets: 4 * (count + 1), runCount: 4 });
  // `offsets` is one longer, so its last window may have no keys.
  const keysIn = (buffer: BufferSpec, { start, count: length }: Chunk): Span =>
    spanOf(buffer, { start, count: Math.min(length, count - start) }, bytes);
  const steps = await scanOnce(device, 'runLengths', {
    count,
    elementBytes: bytes,
    job: [wgsl.findRuns, addWords, elementsOf(type), { IS_DESCENDING: false }],
    scatteredLength: count + 1,
    inputsOf: (chunk) => ({
      keys: keysIn(keys, chunk),
      earlierKeys: keysIn(keys, { start: Math.max(0, chunk.start - ALIGNED_WORDS), count: ALIGNED_WORDS }),
    }),
    outputsOf: (_, window) => ({
      ...outputs,
      runKeys: keysIn(outputs.runKeys, window),
      offsets: spanOf(outputs.offsets, window),
    }),
  });
  return { inputs: { keys }, outputs, steps };
}
