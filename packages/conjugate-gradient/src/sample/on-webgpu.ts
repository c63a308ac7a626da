// The same f32 kernels twice: with a submission and a read-back for each iteration, and as one replayed graph.
import type { CsrMatrix } from '@trefoil/core';
import { timeCalls } from '@trefoil/core/internal';
import { captureGraph, type Session } from '@trefoil/runtime-webgpu';
import { runSession } from '@trefoil/runtime-webgpu/internal';
import { createSolvePlan, type PlanStatus, type SolvePlan } from '../webgpu/index.js';
import { MAX_ITERATIONS, TOLERANCE } from './input.js';
import { BUDGET_MS, type Variant } from './variant.js';

async function measure(session: Session, plan: SolvePlan, size: number): Promise<Variant[]> {
  const [b, x] = ['b', 'x'].map((name) => session.buffer(name, 4 * size));
  const status = session.buffer('status', plan.statusBytes);
  await session.upload(b, new Float32Array(size).fill(1));
  const submit = async (encode: (encoder: GPUCommandEncoder) => void): Promise<PlanStatus> => {
    session.submit('cg', encode);
    return plan.decode(await session.read(status, plan.statusBytes));
  };

  const stepByStep = async (): Promise<PlanStatus[]> => {
    const statuses: PlanStatus[] = [];
    session.submit('start', (encoder) => plan.encodeStart(encoder, { b }));
    do {
      session.submit('iteration', (encoder) => plan.encodeIterations(encoder, 1));
      statuses.push(await submit((encoder) => plan.encodeFinish(encoder, { x, status })));
    } while (statuses.at(-1)?.state === 'running');
    return statuses;
  };
  // The device stops by itself, so the graph can hold more iterations than it will need.
  const graph = captureGraph((pass) => plan.encode(pass, { b, x, status }));
  const replayed = async (): Promise<PlanStatus[]> => [await submit((encoder) => graph.replay(encoder))];

  const variants: Variant[] = [];
  for (const [name, solve] of Object.entries({ 'graph replay': replayed, 'step by step': stepByStep })) {
    session.submit('clear', (encoder) => encoder.clearBuffer(x));
    const { result: statuses, ...timed } = await timeCalls(solve, BUDGET_MS);
    variants.push({
      name,
      ...timed,
      x: new Float32Array(await session.read(x, 4 * size)),
      iterations: statuses[statuses.length - 1].iterations,
      residuals: statuses.map(({ estimatedRelativeResidual }) => estimatedRelativeResidual * Math.sqrt(size)),
    });
  }
  return variants;
}

export async function onWebgpu(device: GPUDevice, matrix: CsrMatrix): Promise<Variant[]> {
  const tolerance = TOLERANCE / Math.sqrt(matrix.rowCount);
  const plan = await createSolvePlan(device, matrix, {
    preconditioner: 'none',
    tolerance,
    maxIterations: MAX_ITERATIONS,
  });
  return runSession(device, (session) => measure(session, plan, matrix.rowCount)).finally(() =>
    plan.destroy(),
  );
}
