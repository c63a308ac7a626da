// How long the host waits for any answer from a device. Firefox completes a mapping on a timer of 100 ms.
import type { Session } from '@trefoil/runtime-webgpu';
import { perDevice, runSession } from '@trefoil/runtime-webgpu/internal';

/** A quicker answer is the driver's own, and counts as none. */
const PROMPT_MS = 5;
/** A busy machine only adds time, so the least of a few tries counts. */
const MAX_TRIES = 8;
const MAX_TRYING_MS = 150;

const known = perDevice((): { ms?: number } => ({}));

async function measure(session: Session): Promise<number> {
  const buffer = session.buffer('round trip', 16);
  // The first makes the staging buffer, and falls anywhere between a timer's ticks.
  await session.read(buffer, 4);
  let least = Number.POSITIVE_INFINITY;
  for (let tries = 0; tries < MAX_TRIES && !(tries * least > MAX_TRYING_MS); tries++) {
    const startMs = performance.now();
    await session.read(buffer, 4);
    least = Math.min(least, performance.now() - startMs);
    if (least < PROMPT_MS) return 0;
  }
  return least;
}

export async function roundTripMs(device: GPUDevice, signal: AbortSignal | undefined): Promise<number> {
  known(device).ms ??= await runSession(device, measure, signal);
  return known(device).ms as number;
}
