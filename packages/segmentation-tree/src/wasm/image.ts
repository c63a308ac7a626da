import { PIXEL_TYPES } from '@trefoil/core';
import { copyRange, type Pausable, viewOf } from '@trefoil/core/internal';
import { PIECE_BYTES } from '@trefoil/runtime-wasm/internal';
import type { ImageJob } from '../job.js';
import type { Call } from './edge-list.js';

/** The most pixels that a vector reaches past its first. */
const VECTOR_PIXELS = 8;

/** Copies the pixels into planes. Gives the address of an Image of assembly/image.ts. */
export function* storeImage({ runtime, kernels, workspace }: Call, job: ImageJob): Pausable<number> {
  const { data, type, width, vertexCount, channels, directions, step } = job;
  const sampleBytes = type === 'u8' ? 1 : 4;
  const margin = (width + 1 + VECTOR_PIXELS) * sampleBytes;
  const planeBytes = vertexCount * sampleBytes;
  const planes =
    workspace.reserve('u32', Math.ceil((channels * planeBytes + 2 * margin) / 4)).pointer + margin;
  const image = workspace.store('u32', [
    width,
    vertexCount,
    channels,
    directions,
    planes,
    planeBytes,
    PIXEL_TYPES.indexOf(type),
  ]);

  const [scratch] = runtime.scratch;
  const piecePixels = Math.floor(PIECE_BYTES / (channels * data.BYTES_PER_ELEMENT));
  for (let first = 0; first < vertexCount; first += piecePixels) {
    const count = Math.min(piecePixels, vertexCount - first);
    copyRange(viewOf(type, runtime.memory.buffer, scratch, count * channels), data, first * channels);
    kernels.splitChannels(image, first, count, scratch, 1 / step);
    yield;
  }
  return image;
}
