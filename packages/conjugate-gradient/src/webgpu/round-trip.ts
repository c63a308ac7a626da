// How long the host waits for any answer from a device. Firefox gives its answers on a timer of 100 ms.
import { perDevice } from '@trefoil/runtime-webgpu/internal';

/** A quicker answer is the driver's own, and counts as none. */
const PROMPT_MS = 5;
/** A busy machine only adds time, so the least of a few tries counts. */
const MAX_TRIES = 8;
const MAX_TRYING_MS = 150;

async function measure({ queue }: GPUDevice): Promise<number> {
  // The first waits for earlier work, and falls anywhere between a timer's ticks.
  await queue.onSubmittedWorkDone();
  let least = Number.POSITIVE_INFINITY;
  for (let tries = 0; tries < MAX_TRIES && !(tries * least > MAX_TRYING_MS); tries++) {
    const startMs = performance.now();
    await queue.onSubmittedWorkDone();
    least = Math.min(least, performance.now() - startMs);
    if (least < PROMPT_MS) return 0;
  }
  return least;
}

/** A lost device is left for the solve to find. */
export const roundTripMs: (device: GPUDevice) => Promise<number> = perDevice((device) =>
  measure(device).catch(() => 0),
);
