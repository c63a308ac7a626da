import { TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass } from '@trefoil/runtime-webgpu';
import { inComputePass, recordDispatch, storageRange } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { System } from '../system.js';
import { Builder } from './builder.js';
import { buildIteration } from './iteration.js';
import { encodeGoal, STATUSES, type Status } from './scalars.js';

export interface PlanStatus {
  /** `reached` is the word of f32's own residual, which drifts from the true one. `broke-down` is p·Ap ≤ 0, or overflow. */
  state: 'running' | 'reached' | 'max-iterations' | 'broke-down';
  iterations: number;
  estimatedRelativeResidual: number;
}

/** Conjugate gradients from x = 0, all in f32. Once it has stopped, further iterations change nothing. */
export interface SolvePlan {
  readonly statusBytes: number;
  /** The start, `maxIterations` iterations, and the finish. */
  encode(target: EncoderOrPass, buffers: Record<'b' | 'x' | 'status', BufferSlice>): void;
  encodeStart(target: EncoderOrPass, buffers: { b: BufferSlice }): void;
  /** Replays the iteration's graph. */
  encodeIterations(target: EncoderOrPass, count: number): void;
  /** Writes the present iterate and its status. More iterations may follow. */
  encodeFinish(target: EncoderOrPass, buffers: Record<'x' | 'status', BufferSlice>): void;
  /** What the bytes read back from `status` say. */
  decode(bytes: ArrayBuffer | ArrayBufferView): PlanStatus;
  destroy(): void;
}

const STATUS_BYTES = 16;
const STATES: Partial<Record<Status, PlanStatus['state']>> = {
  running: 'running',
  converged: 'reached',
  'at-limit': 'max-iterations',
};

function decode(bytes: ArrayBuffer | ArrayBufferView): PlanStatus {
  if (!(bytes?.byteLength >= STATUS_BYTES))
    throw invalidArgument('status', bytes, `the ${STATUS_BYTES} bytes that were read back`);
  const view = ArrayBuffer.isView(bytes) ? new DataView(bytes.buffer, bytes.byteOffset) : new DataView(bytes);
  const square = view.getFloat32(8, true);
  return {
    state: STATES[STATUSES[view.getUint32(0, true)]] ?? 'broke-down',
    iterations: view.getUint32(4, true),
    estimatedRelativeResidual: square === 0 ? 0 : Math.sqrt(square / view.getFloat32(12, true)),
  };
}

export async function planSolve(
  device: GPUDevice,
  system: System,
  tolerance: number,
  maxIterations: number,
): Promise<SolvePlan> {
  if (system.hasBadDiagonal) {
    throw new TrefoilError(
      'invalid-argument',
      'the matrix is not positive definite: its diagonal has an entry of 0 or less',
    );
  }
  const { size, scales, scaleUnit } = system;
  const built = await Builder.build(
    device,
    async (builder) => {
      const iteration = await buildIteration(builder, system);
      const { vectors: over, residualSums, buffers } = iteration;
      const goal = {
        maxIterations,
        freshShare: tolerance,
        updatedShare: tolerance,
        correctionShare: 0,
        weightScale: 1,
      };
      device.queue.writeBuffer(buffers.scalars, 0, encodeGoal(goal));
      return {
        ...iteration,
        // The scaled right-hand side keeps b's magnitude, and all of A's goes into the last step.
        scalesIn: builder.copy('scales', scales, 'f32'),
        scalesOut: builder.copy(
          'scales',
          scales.map((scale) => scale * scaleUnit ** 2),
          'f32',
        ),
        bindStart: await builder.kernel({
          label: 'cg: start',
          sources: [residualSums.source, wgsl.start],
          over,
        }),
        bindFinish: await builder.kernel({ label: 'cg: finish', sources: [wgsl.finish], over }),
      };
    },
    system,
  );
  let isDestroyed = false;
  const record = (target: EncoderOrPass, work: (pass: GPUComputePassEncoder) => void): void => {
    if (isDestroyed) throw new TrefoilError('invalid-argument', 'this solve plan was destroyed');
    inComputePass(target, 'solve', work);
  };
  const { x: scaledX, p, scalars } = built.buffers;

  const plan: SolvePlan = {
    statusBytes: STATUS_BYTES,
    encode: (target, buffers) =>
      record(target, (pass) => {
        plan.encodeStart(pass, buffers);
        plan.encodeIterations(pass, maxIterations);
        plan.encodeFinish(pass, buffers);
      }),
    encodeStart(target, buffers) {
      const b = storageRange(device, 'b', buffers?.b, 4 * size);
      record(target, (pass) => {
        const start = built.bindStart([
          b,
          built.scalesIn,
          scaledX,
          p,
          undefined,
          ...built.residualSums.buffers,
        ]);
        for (const dispatch of [start, ...built.cycle]) recordDispatch(pass, dispatch);
      });
    },
    encodeIterations: (target, count) => record(target, (pass) => built.step.replay(pass, count)),
    encodeFinish(target, buffers) {
      const x = storageRange(device, 'x', buffers?.x, 4 * size);
      const status = storageRange(device, 'status', buffers.status, STATUS_BYTES);
      record(target, (pass) => {
        built.judge.replay(pass);
        recordDispatch(pass, built.bindFinish([scaledX, built.scalesOut, scalars, x, status]));
      });
    },
    decode,
    destroy() {
      isDestroyed = true;
      built.destroy();
    },
  };
  return plan;
}
