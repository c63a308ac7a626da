// How every suite times work on a GPU.
import { getDevice, isSoftware, type Session, timePass } from '@trefoil/runtime-webgpu';
import { type Context, summarise, type Timing } from './measurement.js';

/** Runs for each sample, back to back, on both sides: the timers' own cost then vanishes. */
export const BATCH = 20;

/** An idle card lowers its clocks. CUDA raises them at once, but Vulkan only under a sustained load. */
const WARM_UP_MS = 1500;

export async function hardwareDevice({ skip }: Context): Promise<GPUDevice | undefined> {
  const device = await getDevice();
  if (!isSoftware(device.adapterInfo)) return device;
  skip('the WebGPU adapter is a software one, whose times say nothing about a GPU');
  return undefined;
}

/** `result` is cleared before the timed samples, so what it holds afterwards is their work. */
export async function timeOnDevice(
  session: Session,
  result: GPUBuffer,
  encode: (pass: GPUComputePassEncoder) => void,
  samples: number,
): Promise<Timing> {
  const sample = async (): Promise<number> => {
    const { ms } = await timePass(session, (pass) => {
      for (let run = 0; run < BATCH; run++) encode(pass);
    });
    return ms / BATCH;
  };
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) await sample();
  session.submit('clear', (encoder) => encoder.clearBuffer(result));
  const times: number[] = [];
  while (times.length < samples) times.push(await sample());
  return summarise('webgpu', times);
}
