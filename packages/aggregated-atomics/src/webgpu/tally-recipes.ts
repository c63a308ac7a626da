// Counts, extrema and histograms: shaders/tally.wgsl with different entries.
import { ELEMENT_ARRAYS, ELEMENT_BYTES } from '@trefoil/core';
import { constants, type Recipe, type Span, type Step } from '@trefoil/runtime-webgpu/internal';
import { emptyExtrema } from '../arrays.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { BucketTask, ExtremaTask, HistogramTask } from '../jobs.js';
import { binsOf } from '../order.js';
import { type Chunk, chunkLength, spanOf, splitIntoChunks } from './chunks.js';
import { elementSource, forEach, NO_INDEX, reset, shaderOf, stridingGrid, wordsOf } from './steps.js';
import { tuningFor } from './tuning.js';

/** One for each bank of workgroup memory. */
const MAX_COPY_BITS = 5;

interface Tally extends BucketTask {
  label: string;
  /** Defines `load` and `entryOf`. */
  entrySource: string;
  takesMaximum?: boolean;
  /** How many words `load` reads, and the size of the largest element among them. */
  loadedWords: number;
  elementBytes: number;
  totals: string;
  inputsOf(chunk: Chunk): Span[];
  moreParameters?: number[];
}

function tallySteps(device: GPUDevice, tally: Tally): Step[] {
  const { bucketCount, totals, takesMaximum = false, moreParameters = [] } = tally;
  const { tally: shape, tableWords, mergesRunsBelowCopies } = tuningFor(device);
  const copyBits = Math.min(MAX_COPY_BITS, Math.floor(Math.log2(tableWords / bucketCount)));
  const items = Math.ceil(shape.items / tally.loadedWords);
  const shader = shaderOf(
    tally.label,
    constants({
      WORKGROUP_SIZE: shape.workgroupSize,
      ITEMS: items,
      TABLE_WORDS: tableWords,
      TAKES_MAXIMUM: takesMaximum,
      MERGES_RUNS: 2 ** copyBits < mergesRunsBelowCopies,
    }),
    tally.entrySource,
    copyBits >= 0 ? wgsl.tableWhole : wgsl.tableCache,
    wgsl.tally,
  );
  return [
    reset(device, totals, bucketCount, 'badKey', NO_INDEX),
    ...splitIntoChunks(tally.count, chunkLength(device, tally.elementBytes)).map((chunk) => ({
      shader,
      parameters: [chunk.count, chunk.start, bucketCount, Math.max(copyBits, 0), ...moreParameters],
      bindings: [{ name: totals }, { name: 'badKey' }, ...tally.inputsOf(chunk)],
      workgroups: stridingGrid(device, chunk.count / (shape.workgroupSize * items)),
    })),
  ];
}

export function countsRecipe(device: GPUDevice, { count, bucketCount }: BucketTask): Recipe {
  return {
    inputs: { keys: count * 4 },
    outputs: { counts: bucketCount * 4, badKey: 4 },
    scratch: {},
    steps: tallySteps(device, {
      count,
      bucketCount,
      label: 'bucket counts',
      entrySource: wgsl.entryCount,
      loadedWords: 1,
      elementBytes: 4,
      totals: 'counts',
      inputsOf: (chunk) => [spanOf('keys', chunk)],
    }),
  };
}

export function extremaRecipe(device: GPUDevice, task: ExtremaTask): Recipe {
  const { type, count, bucketCount, wantsLargest } = task;
  const bytes = ELEMENT_BYTES[type];
  const label = `bucket ${wantsLargest ? 'maxima' : 'minima'} of ${type}`;
  const merit = [
    constants({ WANTS_LARGEST: wantsLargest, SKIPS_NAN: task.skipNaN }),
    elementSource(type),
    wgsl.merit,
  ].join('\n');
  const parts = type === 'f64' ? ['highWords', 'lowWords'] : ['highWords'];
  const tallies = parts.flatMap((totals) =>
    tallySteps(device, {
      count,
      bucketCount,
      label,
      entrySource: merit + constants({ TAKES_LOW_WORDS: totals === 'lowWords' }) + wgsl.entryExtremum,
      takesMaximum: true,
      loadedWords: 1 + bytes / 4,
      elementBytes: bytes,
      totals,
      inputsOf: (chunk) => [
        spanOf('keys', chunk),
        spanOf('values', chunk, bytes),
        // The first dispatch does not read this binding.
        totals === 'lowWords' ? { name: 'highWords' } : spanOf('keys', chunk),
      ],
    }),
  );
  const [low, high = low] = new Uint32Array(emptyExtrema(new ELEMENT_ARRAYS[type](), 1, wantsLargest).buffer);
  const finish = forEach(
    device,
    `${label}: finish`,
    merit + wgsl.finishExtrema,
    [bucketCount, 0, low, high],
    [parts.at(-1), 'highWords', 'extrema'],
  );
  return {
    inputs: { keys: count * 4, values: count * bytes },
    outputs: { extrema: bucketCount * bytes, badKey: 4 },
    scratch: Object.fromEntries(parts.map((name) => [name, bucketCount * 4])),
    steps: [...tallies, finish],
  };
}

/** `counts` has one word more than there are bins, for the values outside them. */
export function histogramRecipe(device: GPUDevice, { type, count, edges }: HistogramTask): Recipe {
  const bytes = ELEMENT_BYTES[type];
  const bins = edges.length - 1;
  const { inside, starts } = binsOf(type, edges);
  const guess = Float32Array.of(edges[0], bins / (edges[bins] - edges[0]));
  return {
    inputs: { values: count * bytes },
    outputs: { counts: (bins + 1) * 4 },
    scratch: {
      badKey: 4,
      binStarts: type === 'f64' ? new Uint32Array(starts.slice().buffer) : Uint32Array.from(starts, Number),
    },
    steps: tallySteps(device, {
      count,
      bucketCount: bins + 1,
      label: `histogram of ${type}`,
      entrySource: elementSource(type) + wgsl.entryBin,
      loadedWords: 2,
      elementBytes: bytes,
      totals: 'counts',
      inputsOf: (chunk) => [spanOf('values', chunk, bytes), { name: 'binStarts' }],
      moreParameters: [...wordsOf(inside), starts.length - 1, ...new Uint32Array(guess.buffer)],
    }),
  };
}
