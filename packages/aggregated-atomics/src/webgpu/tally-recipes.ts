// Counts, extrema and histograms: shaders/tally.wgsl with different entries.
import { ELEMENT_ARRAYS, ELEMENT_BYTES } from '@trefoil/core';
import {
  type BufferSpec,
  buffersOf,
  type Chunk,
  chunkLength,
  elementsOf,
  forEach,
  linkShader,
  type Parameters,
  type Recipe,
  type ShaderPart,
  type Step,
  spanOf,
  splitIntoChunks,
  stridingGrid,
} from '@trefoil/runtime-webgpu/internal';
import { emptyExtrema } from '../arrays.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { BucketTask, ExtremaTask, HistogramTask } from '../jobs.js';
import { binsOf } from '../order.js';
import { NO_INDEX, reset, wordsOf } from './steps.js';
import { tuningFor } from './tuning.js';

/** One for each bank of workgroup memory. */
export const MAX_COPY_BITS = 5;

interface Tally {
  label: string;
  count: number;
  /** One of the entry-*.wgsl, with what it needs. */
  entry: ShaderPart;
  takesMaximum?: boolean;
  /** How many words `load` reads, and the size of the largest element among them. */
  loadedWords: number;
  elementBytes: number;
  /** A word for each bucket. */
  totals: BufferSpec;
  badKey: BufferSpec;
  inputsOf(chunk: Chunk): Step['bindings'];
  parameters?: Parameters;
}

export function tallySteps(device: GPUDevice, tally: Tally): Step[] {
  const { totals, badKey, takesMaximum = false } = tally;
  const { tally: shape, tableWords, mergesRunsBelowCopies } = tuningFor(device);
  const bucketCount = totals.size / 4;
  const copyBits = Math.min(MAX_COPY_BITS, Math.floor(Math.log2(tableWords / bucketCount)));
  const items = Math.ceil(shape.items / tally.loadedWords);
  const shader = linkShader(
    tally.label,
    wgsl.tally,
    tally.entry,
    copyBits >= 0 ? wgsl.tableWhole : wgsl.tableCache,
    {
      WORKGROUP_SIZE: shape.workgroupSize,
      ITEMS: items,
      TABLE_WORDS: tableWords,
      TAKES_MAXIMUM: takesMaximum,
      MERGES_RUNS: 2 ** copyBits < mergesRunsBelowCopies,
    },
  );
  return [
    reset(device, totals, badKey, NO_INDEX),
    ...splitIntoChunks(tally.count, chunkLength(device, tally.elementBytes)).map((chunk) => ({
      shader,
      parameters: {
        count: chunk,
        firstIndex: chunk.start,
        bucketCount,
        copyBits: Math.max(copyBits, 0),
        ...tally.parameters,
      },
      bindings: { totals, badKey, ...tally.inputsOf(chunk) },
      workgroups: stridingGrid(device, chunk.count / (shape.workgroupSize * items)),
    })),
  ];
}

export function countsRecipe(device: GPUDevice, { count, bucketCount }: BucketTask): Recipe {
  const { keys, counts, badKey } = buffersOf({ keys: count * 4, counts: bucketCount * 4, badKey: 4 });
  const steps = tallySteps(device, {
    label: 'bucket counts',
    count,
    entry: wgsl.entryCount,
    loadedWords: 1,
    elementBytes: 4,
    totals: counts,
    badKey,
    inputsOf: (chunk) => ({ keys: spanOf(keys, chunk) }),
  });
  return { inputs: { keys }, outputs: { counts, badKey }, steps };
}

export function extremaRecipe(device: GPUDevice, task: ExtremaTask): Recipe {
  const { type, count, bucketCount, wantsLargest } = task;
  const bytes = ELEMENT_BYTES[type];
  const label = `bucket ${wantsLargest ? 'maxima' : 'minima'} of ${type}`;
  const elements = [elementsOf(type), { WANTS_LARGEST: wantsLargest, SKIPS_NAN: task.skipNaN }];
  const inputs = buffersOf({ keys: count * 4, values: count * bytes });
  const { extrema, badKey } = buffersOf({ extrema: bucketCount * bytes, badKey: 4 });
  const { highWords, lowWords } = buffersOf({ highWords: bucketCount * 4, lowWords: bucketCount * 4 });
  const tallies = (type === 'f64' ? [highWords, lowWords] : [highWords]).flatMap((totals) =>
    tallySteps(device, {
      label,
      count,
      entry: [wgsl.entryExtremum, elements, { TAKES_LOW_WORDS: totals === lowWords }],
      takesMaximum: true,
      loadedWords: 1 + bytes / 4,
      elementBytes: bytes,
      totals,
      badKey,
      inputsOf: (chunk) => ({
        keys: spanOf(inputs.keys, chunk),
        values: spanOf(inputs.values, chunk, bytes),
        // The first tally does not read this binding.
        highWords: totals === lowWords ? highWords : spanOf(inputs.keys, chunk),
      }),
    }),
  );
  const [low, high = low] = new Uint32Array(emptyExtrema(new ELEMENT_ARRAYS[type](), 1, wantsLargest).buffer);
  const finish = forEach(
    device,
    `${label}: finish`,
    [wgsl.finishExtrema, elements],
    { length: bucketCount, empty: [low, high] },
    { lowWords: type === 'f64' ? lowWords : highWords, highWords, extrema },
  );
  return { inputs, outputs: { extrema, badKey }, steps: [...tallies, finish] };
}

/** What shaders/bins.wgsl needs. */
export function binsFor({ type, edges }: HistogramTask): { binStarts: BufferSpec; parameters: Parameters } {
  const [{ inside, starts }, bins] = [binsOf(type, edges), edges.length - 1];
  const binStarts =
    type === 'f64' ? new Uint32Array(starts.slice().buffer) : Uint32Array.from(starts, Number);
  const guess = { origin: edges[0], binsPerUnit: bins / (edges[bins] - edges[0]) };
  return {
    ...buffersOf({ binStarts }),
    parameters: { inside: wordsOf(inside), lastBin: starts.length - 1, ...guess },
  };
}

/** `counts` has one word more than there are bins, for the values outside them. */
export function histogramRecipe(device: GPUDevice, task: HistogramTask): Recipe {
  const [{ type, count, edges }, { binStarts, parameters }] = [task, binsFor(task)];
  const bytes = ELEMENT_BYTES[type];
  const { values, counts, badKey } = buffersOf({
    values: count * bytes,
    counts: edges.length * 4,
    badKey: 4,
  });
  const steps = tallySteps(device, {
    label: `histogram of ${type}`,
    count,
    entry: [wgsl.entryBin, elementsOf(type)],
    loadedWords: 2,
    elementBytes: bytes,
    totals: counts,
    badKey,
    inputsOf: (chunk) => ({ values: spanOf(values, chunk, bytes), binStarts }),
    parameters,
  });
  return { inputs: { values }, outputs: { counts }, steps };
}
