// How every suite times work on a GPU.
import type { NumericArray } from '@trefoil/core';
import { getDevice, isSoftware, type Plan, Session, timePass } from '@trefoil/runtime-webgpu';
import { type Context, summarise, type Timing } from './measurement.js';

/** Runs for each sample, back to back, on both sides: the timers' own cost then vanishes. */
export const BATCH = 20;

/** An idle card lowers its clocks. CUDA raises them at once, but Vulkan only under a sustained load. */
export const WARM_UP_MS = 1500;
const WARM_UP_BATCH_MS = 20;

/** A trial run takes a software adapter too. */
export async function hardwareDevice({ skip, shrink }: Context): Promise<GPUDevice | undefined> {
  const device = await getDevice();
  if (shrink > 0 || !isSoftware(device.adapterInfo)) return device;
  skip('the WebGPU adapter is a software one, whose times say nothing about a GPU');
  return undefined;
}

/** `result` is cleared before the timed samples, so what it holds afterwards is their work. A run of several `parts` is timed for one. */
export async function timeOnDevice(
  session: Session,
  result: GPUBuffer,
  encode: (pass: GPUComputePassEncoder) => void,
  samples: number,
  { runs: batch, parts } = { runs: BATCH, parts: 1 },
): Promise<Timing> {
  const sample = async (runs: number): Promise<number> => {
    const { ms } = await timePass(session, (pass) => {
      for (let run = 0; run < runs; run++) encode(pass);
    });
    return ms / runs;
  };
  // Batches of a short job would leave the card idle most of the time.
  const warmUpRuns = Math.ceil(WARM_UP_BATCH_MS / Math.max(await sample(batch), 0.005));
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) await sample(warmUpRuns);
  session.submit('clear', (encoder) => encoder.clearBuffer(result));
  const times: number[] = [];
  while (times.length < samples) times.push((await sample(batch)) / parts);
  return summarise('webgpu', times);
}

/** Gives the time and every output, and destroys the plan. `checked` is the output that is cleared before the timed samples. */
export function timePlan<Buffers>(
  device: GPUDevice,
  samples: number,
  plan: Plan<Buffers>,
  inputs: Record<string, NumericArray>,
  checked: string,
): Promise<{ ours: Timing; outputs: Record<string, ArrayBuffer> }> {
  return Session.run(device, async (session) => {
    const sizes = Object.entries<number>(plan.bytes);
    const buffers = Object.fromEntries(sizes.map(([name, size]) => [name, session.buffer(name, size)]));
    for (const [name, input] of Object.entries(inputs)) await session.upload(buffers[name], input);
    const ours = await timeOnDevice(
      session,
      buffers[checked],
      (pass) => plan.encode(pass, buffers as Buffers),
      samples,
    );
    const outputs: Record<string, ArrayBuffer> = {};
    for (const [name, size] of sizes)
      if (!(name in inputs)) outputs[name] = await session.read(buffers[name], size);
    plan.destroy();
    return { ours, outputs };
  });
}
