import { refusal } from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass, Plan } from '@trefoil/runtime-webgpu';
import {
  buffersOf,
  checkReadBack,
  inComputePass,
  ownRecipe,
  type Recipe,
  type ShaderFile,
  type Step,
  stepsOf,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { checkPlanBuffers } from '../names.js';
import type { System } from '../system.js';
import { SLACK } from '../uneven.js';
import { powerOfTwoBelow } from '../vectors.js';
import { DeviceAlgebra } from './algebra.js';
import { graphOf, iterationOf } from './iteration.js';
import { encodeGoal, STATUSES, type Status } from './scalars.js';

export interface PlanStatus {
  /** `reached` is the word of f32's own residual, which drifts from the true one. `broke-down` is p·Ap ≤ 0, or a number beyond f32. */
  state: 'running' | 'reached' | 'max-iterations' | 'broke-down';
  iterations: number;
  /** Where b's large rows would hide the others, those count for more, and this is above the plain one. */
  estimatedRelativeResidual: number;
}

/** Conjugate gradients from x = 0, all in f32. `encode` records the start, `maxIterations` iterations and the finish. Once it has stopped, further iterations change nothing. */
export interface SolvePlan extends Plan<Record<'b' | 'x' | 'status', BufferSlice>> {
  /** The same as `bytes.status`. */
  readonly statusBytes: number;
  encodeStart(target: EncoderOrPass, buffers: { b: BufferSlice }): void;
  /** Replays the iteration's graph. */
  encodeIterations(target: EncoderOrPass, count: number): void;
  /** Writes the present iterate and its status. More iterations may follow. */
  encodeFinish(target: EncoderOrPass, buffers: Record<'x' | 'status', BufferSlice>): void;
  /** What the bytes read back from `status` say. */
  decode(bytes: ArrayBuffer | ArrayBufferView): PlanStatus;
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
    throw refusal('the matrix is not positive definite: its diagonal has an entry of 0 or less');
  }
  const { size, scales, scaleUnit, weights } = system;
  const leastScale = scales.reduce((least, scale) => Math.min(least, scale), scales[0] ?? 1);
  if (leastScale < LEAST_SCALE)
    throw refusal('the diagonal spans more than 2^120, which is too much for a plan in f32');
  // Centres the scales on 1.
  const centre = powerOfTwoBelow(Math.sqrt(leastScale));
  const exponent = Math.round(2 * Math.log2(scaleUnit * centre));
  const centred = scales.map((scale) => scale / centre);
  const exponents = rowExponentsOf(system);
  const isUneven = exponents !== undefined;
  const isWeighted = weights || isUneven;
  const algebra = await DeviceAlgebra.on(device, system.host);
  const iteration = iterationOf(algebra, {
    ...system,
    weights: isWeighted ? centred.map((scale) => 1 / scale) : undefined,
  });
  const { x: scaledX, r, p, scalars, weights: rowWeights } = iteration.buffers;
  const shares = { freshShare: tolerance, updatedShare: tolerance, correctionShare: 0 };
  scalars.contents = encodeGoal({
    ...shares,
    maxIterations,
    weightScale: isWeighted ? 1 : centre / leastScale,
  });

  const { b, x, status, vector } = buffersOf({
    b: 4 * size,
    x: 4 * size,
    status: STATUS_BYTES,
    vector: 4 * size,
  });
  const { matrixExponent } = buffersOf({
    matrixExponent: Int32Array.of(Math.max(-MAX_EXPONENT, Math.min(exponent, MAX_EXPONENT))),
  });
  const rowScales = algebra.copy('scales', centred, 'f32');
  const rowExponents = algebra.copy("the rows' exponents", exponents ?? new Uint32Array(), 'u32');
  const [parts, xParts] = [algebra.parts(), algebra.parts()];
  const constants = [iteration.weighting, { IS_UNEVEN: isUneven, SLACK_EXPONENT: Math.log2(SLACK) }];
  const step = (label: string, file: ShaderFile, bindings: Step['bindings']): Step =>
    algebra.step(`cg: ${label}`, [file, constants], iteration.vectors, bindings);

  const measure: Recipe = {
    inputs: { vector },
    outputs: { parts },
    steps: [step('measure', wgsl.measure, { vector, parts, rowExponents })],
  };
  const start: Recipe = {
    inputs: { b },
    outputs: {},
    steps: [
      ...stepsOf(measure, { vector: b }),
      ...(isUneven
        ? [step('weigh', wgsl.weigh, { scales: rowScales, rowExponents, weights: rowWeights, parts })]
        : []),
      step('start', wgsl.start, { b, scales: rowScales, x: scaledX, p, parts, r, scalars }),
      ...iteration.cycle,
    ],
  };
  const finish: Recipe = {
    inputs: {},
    outputs: { x, status },
    mayShareBuffers: true,
    steps: [
      iteration.steps[0],
      step('finish', wgsl.finish, { scaledX, scales: rowScales, matrixExponent, x, parts }),
      ...stepsOf(measure, { vector: x, parts: xParts }),
      {
        ...step('report', wgsl.report, { scalars, status, parts: xParts }),
        parameters: undefined,
        workgroups: [1],
      },
    ],
  };
  const owned = await ownRecipe(device, 'solve', {
    inputs: { b },
    outputs: { x, status },
    steps: [...start.steps, ...iteration.steps, ...finish.steps],
  });
  const graph = graphOf(owned, iteration.steps);

  const plan: SolvePlan = {
    ...(owned.plan as SolvePlan),
    statusBytes: STATUS_BYTES,
    encode: (target, buffers) =>
      inComputePass(target, 'solve', (pass) => {
        plan.encodeStart(pass, buffers);
        plan.encodeIterations(pass, maxIterations);
        plan.encodeFinish(pass, buffers);
      }),
    encodeStart(target, buffers) {
      checkPlanBuffers(buffers);
      owned.encode(target, buffers, { part: start });
    },
    encodeIterations(target, count) {
      owned.checkAlive();
      graph.replay(target, count);
    },
    encodeFinish: (target, buffers) => owned.encode(target, buffers, { part: finish }),
    decode,
  };
  return plan;
}
