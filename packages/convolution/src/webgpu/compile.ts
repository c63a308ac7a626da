// Chooses between the fused kernel and separate passes, and compiles the choice.
import {
  checkBindingSize,
  getPipeline,
  isSoftwareDevice,
  maxBindingBytes,
} from '@trefoil/runtime-webgpu/internal';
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

/** A submitted band cannot be aborted, and a system resets a device that stays on one for seconds. */
const PRODUCTS_PER_BAND = { hardware: 2 ** 34, software: 2 ** 25 };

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
  const slack = device.limits.minStorageBufferOffsetAlignment;
  checkBindingSize(device, 'one row', rowBytes + slack);
  const rows = Math.floor((limit - slack) / rowBytes);
  return Math.min(rows, Math.max(1, Math.floor(preferredBytes / rowBytes)));
}

function rowsInTime(device: GPUDevice, { task, axes, isStreamed }: Request): number {
  if (!isStreamed) return task.height;
  const products = PRODUCTS_PER_BAND[isSoftwareDevice(device) ? 'software' : 'hardware'];
  return Math.ceil(products / (rowLengthOf(task) * (axes.x.taps.length + axes.y.taps.length)));
}

export async function compile(device: GPUDevice, request: Request): Promise<Compiled> {
  const { task, axes, formats, isStreamed } = request;
  const rowLength = rowLengthOf(task);
  const fitting = (
    rowBytes: number,
    preferred = isStreamed ? BAND_BYTES : Number.POSITIVE_INFINITY,
  ): number => rowsThatFit(device, rowBytes, task.height, preferred);
  const windowRows = formats.imageFormat ? task.height : fitting(rowLength * bytesOf(task.type));
  const bandRows = formats.resultFormat
    ? task.height
    : Math.min(fitting(rowLength * bytesOf(task.outputType)), rowsInTime(device, request));

  const tile = await tileFor(device, axes, task.channels);
  const bands = splitIntoBands(axes.y, bandRows, windowRows);
  if (tile && bands.every(({ windows }) => windows.length === 1)) {
    const pipeline = await getPipeline(device, 'convolution: fused', fusedSource(task, formats, axes, tile));
    return { ...request, bands, kernel: { kind: 'fused', pipeline, tile } };
  }

  const tapBytes = (axes.x.taps.length + axes.y.taps.length) * (axes.isWide ? 8 : 4);
  checkBindingSize(device, 'the kernel', tapBytes);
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
