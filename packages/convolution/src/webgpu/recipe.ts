// Cuts a convolution into bands, and chooses between the fused shader and separate passes.
import type { PixelType } from '@trefoil/core';
import {
  type Binding,
  type BufferSpec,
  buffersOf,
  checkBindingSize,
  isSoftwareDevice,
  maxBindingBytes,
  type Parameters,
  type Recipe,
  type Shader,
  type Spec,
  type Step,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import type { Axes, Axis } from '../axis.js';
import { bytesOf, rowLengthOf, type Task } from '../job.js';
import { type Band, type Rows, splitIntoBands } from './bands.js';
import { fusedShader, passShader } from './shaders.js';
import type { TextureFormats } from './textures.js';
import { BAND_BYTES, tileFor, tuningFor } from './tuning.js';

export interface Request {
  task: Task;
  axes: Axes;
  formats: TextureFormats;
  /** Whether each window and band is put at the start of its buffer, and not found within a whole image. */
  isStreamed: boolean;
}

/** One window's contribution to one band. */
interface Part {
  band: Band;
  window: Rows;
  steps: Step[];
}

export interface ConvolutionRecipe extends Recipe {
  isFused: boolean;
  parts: Part[];
  taps: BufferSpec;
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

/** The bytes of an image to bind for these rows, and where its row 0 would then start, in samples. */
function placeOf(
  device: GPUDevice,
  { task, isStreamed }: Request,
  { start, end }: Rows,
  type: PixelType,
): Record<'offset' | 'size' | 'origin', number> {
  const rowBytes = rowLengthOf(task) * bytesOf(type);
  const slack = isStreamed ? 0 : (start * rowBytes) % device.limits.minStorageBufferOffsetAlignment;
  const first = start * rowBytes - slack;
  return {
    offset: isStreamed ? 0 : first,
    size: 4 * Math.ceil((end * rowBytes - first) / 4),
    origin: -first / bytesOf(type),
  };
}

/** The image or the result, with room for so many rows. */
export function specOf(
  label: 'image' | 'result',
  task: Task,
  formats: TextureFormats,
  rows = task.height,
): Spec {
  const size =
    4 * Math.ceil((rowLengthOf(task) * rows * bytesOf(label === 'image' ? task.type : task.outputType)) / 4);
  const format = formats[`${label}Format`];
  return format ? { label, size, format, width: task.width, height: task.height } : { label, size };
}

/** The taps along x, then those along y, as the shaders read them. */
export function packTaps({ x, y, isWide }: Axes, isFused: boolean): Uint32Array<ArrayBuffer> {
  const taps = new (isWide && !isFused ? Float64Array : Float32Array)(
    4 * Math.ceil((x.taps.length + y.taps.length) / 4),
  );
  taps.set(x.taps);
  taps.set(y.taps, x.taps.length);
  return new Uint32Array(taps.buffer);
}

function parametersOf({ length, before, after, low, high, slope }: Axis): Parameters {
  return { length, before, after, low, high, slope };
}

export async function convolutionRecipe(device: GPUDevice, request: Request): Promise<ConvolutionRecipe> {
  const { task, axes, formats, isStreamed } = request;
  const [rowLength, quads] = [rowLengthOf(task), Math.ceil(rowLengthOf(task) / 4)];
  const fitting = (
    rowBytes: number,
    preferred = isStreamed ? BAND_BYTES : Number.POSITIVE_INFINITY,
  ): number => rowsThatFit(device, rowBytes, task.height, preferred);
  const windowRows = formats.imageFormat ? task.height : fitting(rowLength * bytesOf(task.type));
  const bandRows = formats.resultFormat
    ? task.height
    : Math.min(fitting(rowLength * bytesOf(task.outputType)), rowsInTime(device, request));

  let bands = splitIntoBands(axes.y, bandRows, windowRows);
  const tile =
    bands.every(({ windows }) => windows.length === 1) && (await tileFor(device, axes, task.channels));
  const taps = { ...buffersOf({ taps: packTaps(axes, Boolean(tile)) }).taps, isUniform: Boolean(tile) };
  const sumRowBytes = quads * (axes.isWide ? 32 : 16);
  if (!tile) {
    checkBindingSize(device, 'the kernel', taps.size);
    bands = splitIntoBands(axes.y, Math.min(bandRows, fitting(sumRowBytes, BAND_BYTES)), windowRows);
  }
  const { workgroupSize } = tuningFor(device);
  const shaders = tile
    ? [fusedShader(task, formats, axes, tile)]
    : (['y', 'x'] as const).map((axis) => passShader(axis, task, formats, axes.isWide, workgroupSize));
  const tallest = bands
    .flatMap(({ windows }) => windows)
    .reduce((most, { start, end }) => Math.max(most, end - start), 0);
  const image = specOf('image', task, formats, isStreamed ? tallest : task.height);
  const result = specOf('result', task, formats, isStreamed ? bands[0].end : task.height);
  const { sums } = buffersOf({ sums: bands[0].end * sumRowBytes });

  const partOf = (band: Band, window: Rows): Part => {
    const [from, to] = [
      placeOf(device, request, window, task.type),
      placeOf(device, request, band, task.outputType),
    ];
    const bind = (buffer: Spec, { offset, size }: typeof from): Binding =>
      'format' in buffer ? buffer : { buffer, offset, size };
    const parameters = {
      x: parametersOf(axes.x),
      y: parametersOf(axes.y),
      bandStart: band.start,
      bandEnd: band.end,
      windowStart: window.start,
      windowEnd: window.end,
      imageOrigin: from.origin,
      resultOrigin: to.origin,
      continues: window !== band.windows[0],
      one: 1,
    };
    const rows = band.end - band.start;
    const count = tile
      ? Math.ceil(quads / tile.resultQuads) * Math.ceil(rows / tile.rows)
      : Math.ceil((quads * rows) / workgroupSize);
    const step = (shader: Shader, bindings: Step['bindings']): Step => ({
      shader,
      parameters,
      bindings: { taps, ...bindings },
      workgroups: workgroupGrid(device, count),
    });
    if (tile)
      return {
        band,
        window,
        steps: [step(shaders[0], { image: bind(image, from), result: bind(result, to) })],
      };
    const steps = [step(shaders[0], { image: bind(image, from), sums })];
    if (window === band.windows.at(-1)) steps.push(step(shaders[1], { sums, result: bind(result, to) }));
    return { band, window, steps };
  };
  const parts = bands.flatMap((band) => band.windows.map((window) => partOf(band, window)));
  return {
    inputs: { image },
    outputs: { result },
    steps: parts.flatMap(({ steps }) => steps),
    isFused: Boolean(tile),
    parts,
    taps,
  };
}
