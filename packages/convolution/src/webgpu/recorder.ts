import type { PixelType } from '@trefoil/core';
import {
  type Allocate,
  createDispatch,
  recordDispatch,
  STORAGE_USAGE,
  UNIFORM_USAGE,
  workgroupGrid,
} from '@trefoil/runtime-webgpu/internal';
import type { Axis } from '../axis.js';
import { bytesOf, rowLengthOf } from '../job.js';
import type { Band, Rows } from './bands.js';
import type { Compiled } from './compile.js';

/** The size of Step in shaders/step.wgsl. */
const STEP_BYTES = 96;

/** Where an image starts in a buffer, or a view of its texture. */
export type Target = { buffer: GPUBuffer; offset: number } | { view: GPUTextureView };

/** One window's contribution to one band. */
export interface Step {
  number: number;
  band: Band;
  window: Rows;
  endsBand: boolean;
}

function wordsOf({ length, before, after, low, high, slope }: Axis): number[] {
  return [length, before, after, low, high, slope, 0, 0];
}

/** One filter's dispatches: record every step in order. Plans and one-call functions both use it. */
export class Recorder {
  readonly steps: readonly Step[];
  readonly #device: GPUDevice;
  readonly #compiled: Compiled;
  readonly #parameters: GPUBuffer;
  readonly #stride: number;
  readonly #taps: GPUBufferBinding;
  /** What separate passes keep between them. */
  readonly #sums: GPUBufferBinding[] = [];

  constructor(device: GPUDevice, compiled: Compiled, allocate: Allocate) {
    const { task, axes, bands, kernel } = compiled;
    this.#device = device;
    this.#compiled = compiled;
    this.steps = bands
      .flatMap((band) =>
        band.windows.map((window) => ({ band, window, endsBand: window === band.windows.at(-1) })),
      )
      .map((step, number) => ({ ...step, number }));

    const alignment = device.limits.minUniformBufferOffsetAlignment;
    this.#stride = Math.ceil(STEP_BYTES / alignment) * alignment;
    const words = new Int32Array((this.steps.length * this.#stride) / 4);
    for (const { number, band, window } of this.steps) {
      const rows = [band.start, band.end, window.start, window.end];
      const origins = [this.#place(window, task.type).origin, this.#place(band, task.outputType).origin];
      words.set(
        [...wordsOf(axes.x), ...wordsOf(axes.y), ...rows, ...origins, Number(window !== band.windows[0])],
        (number * this.#stride) / 4,
      );
    }
    this.#parameters = allocate('convolution steps', words.byteLength, UNIFORM_USAGE);
    device.queue.writeBuffer(this.#parameters, 0, words);

    const taps = new (axes.isWide ? Float64Array : Float32Array)(
      4 * Math.ceil((axes.x.taps.length + axes.y.taps.length) / 4),
    );
    taps.set(axes.x.taps);
    taps.set(axes.y.taps, axes.x.taps.length);
    const usage = kernel.kind === 'fused' ? UNIFORM_USAGE : STORAGE_USAGE;
    this.#taps = { buffer: allocate('convolution taps', taps.byteLength, usage), size: taps.byteLength };
    device.queue.writeBuffer(this.#taps.buffer, 0, taps);

    if (kernel.kind === 'passes') {
      const size = bands[0].end * kernel.sumRowBytes;
      this.#sums.push({ buffer: allocate('convolution sums', size, STORAGE_USAGE), size });
    }
  }

  record(
    pass: GPUComputePassEncoder,
    { number, band, window, endsBand }: Step,
    image: Target,
    result: Target,
  ): void {
    const { task, kernel } = this.#compiled;
    const parameters = { buffer: this.#parameters, offset: number * this.#stride, size: STEP_BYTES };
    const dispatch = (
      pipeline: GPUComputePipeline,
      bindings: GPUBindingResource[],
      workgroups: number,
    ): void => {
      const grid = workgroupGrid(this.#device, workgroups);
      recordDispatch(
        pass,
        createDispatch(this.#device, pipeline, [parameters, this.#taps, ...bindings], grid),
      );
    };
    const [from, to] = [this.#bind(image, window, task.type), this.#bind(result, band, task.outputType)];
    const [quads, rows] = [Math.ceil(rowLengthOf(task) / 4), band.end - band.start];

    if (kernel.kind === 'fused') {
      dispatch(
        kernel.pipeline,
        [from, to],
        Math.ceil(quads / kernel.tile.resultQuads) * Math.ceil(rows / kernel.tile.rows),
      );
      return;
    }
    const workgroups = Math.ceil((quads * rows) / kernel.workgroupSize);
    dispatch(kernel.alongY, [from, ...this.#sums], workgroups);
    if (endsBand) dispatch(kernel.alongX, [...this.#sums, to], workgroups);
  }

  /** The bytes of an image to bind for these rows, and where its row 0 would then start, in samples. */
  #place({ start, end }: Rows, type: PixelType): { offset: number; size: number; origin: number } {
    const rowBytes = rowLengthOf(this.#compiled.task) * bytesOf(type);
    const { isStreamed } = this.#compiled;
    const slack = isStreamed ? 0 : (start * rowBytes) % this.#device.limits.minStorageBufferOffsetAlignment;
    const first = start * rowBytes - slack;
    return {
      offset: isStreamed ? 0 : first,
      size: 4 * Math.ceil((end * rowBytes - first) / 4),
      origin: -first / bytesOf(type),
    };
  }

  #bind(target: Target, rows: Rows, type: PixelType): GPUBindingResource {
    if ('view' in target) return target.view;
    const { offset, size } = this.#place(rows, type);
    return { buffer: target.buffer, offset: target.offset + offset, size };
  }
}
