import { type PixelArray, type PixelType, STORED_ARRAYS, type ThreadOptions } from '@trefoil/core';
import { type Pausable, stretches } from '@trefoil/core/internal';
import { getSharedRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { loadModule, type Team, type Workspace, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { createAxes } from '../axis.js';
import { kernelMs } from '../costs.js';
import { embedded, type Kernels } from '../generated/wasm.js';
import { createOutput, type Job, rowLengthOf } from '../job.js';
import { copyAlpha } from './alpha.js';
import { type Call, Segment } from './segment.js';
import { tilingOf } from './tiles.js';
import { createFilter, stripCountOf } from './workspace.js';

/** WASM rounds to nearest. */
const ROUNDOFF = 2 ** -24;

/** A step takes about this long, after which the call may be aborted. */
const STEP_MS = 10;

/** Gives false, and stops, if folded taps may have overflowed. */
function* filterRows(
  kernels: Kernels,
  team: Team<Kernels>,
  workspace: Workspace,
  call: Call,
  folds: boolean,
): Pausable<boolean> {
  const { job, axes, inputAddress, outputAddress } = call;
  const filter = createFilter(workspace, job, axes, folds, kernels.BLOCK_BYTES.value);
  const tiling = tilingOf(job.height, stripCountOf(job), axes.y.taps.length - 1, team.size);
  const rowMs = (kernelMs(job) / job.height) * (tiling.segments.length / team.size);
  const mostRows = inputAddress && outputAddress ? 2 ** 12 : kernels.BAND_ROWS.value;
  const stepRows = Math.min(Math.ceil(STEP_MS / rowMs), mostRows);
  const widest = tiling.groups[0][1];
  // A row that takes longer than a step goes some strips at a time.
  const parts = stretches(widest, Math.ceil(widest * Math.min(1, STEP_MS / rowMs)));
  const segments = tiling.segments.map((range) => ({
    segment: new Segment(workspace, call, range, stepRows),
    tiles: tiling.groups.map(
      ([first, end]) => [filter.reserveRoom(end - first), first, end - first] as const,
    ),
  }));

  for (let done = 0; done < segments[0].segment.rowCount; done += stepRows) {
    const busy = segments
      .map((own) => ({ ...own, count: Math.min(stepRows, own.segment.rowCount - done) }))
      .filter(({ count }) => count > 0);
    for (const { segment, count } of busy) segment.load(done, count);
    for (const [start, end] of parts) {
      if (start > 0) yield;
      const calls = busy.flatMap(({ segment: { rows }, tiles, count }) =>
        tiles.map(
          ([room, first, strips]) =>
            [filter.address, room, first, start, Math.min(end, strips), rows.pointer, count, done] as const,
        ),
      );
      if (!team.run('filterTile', calls).every(Boolean)) return false;
    }
    for (const { segment, count } of busy) segment.unload(done, count);
    yield;
  }
  return true;
}

export type WasmFilter = (job: Job, options: ThreadOptions, output?: PixelArray) => Pausable<PixelArray>;

export async function loadWasm(runtime: WasmRuntime = getSharedRuntime()): Promise<WasmFilter> {
  const module = await loadModule<Kernels>(runtime, embedded);
  return function* (job, { workers }, output = createOutput(job)) {
    if (job.width * job.height === 0) return output;
    // Asked before anything is allocated, which can empty the views.
    const [inputAddress, outputAddress] = [job.data, output].map((array) =>
      runtime.holds(array) ? array.byteOffset : undefined,
    );
    const team = module.team(kernelMs(job), workers);
    const call = { job, axes: createAxes(job, ROUNDOFF), output, inputAddress, outputAddress };
    for (const folds of [true, false]) {
      if (
        yield* withWorkspace(runtime, (workspace) => filterRows(module.kernels, team, workspace, call, folds))
      )
        break;
    }
    if (job.keepsAlpha) {
      const viewOf = (array: PixelArray, type: PixelType, address: number | undefined): PixelArray =>
        address
          ? new STORED_ARRAYS[type](
              runtime.memory.buffer as ArrayBuffer,
              address,
              rowLengthOf(job) * job.height,
            )
          : array;
      yield* copyAlpha(job, () => [
        viewOf(job.data, job.type, inputAddress),
        viewOf(output, job.outputType, outputAddress),
      ]);
    }
    return output;
  };
}
