import { ELEMENT_BYTES } from '@trefoil/core';
import {
  type Allocate,
  type BufferRange,
  createDispatch,
  getPipeline,
  maxBindingBytes,
  recordDispatch,
  STORAGE_USAGE,
  UNIFORM_USAGE,
} from '@trefoil/runtime-webgpu/internal';
import type { Task } from '../job.js';
import { type Kernel, selectKernel } from './kernels.js';
import type { ResultType } from './results.js';
import { LOADS_PER_TILE } from './tuning.js';

const QUAD_BYTES = 16;

/** A part of the input that one binding and one dispatch can take. */
export interface Chunk {
  number: number;
  start: number;
  count: number;
  workgroups: number;
  firstPartial: number;
}

export interface Compiled {
  task: Task;
  kernel: Kernel;
  tiles: GPUComputePipeline;
  finish: GPUComputePipeline;
}

export async function compile(device: GPUDevice, task: Task, resultType: ResultType): Promise<Compiled> {
  const kernel = selectKernel(device, task, resultType);
  const label = `${task.operation} of ${task.type}`;
  const [tiles, finish] = await Promise.all([
    getPipeline(device, `${label}: tiles`, kernel.tilesSource),
    getPipeline(device, `${label}: finish`, kernel.finishSource),
  ]);
  return { task, kernel, tiles, finish };
}

/** Always at least one chunk, so that an empty input has a result too. */
function splitIntoChunks(device: GPUDevice, { task, kernel }: Compiled, maxChunkBytes: number): Chunk[] {
  const bytes = ELEMENT_BYTES[task.type];
  const dispatchLimit = device.limits.maxComputeWorkgroupsPerDimension;
  const tileLength = (LOADS_PER_TILE * kernel.tuning.workgroupSize * QUAD_BYTES) / bytes;
  const chunkLength = Math.min(
    Math.min(maxBindingBytes(device), maxChunkBytes) / bytes,
    dispatchLimit * kernel.maxElementsPerWorkgroup,
  );

  const chunks: Chunk[] = [];
  for (let start = 0, firstPartial = 0; start < task.count || start === 0; start += chunkLength) {
    const count = Math.min(chunkLength, task.count - start);
    const wanted = Math.min(Math.ceil(count / tileLength), kernel.maxWorkgroups, dispatchLimit);
    const workgroups = Math.max(1, wanted, Math.ceil(count / kernel.maxElementsPerWorkgroup));
    chunks.push({ number: chunks.length, start, count, workgroups, firstPartial });
    firstPartial += workgroups;
  }
  return chunks;
}

/** One reduction's dispatches: record every chunk, then the finish. Plans and one-call functions both use it. */
export class Reducer {
  readonly chunks: readonly Chunk[];
  readonly #device: GPUDevice;
  readonly #compiled: Compiled;
  /** The finish's parameters, then each chunk's, a stride apart. */
  readonly parameters: Required<GPUBufferBinding>;
  readonly #stride: number;
  readonly #scratch: GPUBufferBinding;
  /** Stands in for an input too short to bind; it is never read. */
  readonly #placeholder: GPUBufferBinding;

  constructor(
    device: GPUDevice,
    compiled: Compiled,
    allocate: Allocate,
    maxChunkBytes = Number.POSITIVE_INFINITY,
  ) {
    const { task, kernel } = compiled;
    this.#device = device;
    this.#compiled = compiled;
    this.chunks = splitIntoChunks(device, compiled, maxChunkBytes);
    const partialCount = this.chunks.reduce((total, { workgroups }) => total + workgroups, 0);

    this.#stride = device.limits.minUniformBufferOffsetAlignment;
    const words = new Uint32Array(((this.chunks.length + 1) * this.#stride) / 4);
    words.set([task.count, partialCount, task.ddof]);
    for (const { number, count, start, firstPartial } of this.chunks) {
      words.set([count, start, firstPartial], ((number + 1) * this.#stride) / 4);
    }
    const buffer = allocate('reduction parameters', words.byteLength, UNIFORM_USAGE | STORAGE_USAGE);
    this.parameters = { buffer, offset: 0, size: words.byteLength };
    device.queue.writeBuffer(buffer, 0, words);

    const size = kernel.scratchBytes * (kernel.accumulates ? 1 : partialCount);
    this.#scratch = { buffer: allocate('reduction scratch', size, STORAGE_USAGE), size };
    if (kernel.accumulates) device.queue.writeBuffer(this.#scratch.buffer, 0, new ArrayBuffer(size));
    this.#placeholder = {
      buffer: allocate('reduction placeholder', QUAD_BYTES, STORAGE_USAGE),
      size: QUAD_BYTES,
    };
  }

  /** `inputs` are where this chunk's first elements lie. */
  recordChunk(
    pass: GPUComputePassEncoder,
    chunk: Chunk,
    inputs: readonly Omit<BufferRange, 'size'>[],
    parameters = this.parameters.buffer,
  ): void {
    const size = chunk.count * ELEMENT_BYTES[this.#compiled.task.type];
    const [a, b = a] = inputs.map(({ buffer, offset }) => [
      size < QUAD_BYTES ? this.#placeholder : { buffer, offset, size: size - (size % QUAD_BYTES) },
      size === 0 ? this.#placeholder : { buffer, offset, size },
    ]);
    const bindings = [this.#slotOf(parameters, chunk.number + 1), ...a, ...b, this.#scratch];
    recordDispatch(pass, createDispatch(this.#device, this.#compiled.tiles, bindings, [chunk.workgroups]));
  }

  recordFinish(pass: GPUComputePassEncoder, result: BufferRange, parameters = this.parameters.buffer): void {
    const bindings = [this.#slotOf(parameters, 0), result, this.#scratch];
    recordDispatch(pass, createDispatch(this.#device, this.#compiled.finish, bindings, [1]));
  }

  #slotOf(buffer: GPUBuffer, slot: number): GPUBufferBinding {
    return { buffer, offset: slot * this.#stride, size: QUAD_BYTES };
  }
}
