// Chooses between the fused kernel and separate passes, and compiles the choice.
import { TrefoilError } from '@trefoil/core';
import { getPipeline, maxBindingBytes } from '@trefoil/runtime-webgpu/internal';
import type { Axes } from '../axis.js';
import { bytesOf, rowLengthOf, type Task } from '../job.js';
import { type Band, splitIntoBands } from './bands.js';
import { fusedSource, passSource } from './sources.js';
import type { TextureFormats } from './textures.js';
import { BAND_BYTES, type Tile, tileFor, tuningFor } from './tuning.js';

export interface Request {
  task: Task;
  axes: Axes;
  formats: TextureFormats;
  /** Whether each window and band is put at the start of its buffer, and not found within a whole image. */
  isStreamed: boolean;
}

export type Kernel =
  | { kind: 'fused'; pipeline: GPUComputePipeline; tile: Tile }
  | {
      kind: 'passes';
      alongY: GPUComputePipeline;
      alongX: GPUComputePipeline;
      workgroupSize: number;
      sumRowBytes: number;
    };

export interface Compiled extends Request {
  bands: Band[];
  kernel: Kernel;
}

/** The widest image that is sure to fit, whichever kernel it gets. A binding may have to start before its row. */
export function maxWidth(device: GPUDevice, channels: number): number {
  return (
    Math.floor((maxBindingBytes(device) - device.limits.minStorageBufferOffsetAlignment) / 32) *
    Math.floor(4 / channels)
  );
}

function rowsThatFit(device: GPUDevice, rowBytes: number, height: number, preferredBytes: number): number {
  const limit = maxBindingBytes(device);
  if (rowBytes * height <= Math.min(limit, preferredBytes)) return height;
  const rows = Math.floor((limit - device.limits.minStorageBufferOffsetAlignment) / rowBytes);
  if (rows < 1) {
    throw new TrefoilError(
      'limit-exceeded',
      `one row needs ${rowBytes} bytes, but this device's maxStorageBufferBindingSize is ${limit}`,
    );
  }
  return Math.min(rows, Math.max(1, Math.floor(preferredBytes / rowBytes)));
}

export async function compile(device: GPUDevice, request: Request): Promise<Compiled> {
  const { task, axes, formats, isStreamed } = request;
  const rowLength = rowLengthOf(task);
  const fitting = (
    rowBytes: number,
    preferred = isStreamed ? BAND_BYTES : Number.POSITIVE_INFINITY,
  ): number => rowsThatFit(device, rowBytes, task.height, preferred);
  const windowRows = formats.imageFormat ? task.height : fitting(rowLength * bytesOf(task.type));
  const bandRows = formats.resultFormat ? task.height : fitting(rowLength * bytesOf(task.outputType));

  const tile = tileFor(device, axes, task.channels);
  const bands = splitIntoBands(axes.y, bandRows, windowRows);
  if (tile && bands.every(({ windows }) => windows.length === 1)) {
    const pipeline = await getPipeline(device, 'convolution: fused', fusedSource(task, formats, axes, tile));
    return { ...request, bands, kernel: { kind: 'fused', pipeline, tile } };
  }

  const tapBytes = (axes.x.taps.length + axes.y.taps.length) * (axes.isWide ? 8 : 4);
  if (tapBytes > maxBindingBytes(device)) {
    throw new TrefoilError(
      'limit-exceeded',
      `the taps need ${tapBytes} bytes, more than this device's maxStorageBufferBindingSize`,
    );
  }
  const { workgroupSize } = tuningFor(device);
  const sumRowBytes = Math.ceil(rowLength / 4) * (axes.isWide ? 32 : 16);
  const [alongY, alongX] = await Promise.all(
    (['y', 'x'] as const).map((axis) =>
      getPipeline(
        device,
        `convolution: along ${axis}`,
        passSource(axis, task, formats, axes.isWide, workgroupSize),
      ),
    ),
  );
  return {
    ...request,
    bands: splitIntoBands(axes.y, Math.min(bandRows, fitting(sumRowBytes, BAND_BYTES)), windowRows),
    kernel: { kind: 'passes', alongY, alongX, workgroupSize, sumRowBytes },
  };
}
