// The steps of shaders/parts/segments.wgsl, for each chunk of the input and window of the segments.
import { isFloatType } from '@trefoil/core';
import { bytesOf } from '@trefoil/core/internal';
import {
  buffersOf,
  chunkLength,
  linkShader,
  maxBindingBytes,
  type Recipe,
  type Step,
  spanOf,
  splitIntoChunks,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { RESULT_BYTES, type ResultType } from '../webgpu/results.js';
import type { PartsTask } from './job.js';
import { partShadersFor } from './shaders.js';

/** A window's offsets are one more than its segments, and the next window must start aligned. */
const SPARE_WORDS = 64;

/** No integer stands for the least or greatest of nothing. */
export function needsElements({ operation, type }: PartsTask): boolean {
  return (operation === 'min' || operation === 'max') && !isFloatType(type);
}

export function segmentsRecipe(
  device: GPUDevice,
  task: PartsTask,
  resultType: ResultType,
): Recipe & { roundingDepth: number } {
  const { type, count, partCount, ddof } = task;
  const { common, valueBytes, workgroupSize, blockQuads, rounds, ...tuning } = partShadersFor(
    device,
    task,
    resultType,
  );
  const [bytes, resultBytes, rangeBytes] = [bytesOf(type), RESULT_BYTES[resultType], 2 * valueBytes + 16];
  const chunks = count > 0 ? splitIntoChunks(count, chunkLength(device, bytes)) : [{ start: 0, count }];
  const most = chunkLength(device, resultBytes) - SPARE_WORDS;
  const windows = partCount > 0 ? splitIntoChunks(partCount, most) : [{ start: 0, count: 0 }];

  const [path, tileLength] = [
    chunks[0].count + windows[0].count,
    (rounds * workgroupSize * blockQuads * 16) / bytes,
  ];
  const limit = Math.min(
    device.limits.maxComputeWorkgroupsPerDimension,
    maxBindingBytes(device) / rangeBytes,
  );
  const rangeCount = Math.floor(Math.min(path / tileLength + 1, tuning.ranges, limit));
  const inputs = buffersOf({ values: bytes * count, offsets: 4 * (partCount + 1) });
  const outputs = buffersOf({ result: resultBytes * partCount, badOffset: 4 });
  const scratch = buffersOf({
    ranges: rangeBytes * rangeCount,
    crossing: valueBytes * (chunks.length + 1),
    fault: new Uint32Array(1),
  });
  const [first, second] = [wgsl.segmentRanges, wgsl.segmentJoins].map((file, i) =>
    linkShader(`${task.operation} of ${type} in segments: step ${i + 1}`, file, common),
  );

  const steps = windows.flatMap((window) =>
    chunks.flatMap((chunk, number): Step[] => {
      const parameters = {
        ...{ chunk: number, chunkStart: chunk.start, chunkLength: chunk.count, count, ddof },
        ...{ firstSegment: window.start, segmentCount: window, leastLength: needsElements(task) },
        isLastStep: window === windows.at(-1) && chunk === chunks.at(-1),
      };
      const values = spanOf(inputs.values, chunk, bytes);
      const quads = { ...values, size: values.size - (values.size % 16) };
      const offsets = spanOf(inputs.offsets, { start: window.start, count: window.count + 1 });
      const both = { ...scratch, offsets, result: spanOf(outputs.result, window, resultBytes) };
      return [
        { shader: first, parameters, bindings: { ...both, values, quads }, workgroups: [rangeCount] },
        {
          shader: second,
          parameters,
          bindings: { ...both, badOffset: outputs.badOffset },
          workgroups: [rangeCount],
        },
      ];
    }),
  );
  // Loose elements, a tile's blocks, a range's tiles, and the ranges and chunks, each as if added one at a time.
  const roundingDepth =
    8 * blockQuads +
    1 +
    rounds * workgroupSize +
    Math.ceil(path / rangeCount / tileLength + 1) +
    rangeCount +
    chunks.length;
  return { inputs, outputs, steps, roundingDepth };
}
