// A reduction is a step for each chunk of the input, into scratch, and a last step that makes the result of that.
import { bytesOf } from '@trefoil/core/internal';
import {
  type BufferSpec,
  buffersOf,
  type Chunk,
  maxBindingBytes,
  type Recipe,
  type Span,
  type Step,
  splitIntoChunks,
} from '@trefoil/runtime-webgpu/internal';
import type { Task } from '../job.js';
import { RESULT_BYTES, type ResultType } from './results.js';
import { shadersFor, usesF32Arithmetic } from './shaders.js';
import { LOADS_PER_TILE, tuningFor } from './tuning.js';

const QUAD_BYTES = 16;

export interface ReductionRecipe extends Recipe {
  chunks: Chunk[];
  roundingDepth: number;
  /** The `partials` of a tree reduction, or the `totals` of an exact one. */
  scratch: Record<string, BufferSpec>;
}

/** WGSL may reassociate, so each of the four stages is counted as if it added one term at a time. That is one more than it has, and pays for joining the three sums. */
function f32SumDepth(chunks: readonly Chunk[], workgroups: number, workgroupSize: number): number {
  // A share is uneven by at most its part of a tile, as much again of the last, and one of the tail.
  const perInvocation = Math.ceil(chunks[0].count / (workgroups * workgroupSize)) + 8 * LOADS_PER_TILE + 1;
  return (
    perInvocation + workgroupSize + Math.ceil((chunks.length * workgroups) / workgroupSize) + workgroupSize
  );
}

/** With `streamedBytes`, an input holds one chunk of at most that size at a time. */
export function reductionRecipe(
  device: GPUDevice,
  task: Task,
  resultType: ResultType,
  streamedBytes?: number,
): ReductionRecipe {
  const { tiles, finish, limbCount, maxWorkgroups, maxElementsPerWorkgroup } = shadersFor(
    device,
    task,
    resultType,
  );
  const [bytes, { workgroupSize }] = [bytesOf(task.type), tuningFor(device)];
  const dispatchLimit = device.limits.maxComputeWorkgroupsPerDimension;
  const chunkBytes = Math.min(maxBindingBytes(device), streamedBytes ?? Number.POSITIVE_INFINITY);
  const chunkLength = Math.min(chunkBytes / bytes, dispatchLimit * maxElementsPerWorkgroup);
  // An empty input has a result too.
  const chunks = task.count > 0 ? splitIntoChunks(task.count, chunkLength) : [{ start: 0, count: 0 }];
  const grids = chunks.map(({ count }) => {
    const tileCount = Math.ceil((count * bytes) / (LOADS_PER_TILE * workgroupSize * QUAD_BYTES));
    return Math.max(
      1,
      Math.min(tileCount, maxWorkgroups, dispatchLimit),
      Math.ceil(count / maxElementsPerWorkgroup),
    );
  });

  const size = bytes * (streamedBytes ? chunks[0].count : task.count);
  const inputs: Record<string, BufferSpec> =
    task.operation === 'dot' ? buffersOf({ a: size, b: size }) : buffersOf({ values: size });
  const [a, b = a] = Object.values(inputs);
  const outputs = buffersOf({ result: RESULT_BYTES[resultType] });
  const partialCount = grids.reduce((total, own) => total + own);
  const scratch: Record<string, BufferSpec> = limbCount
    ? buffersOf({ totals: new Uint32Array(2 * limbCount) })
    : buffersOf({ partials: 16 * partialCount });

  const steps = chunks.map((chunk, i): Step => {
    const span = (buffer: BufferSpec, unit: number): Span => ({
      buffer,
      offset: streamedBytes ? 0 : chunk.start * bytes,
      size: unit * Math.floor((chunk.count * bytes) / unit),
    });
    const [quads, words, pairedQuads, pairedWords] = [a, b].flatMap((own) => [
      span(own, QUAD_BYTES),
      span(own, 4),
    ]);
    return {
      shader: tiles,
      parameters: { count: chunk, firstIndex: chunk.start, firstPartial: i * grids[0] },
      bindings: { quads, words, pairedQuads, pairedWords, ...scratch },
      workgroups: [grids[i]],
    };
  });
  steps.push({
    shader: finish,
    parameters: { count: { start: 0, count: task.count }, partialCount, ddof: task.ddof },
    bindings: { ...outputs, ...scratch },
    workgroups: [1],
  });
  const roundingDepth = usesF32Arithmetic(task, resultType)
    ? f32SumDepth(chunks, grids[0], workgroupSize)
    : 1;
  return { inputs, outputs, steps, mayShareBuffers: true, chunks, roundingDepth, scratch };
}
