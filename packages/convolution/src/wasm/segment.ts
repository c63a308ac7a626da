import type { PixelArray } from '@trefoil/core';
import { copyInto, copyRange } from '@trefoil/core/internal';
import type { WasmArray } from '@trefoil/runtime-wasm';
import type { Workspace } from '@trefoil/runtime-wasm/internal';
import { type Axes, sourceIndex } from '../axis.js';
import { bytesOf, checkOutput, type Job, rowLengthOf } from '../job.js';
import type { Range } from './tiles.js';

export interface Call {
  job: Job;
  axes: Axes;
  output: PixelArray;
  /** Of an array that is in WASM memory, and is used in place. The others go a band at a time. */
  inputAddress: number | undefined;
  outputAddress: number | undefined;
}

/** Feeds some rows of the image to their tiles, a step at a time. */
export class Segment {
  /** Those that fill the rings, and then one for each result. */
  readonly rowCount: number;
  /** The table of addresses that `filterTile` takes. */
  readonly rows: WasmArray<'u32'>;
  readonly #call: Call;
  readonly #top: number;
  readonly #fillingRows: number;
  readonly #inputBand: WasmArray<Job['type']>;
  readonly #outputBand: WasmArray<Job['type']>;

  constructor(workspace: Workspace, call: Call, [top, bottom]: Range, stepRows: number) {
    const { job, axes, inputAddress, outputAddress } = call;
    this.#call = call;
    this.#top = top;
    this.#fillingRows = axes.y.taps.length - 1;
    this.rowCount = bottom - top + this.#fillingRows;
    const bandRows = Math.min(stepRows, this.rowCount);
    this.rows = workspace.reserve('u32', 2 * bandRows);
    this.#inputBand = workspace.reserve(job.type, inputAddress ? 0 : bandRows * rowLengthOf(job));
    this.#outputBand = workspace.reserve(job.outputType, outputAddress ? 0 : bandRows * rowLengthOf(job));
  }

  /** Fills the table for `count` rows, after the `done` that the tiles have had. */
  load(done: number, count: number): void {
    const { job, axes, inputAddress, outputAddress } = this.#call;
    const rowLength = rowLengthOf(job);
    const [inputRowBytes, outputRowBytes] = [job.type, job.outputType].map(
      (type) => rowLength * bytesOf(type),
    );
    const [band, addresses] = [this.#inputBand.view, this.rows.view];
    const firstResult = Math.max(done - this.#fillingRows, 0);
    for (let i = 0; i < count; i++) {
      const source = sourceIndex(axes.y, this.#top + done + i - axes.y.before);
      if (source < 0) {
        addresses[2 * i] = 0;
      } else if (inputAddress) {
        addresses[2 * i] = inputAddress + source * inputRowBytes;
      } else {
        copyRange(band.subarray(i * rowLength, (i + 1) * rowLength), job.data, source * rowLength);
        addresses[2 * i] = this.#inputBand.pointer + i * inputRowBytes;
      }
      const result = done + i - this.#fillingRows;
      if (result < 0) addresses[2 * i + 1] = 0;
      else if (outputAddress) addresses[2 * i + 1] = outputAddress + (this.#top + result) * outputRowBytes;
      else addresses[2 * i + 1] = this.#outputBand.pointer + (result - firstResult) * outputRowBytes;
    }
  }

  /** Copies out the results of those rows. */
  unload(done: number, count: number): void {
    const { job, output, outputAddress } = this.#call;
    const rowLength = rowLengthOf(job);
    const firstResult = Math.max(done - this.#fillingRows, 0);
    const resultCount = done + count - this.#fillingRows - firstResult;
    if (outputAddress || resultCount <= 0) return;
    copyInto(
      checkOutput(job, output),
      this.#outputBand.view.subarray(0, resultCount * rowLength),
      (this.#top + firstResult) * rowLength,
    );
  }
}
