import type { PixelArray } from '@trefoil/core';
import { copyRange } from '@trefoil/core/internal';
import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { createAxes, sourceIndex } from '../axis.js';
import { embedded } from '../generated/wasm.js';
import { bytesOf, createOutput, type Job, rowLengthOf } from '../job.js';
import { createFilter, Workspace } from './workspace.js';

/** The exports of assembly/index.ts. */
interface Kernels {
  filterStrip(filter: number, strip: number, rows: number, rowCount: number, rowsDone: number): void;
}

/** A band's rows stay in cache between their copy and the kernel, and a ring is fetched once for all of them. */
const BAND_ROWS = 16;

/** Filters the job's image into `output`. Either is used in place if it is in WASM memory, and else a band at a time. */
function filterInto(
  runtime: WasmRuntime,
  kernels: Kernels,
  workspace: Workspace,
  job: Job,
  output: PixelArray,
): void {
  // Asked before anything is allocated, which can empty the views.
  const [inputAddress, outputAddress] = [job.data, output].map((array) =>
    array.buffer === runtime.memory.buffer ? array.byteOffset : undefined,
  );
  const axes = createAxes(job);
  const { filter, stripCount } = createFilter(workspace, job, axes);
  const { before, taps } = axes.y;
  const rowLength = rowLengthOf(job);
  const [inputRowBytes, outputRowBytes] = [job.type, job.outputType].map((type) => rowLength * bytesOf(type));
  const fillingRows = taps.length - 1;
  const totalRows = job.height + fillingRows;
  const bandRows = Math.min(BAND_ROWS, totalRows);
  const inputBand = workspace.allocate(job.type, inputAddress ? 0 : bandRows * rowLength);
  const outputBand = workspace.allocate(job.outputType, outputAddress ? 0 : bandRows * rowLength);
  const rows = workspace.allocate('u32', 2 * bandRows);
  const [inputView, outputView, addresses] = [inputBand.view, outputBand.view, rows.view];

  for (let done = 0; done < totalRows; done += bandRows) {
    const rowCount = Math.min(bandRows, totalRows - done);
    const firstResult = Math.max(done - fillingRows, 0);
    addresses.fill(0);
    for (let i = 0; i < rowCount; i++) {
      const source = sourceIndex(axes.y, done + i - before);
      if (source >= 0 && inputAddress) {
        addresses[2 * i] = inputAddress + source * inputRowBytes;
      } else if (source >= 0) {
        copyRange(inputView.subarray(i * rowLength, (i + 1) * rowLength), job.data, source * rowLength);
        addresses[2 * i] = inputBand.pointer + i * inputRowBytes;
      }
      const result = done + i - fillingRows;
      if (result < 0) continue;
      addresses[2 * i + 1] = outputAddress
        ? outputAddress + result * outputRowBytes
        : outputBand.pointer + (result - firstResult) * outputRowBytes;
    }

    for (let strip = 0; strip < stripCount; strip++)
      kernels.filterStrip(filter, strip, rows.pointer, rowCount, done);

    const resultCount = done + rowCount - fillingRows - firstResult;
    if (!outputAddress && resultCount > 0)
      output.set(outputView.subarray(0, resultCount * rowLength), firstResult * rowLength);
  }
}

export type WasmFilter = (job: Job, output?: PixelArray) => PixelArray;

export async function loadWasm(runtime: WasmRuntime = getWasmRuntime()): Promise<WasmFilter> {
  const kernels = await runtime.instantiate<Kernels>(embedded);
  return (job, output = createOutput(job)) => {
    const workspace = new Workspace(runtime);
    try {
      filterInto(runtime, kernels, workspace, job, output);
      return output;
    } finally {
      workspace.free();
    }
  };
}
