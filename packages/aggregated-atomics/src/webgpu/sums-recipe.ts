// Sums and means by key, and the weighted histogram: see shaders/sum-layout.wgsl.
import { type AnyType, isBigIntType, isFloatType } from '@trefoil/core';
import { bytesOf, sumTypeOf } from '@trefoil/core/internal';
import {
  type BufferSpec,
  buffersOf,
  type Chunk,
  checkBindingSize,
  chunkLength,
  elementsOf,
  forEach,
  linkShader,
  numbersOf,
  type Recipe,
  type Step,
  spanOf,
  splitIntoChunks,
  stepsOf,
  stridingGrid,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { HistogramTask, SumsTask } from '../jobs.js';
import { NO_INDEX, reset } from './steps.js';
import { binsFor, MAX_COPY_BITS, tallySteps } from './tally-recipes.js';
import { tuningFor } from './tuning.js';

export type SumType = 'f32' | 'f64' | 'i64' | 'u64' | 'i128';

/** Room for the bits that are kept, 32 more for carries, and a sign. */
const LIMBS: Record<AnyType, number> = { i32: 3, u32: 3, i64: 4, u64: 4, f32: 10, f64: 6 };

/** The default first. */
export function sumTypesOf(type: AnyType, isMean: boolean): SumType[] {
  if (isMean || isFloatType(type)) return bytesOf(type) === 8 ? ['f64', 'f32'] : ['f32', 'f64'];
  return [isBigIntType(type) ? 'i128' : sumTypeOf(type)];
}

/** It writes `sums` or `means`. `counts` is scratch, unless the caller makes it an output. */
export function sumsRecipe(
  device: GPUDevice,
  task: SumsTask & { resultType: SumType; isMean?: boolean },
): Recipe & { counts: BufferSpec } {
  const { type, count, bucketCount, resultType, isMean = false } = task;
  const [bytes, words, resultWords] = [bytesOf(type), LIMBS[type] + 2, Number(resultType.slice(1)) / 32];
  const { sums: shape, tableWords } = tuningFor(device);
  const slots = 2 ** Math.floor(Math.log2(tableWords / (words + 1)));
  const { keys, values } = buffersOf({ keys: 4 * count, values: bytes * count });
  const { totals, badKey, counts, tops } = buffersOf({
    totals: 4 * words * bucketCount,
    badKey: 4,
    counts: 4 * bucketCount,
    tops: type === 'f64' ? 4 * bucketCount : 4,
  });
  const result = { label: isMean ? 'means' : 'sums', size: 4 * resultWords * bucketCount };
  checkBindingSize(device, `the table of ${bucketCount} sums`, totals.size);

  const [label, numbers] = [`bucket ${result.label} of ${type}`, [numbersOf(type), { LIMBS: LIMBS[type] }]];
  const inputsOf = (chunk: Chunk): Step['bindings'] => ({
    keys: spanOf(keys, chunk),
    values: spanOf(values, chunk, bytes),
  });
  const highest = {
    label: `${label}: tops`,
    count,
    entry: wgsl.entryTop,
    takesMaximum: true,
    loadedWords: 3,
    elementBytes: 8,
  };
  const shader = linkShader(label, wgsl.sums, numbers, {
    WORKGROUP_SIZE: shape.workgroupSize,
    ITEMS: shape.items,
    SLOTS: slots,
    SKIPS_NAN: task.skipNaN,
    IS_CACHE: bucketCount > slots,
    COUNTS: task.needsCounts,
  });
  const copyBits = Math.max(0, Math.min(MAX_COPY_BITS, Math.floor(Math.log2(slots / bucketCount))));
  const finish = [wgsl.finishSums, numbers, { DIVIDES: isMean, RESULT_WORDS: resultWords }];
  const steps = [
    ...(type === 'f64' ? tallySteps(device, { ...highest, totals: tops, badKey, inputsOf }) : []),
    reset(device, totals, badKey, NO_INDEX),
    ...splitIntoChunks(count, chunkLength(device, bytes)).map((chunk) => ({
      shader,
      parameters: { count: chunk, firstIndex: chunk.start, bucketCount, copyBits },
      bindings: { totals, badKey, tops, ...inputsOf(chunk) },
      workgroups: stridingGrid(device, chunk.count / (shape.workgroupSize * shape.items)),
    })),
    forEach(device, `${label}: finish`, finish, { length: bucketCount }, { totals, tops, result, counts }),
  ];
  return { inputs: { keys, values }, outputs: { [result.label]: result, badKey }, steps, counts };
}

/** `sums` has one element more than there are bins, for the values outside them. */
export function weightedHistogramRecipe(
  device: GPUDevice,
  bins: HistogramTask,
  weightType: AnyType,
  resultType: SumType,
): Recipe {
  const [{ type, count, edges }, { binStarts, parameters }] = [bins, binsFor(bins)];
  const [bytes, bucketCount] = [bytesOf(type), edges.length];
  const { values, weights, keys } = buffersOf({
    values: bytes * count,
    weights: bytesOf(weightType) * count,
    keys: 4 * count,
  });
  const binning = splitIntoChunks(count, chunkLength(device, bytes)).map((chunk) =>
    forEach(
      device,
      `bins of ${type}`,
      [wgsl.binKeys, elementsOf(type)],
      { ...parameters, length: chunk, bucketCount },
      { values: spanOf(values, chunk, bytes), keys: spanOf(keys, chunk), binStarts },
    ),
  );
  const adding = sumsRecipe(device, {
    type: weightType,
    count,
    bucketCount,
    resultType,
    skipNaN: false,
    needsCounts: false,
  });
  const steps = [...binning, ...stepsOf(adding, { keys, values: weights })];
  return { inputs: { values, weights }, outputs: { sums: adding.outputs.sums }, steps };
}
