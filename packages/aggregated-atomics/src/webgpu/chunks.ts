// A binding is limited, so kernels take their input a chunk at a time, and write to one window of their output.
import { maxBindingBytes, type Span } from '@trefoil/runtime-webgpu/internal';

export interface Chunk {
  number: number;
  start: number;
  count: number;
}

/** Counts within a chunk then leave two bits of a word free. */
const MAX_CHUNK_LENGTH = 2 ** 29;

/** The most elements of this size in a chunk. A chunk of words that go with them starts aligned too. */
export function chunkLength(device: GPUDevice, elementBytes: number, tileLength?: number): number {
  const { maxComputeWorkgroupsPerDimension, minStorageBufferOffsetAlignment } = device.limits;
  const byGrid = tileLength ? tileLength * maxComputeWorkgroupsPerDimension ** 2 : MAX_CHUNK_LENGTH;
  const most = Math.min(maxBindingBytes(device) / elementBytes, byGrid, MAX_CHUNK_LENGTH);
  return most - (most % (minStorageBufferOffsetAlignment / 4));
}

/** None if `count` is 0. */
export function splitIntoChunks(count: number, length: number): Chunk[] {
  return Array.from({ length: Math.ceil(count / length) }, (_, number) => ({
    number,
    start: number * length,
    count: Math.min(length, count - number * length),
  }));
}

export function spanOf(name: string, { start, count }: Chunk, elementBytes = 4): Span {
  return { name, offset: start * elementBytes, size: count * elementBytes };
}
