// The webgpu backend: an engine's life on a device, which may be lost, and the two precisions in turn.
import { isUnavailable, type Options, TrefoilError } from '@trefoil/core';
import {
  awaited,
  type Estimate,
  isBackendFault,
  type Pausable,
  runLater,
  unlessAborted,
} from '@trefoil/core/internal';
import { deviceFor, runSession } from '@trefoil/runtime-webgpu/internal';
import type { Engine, Outcome, Round } from '../engine.js';
import { finishInF64 } from '../finish-in-f64.js';
import type { Host } from '../host.js';
import type { Problem } from '../problem.js';
import { refinementOf } from '../refine.js';
import { adopted, type Method } from '../settings.js';
import type { System } from '../system.js';
import { checkWideFits, matrixOf } from './algebra.js';
import { placeNarrow } from './narrow-engine.js';
import type { Place, Placed } from './placed.js';
import { roundTripMs } from './round-trip.js';
import { placeWide } from './wide-engine.js';

async function createEngine(place: Place, system: System, options: Options): Promise<Engine> {
  const result = system.host.room.doubles(system.size);
  let host = system.host.scope();
  const open = async (signal: AbortSignal | undefined): Promise<[GPUDevice, Placed]> => {
    const device = await deviceFor({ ...options, signal });
    const waitMs = await unlessAborted(roundTripMs(device), signal);
    host.free();
    host = system.host.scope();
    return [device, await place({ device, system, host, result, waitMs, signal })];
  };
  let opened: [GPUDevice, Placed] | undefined = await open(options.signal);

  const run = async (round: Round): Promise<Outcome> => {
    let wasIdle = opened !== undefined;
    const report = (share: number): void => {
      wasIdle = false;
      round.report(share);
    };
    try {
      opened ??= await open(round.signal);
      const [device, placed] = opened;
      return await runSession(device, (session) => placed.run(session, { ...round, report }), round.signal);
    } catch (error) {
      // The next round puts the matrix on a new device. A loss before any progress costs this one nothing.
      if (isBackendFault(error) && error.code === 'device-lost') {
        opened?.[1].destroy();
        opened = undefined;
        if (wasIdle && !options.device) return run(round);
      }
      if (options.backend === 'webgpu' || !(isBackendFault(error) || isUnavailable(error))) throw error;
      // `auto` goes on in f64 after a stall.
      return { end: 'stalled', last: result.fill(0), earlier: [] };
    }
  };
  return {
    run: (round) => awaited(run(round)),
    *reload() {
      const [device, placed] = opened ?? [];
      if (device && placed?.reload && (yield* awaited(runSession(device, placed.reload, options.signal))))
        return;
      placed?.destroy();
      opened = undefined;
    },
    destroy: () => opened?.[1].destroy(),
  };
}

/** The answers that a solve waits for, from its uploads to its x. They count only where a device answers late. */
const GPU_ROUND_TRIPS = 10;

/** `root` is the host of the problem's pattern. Under `auto` this is f32 alone, since the CPU is quicker at the rest. */
export async function loadWebgpuMethod(
  problem: Problem,
  root: Host,
  options: Options,
  { cpuMs, gpuMs }: Estimate,
): Promise<() => Promise<Method>> {
  const [device, isNamed] = [await deviceFor(options), options.backend === 'webgpu'];
  const waitMs = isNamed ? 0 : GPU_ROUND_TRIPS * (await unlessAborted(roundTripMs(device), options.signal));
  // `auto` remembers this code for solves of this size alone, and goes on with the CPU.
  if (waitMs > 0 && gpuMs + waitMs > cpuMs)
    throw new TrefoilError('limit-exceeded', 'the device answers too late for so short a solve');
  const open = (own: Problem, place: Place, signal?: AbortSignal): Pausable<Method> =>
    refinementOf(own, root, options, 'gpuMs', (system) =>
      adopted(createEngine(place, system, { ...options, signal })),
    );
  return async () => {
    checkWideFits(device, matrixOf(problem));
    const narrow = await runLater(open(problem, placeNarrow, options.signal), options.signal);
    return isNamed ? finishInF64(problem, narrow, (own) => open(own, placeWide)) : narrow;
  };
}
