import { TrefoilError } from '@trefoil/core';
import type { BufferSlice, EncoderOrPass } from '@trefoil/runtime-webgpu';
import {
  checkReadBack,
  constants,
  f64Source,
  inComputePass,
  recordDispatch,
  storageRange,
  u64Source,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { checkPlanBuffers } from '../names.js';
import type { System } from '../system.js';
import { SLACK } from '../uneven.js';
import { powerOfTwoBelow } from '../vectors.js';
import { type Bind, Builder } from './builder.js';
import { buildIteration } from './iteration.js';
import { encodeGoal, STATUSES, type Status } from './scalars.js';

export interface PlanStatus {
  /** `reached` is the word of f32's own residual, which drifts from the true one. `broke-down` is p·Ap ≤ 0, or a number beyond f32. */
  state: 'running' | 'reached' | 'max-iterations' | 'broke-down';
  iterations: number;
  /** Where b's large rows would hide the others, those count for more, and this is above the plain one. */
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

/** The square root of the diagonal's range. Beyond it, the scaled residual's squares could leave f32's. */
const LEAST_SCALE = 2 ** -60;
/** Any x is beyond f32 by then, and an f64 still holds it. */
const MAX_EXPONENT = 600;

function decode(bytes: ArrayBuffer | ArrayBufferView): PlanStatus {
  const view = checkReadBack('status', bytes, STATUS_BYTES);
  const square = view.getFloat32(8, true);
  return {
    state: STATES[STATUSES[view.getUint32(0, true)]] ?? 'broke-down',
    iterations: view.getUint32(4, true),
    estimatedRelativeResidual: square === 0 ? 0 : Math.sqrt(square / view.getFloat32(12, true)),
  };
}

/** Of each diagonal entry over the least. Undefined if no row can hide another. */
function rowExponentsOf(system: System): Uint32Array | undefined {
  const diagonal = system.unevenness()?.diagonal;
  if (!diagonal) return undefined;
  const least = system.host.loops.leastElement(diagonal.length, diagonal);
  return new Uint32Array(diagonal.map((entry) => Math.log2(Math.min(entry / least, LEAST_SCALE ** -2))));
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
  const { size, scales, scaleUnit, weights } = system;
  const leastScale = scales.reduce((least, scale) => Math.min(least, scale), scales[0] ?? 1);
  if (leastScale < LEAST_SCALE)
    throw new TrefoilError(
      'invalid-argument',
      'the diagonal spans more than 2^120, which is too much for a plan in f32',
    );
  // Centres the scales on 1.
  const centre = powerOfTwoBelow(Math.sqrt(leastScale));
  const exponent = Math.round(2 * Math.log2(scaleUnit * centre));
  const centred = scales.map((scale) => scale / centre);
  const rowExponents = rowExponentsOf(system);
  const isUneven = rowExponents !== undefined;
  const built = await Builder.build(
    device,
    async (builder) => {
      const iteration = await buildIteration(builder, {
        ...system,
        weights: weights || isUneven ? centred.map((scale) => 1 / scale) : undefined,
      });
      const { vectors: over, residualSums, buffers } = iteration;
      const goal = {
        maxIterations,
        freshShare: tolerance,
        updatedShare: tolerance,
        correctionShare: 0,
        weightScale: weights || isUneven ? 1 : centre / leastScale,
      };
      builder.fill(buffers.scalars, new Uint32Array(encodeGoal(goal).buffer), 'u32');
      const shared = [
        constants({ IS_UNEVEN: isUneven, SLACK_EXPONENT: Math.log2(SLACK) }),
        u64Source,
        f64Source,
        wgsl.magnitudes,
      ];
      const kernel = (label: string, sources: string[], grid = over): Promise<Bind> =>
        builder.kernel({ label, sources: [...shared, ...sources], over: grid });
      return {
        ...iteration,
        scales: builder.copy('scales', centred, 'f32'),
        rowExponents: builder.copy("the rows' exponents", rowExponents ?? new Uint32Array(), 'u32'),
        exponent: builder.copy(
          'exponent',
          Uint32Array.of(Math.max(-MAX_EXPONENT, Math.min(exponent, MAX_EXPONENT))),
          'u32',
        ),
        bindable: builder.standIns(),
        bParts: builder.parts(),
        xParts: builder.parts(),
        bindMeasure: await kernel('cg: measure', [wgsl.measure]),
        bindWeigh: isUneven ? await kernel('cg: weigh', [wgsl.measured, wgsl.weigh]) : undefined,
        bindStart: await kernel('cg: start', [wgsl.measured, residualSums.source, wgsl.start]),
        bindFinish: await kernel('cg: finish', [wgsl.measured, wgsl.finish]),
        bindReport: await kernel('cg: report', [wgsl.measured, wgsl.report], { ...over, workgroups: 1 }),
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
  const { bParts, xParts } = built;
  const [r, weightBuffer] = built.residualSums.buffers;

  const plan: SolvePlan = {
    statusBytes: STATUS_BYTES,
    encode: (target, buffers) =>
      record(target, (pass) => {
        plan.encodeStart(pass, buffers);
        plan.encodeIterations(pass, maxIterations);
        plan.encodeFinish(pass, buffers);
      }),
    encodeStart(target, buffers) {
      checkPlanBuffers(buffers);
      const b = built.bindable(storageRange(device, 'b', buffers?.b, 4 * size), 0);
      record(target, (pass) => {
        const dispatches = [
          built.bindMeasure([b, bParts, built.rowExponents]),
          built.bindWeigh?.([built.scales, built.rowExponents, weightBuffer, undefined, bParts]),
          built.bindStart([b, built.scales, scaledX, p, bParts, r, undefined, scalars]),
          ...built.cycle,
        ];
        for (const dispatch of dispatches) if (dispatch) recordDispatch(pass, dispatch);
      });
    },
    encodeIterations: (target, count) => record(target, (pass) => built.step.replay(pass, count)),
    encodeFinish(target, buffers) {
      const x = built.bindable(storageRange(device, 'x', buffers?.x, 4 * size), 1);
      const status = storageRange(device, 'status', buffers.status, STATUS_BYTES);
      record(target, (pass) => {
        built.judge.replay(pass);
        recordDispatch(pass, built.bindFinish([scaledX, built.scales, built.exponent, x, bParts]));
        recordDispatch(pass, built.bindMeasure([x, xParts, built.rowExponents]));
        recordDispatch(pass, built.bindReport([scalars, status, undefined, undefined, xParts]));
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
