// One scan or sort on each backend, as its input grows.
import { Session } from '@trefoil/runtime-webgpu';
import { findGpu } from '../../measure/gpu.js';
import { runSweep, type Sweep, type Way } from '../../measure/sweep.js';
import { timeCalls, timeOnDevice } from '../../measure/timing.js';
import type { Tell } from '../../tasks/protocol.js';
import { type Problem, type Work, workOf } from './problem.js';

const POWERS = { hardware: [12, 14, 16, 18, 20], software: [10, 12, 14] };

function verify({ judge }: Work, result: Int32Array): void {
  const [failure] = judge(result);
  if (failure) throw new Error(failure.message);
}

async function timeCpu(work: Work, backend: 'reference' | 'wasm'): Promise<number> {
  const run = (): Promise<Int32Array> => work.run({ backend, workers: 1 });
  verify(work, await run());
  return timeCalls(run);
}

async function timeGpu(work: Work, device: GPUDevice): Promise<number> {
  const kernel = await work.prepare(device);
  const { byteLength } = work.values;
  return Session.run(device, async (session) => {
    const [from, to] = ['input', 'output'].map((label) => session.buffer(label, byteLength));
    // A pooled buffer may hold the right answer of an earlier run.
    session.submit('clear', (encoder) => encoder.clearBuffer(to));
    await session.upload(from, work.values);
    const ms = await timeOnDevice(session, (pass) => kernel.encode(pass, from, to));
    verify(work, new Int32Array(await session.read(to, byteLength)));
    return ms;
  }).finally(kernel.destroy);
}

export async function sweepPrimitive(problem: Problem, tell: Tell<Sweep>): Promise<void> {
  const { device, isEmulated } = await findGpu();
  const ways: Way<Work & { work: number }>[] = [
    { name: 'reference', time: (work) => timeCpu(work, 'reference') },
    { name: 'WASM', time: (work) => timeCpu(work, 'wasm') },
  ];
  if (device) ways.push({ name: 'WebGPU', time: (work) => timeGpu(work, device) });
  const counts = (isEmulated ? POWERS.software : POWERS.hardware).map((power) => 2 ** power);
  // In thousandths, which makes the rate millions in a second.
  await runSweep(tell, ways, counts, (count) => ({ ...workOf(problem, count), work: 1000 * count }));
}
