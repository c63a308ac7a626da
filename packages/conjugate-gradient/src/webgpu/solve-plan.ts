import { refusal } from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass, Plan } from '@trefoil/runtime-webgpu';
import {
  buffersOf,
  checkReadBack,
  inComputePass,
  type Recipe,
  type ShaderFile,
  type Step,
  stepsOf,
} from '@trefoil/runtime-webgpu/internal';
import type { Pattern } from '../check-matrix.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { checkPlanBuffers } from '../names.js';
import type { System } from '../system.js';
import { powerOfTwoBelow } from '../vectors.js';
import { DeviceAlgebra, matrixOf } from './algebra.js';
import { graphOf, iterationOf } from './iteration.js';
import { valuesRecipe } from './plan-values.js';
import { encodeGoal, STATUSES, type Status } from './scalars.js';

export interface PlanStatus {
  /** `reached` is the word of f32's own residual, which drifts from the true one. `broke-down` is p·Ap ≤ 0, a number beyond f32, or an x lost in the rounding errors of x0. */
  state: 'running' | 'reached' | 'max-iterations' | 'broke-down';
  iterations: number;
  /** Where b's large rows would hide the others, those count for more, and this is above the plain one. */
  estimatedRelativeResidual: number;
}

/** What a solve may also be given, in f32. */
export interface SolveExtras {
  /** Where to start, in place of zeros. It may be the buffer of `x`. */
  x0?: BufferSlice | undefined;
  /** New values for the matrix, in the order in which it had its own. They stay until others come. */
  values?: BufferSlice | undefined;
}

/** Conjugate gradients, all in f32. `encode` records the start, `maxIterations` iterations and the finish. Once it has stopped, further iterations change nothing. */
export interface SolvePlan extends Plan<Record<'b' | 'x' | 'status', BufferSlice>, SolveExtras> {
  /** The same as `bytes.status`. */
  readonly statusBytes: number;
  encodeStart(target: EncoderOrPass, buffers: { b: BufferSlice } & SolveExtras): void;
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

/** Of each diagonal entry over the least. Zeros if no row can hide another. */
function rowExponentsOf(system: System): Uint32Array {
  const diagonal = system.unevenness()?.diagonal;
  if (!diagonal) return system.host.words(system.size);
  const least = system.host.loops.leastElement(diagonal.length, diagonal);
  return new Uint32Array(diagonal.map((entry) => Math.log2(Math.min(entry / least, LEAST_SCALE ** -2))));
}

export async function planSolve(
  device: GPUDevice,
  system: System,
  pattern: Pattern,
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
  const isWeighted = weights !== undefined || system.unevenness() !== undefined;
  const algebra = await DeviceAlgebra.on(device, system.host);
  const matrix = algebra.matrix(matrixOf(system));
  const iteration = iterationOf(algebra, system, matrix);
  const { x: scaledX, r, p, q, scalars, weights: rowWeights } = iteration.buffers;
  const shares = { freshShare: tolerance, updatedShare: tolerance, correctionShare: 0 };
  scalars.contents = encodeGoal({
    ...shares,
    maxIterations,
    isWeighted,
    weightScale: isWeighted ? 1 : centre / leastScale,
  });

  const { b, x, x0, status, vector } = buffersOf({
    x0: 4 * size,
    b: 4 * size,
    x: 4 * size,
    status: STATUS_BYTES,
    vector: 4 * size,
  });
  const { matrixExponent } = buffersOf({
    matrixExponent: Int32Array.of(Math.max(-MAX_EXPONENT, Math.min(exponent, MAX_EXPONENT))),
  });
  const rowScales = algebra.copy('scales', centred, 'f32');
  const rowExponents = algebra.copy("the rows' exponents", rowExponentsOf(system), 'u32');
  // Scales and exponents stay in the caller's order. `ranks` leads from there to the iteration's vectors.
  const ranks = algebra.copy(
    'ranks',
    system.ordering?.ranks ?? new Uint32Array(size).map((_, row) => row),
    'u32',
  );
  const largestGuess = algebra.words(1, 'the size of x0');
  const [parts, xParts] = [algebra.parts(), algebra.parts()];
  const step = (label: string, file: ShaderFile, bindings: Step['bindings']): Step =>
    algebra.step(`cg: ${label}`, file, iteration.vectors, bindings);

  const measure: Recipe = {
    inputs: { vector },
    outputs: { parts },
    steps: [step('measure', wgsl.measure, { vector, parts, rowExponents })],
  };
  const revalue = valuesRecipe(algebra, system, pattern, centred, {
    matrix,
    vectors: iteration.vectors,
    roots: q,
    scales: rowScales,
    rowExponents,
    matrixExponent,
    scalars,
    parts: xParts,
  });
  const fromZero = [
    ...stepsOf(measure, { vector: b }),
    step('weigh', wgsl.weigh, {
      largestGuess,
      ranks,
      scales: rowScales,
      rowExponents,
      weights: rowWeights,
      parts,
    }),
    step('start', wgsl.start, { b, ranks, scales: rowScales, x: scaledX, p, parts, r, scalars }),
  ];
  const fromGuess = [
    iteration.steps[0],
    step('guess', wgsl.guess, {
      largestGuess,
      x0,
      ranks,
      scales: rowScales,
      matrixExponent,
      x: scaledX,
      parts,
    }),
    ...algebra.product(matrix, scaledX, q),
    step('size of the guess', wgsl.guessSize, { q, r, parts: xParts }),
    step('take the guess', wgsl.guessTake, {
      largestGuess,
      q,
      x: scaledX,
      parts: xParts,
      r,
      weights: rowWeights,
      scalars,
    }),
  ];
  const startOf = (hasValues: boolean, hasGuess: boolean): Recipe => ({
    inputs: { b, ...(hasValues && revalue.inputs), ...(hasGuess && { x0 }) },
    outputs: {},
    steps: [
      ...(hasValues ? revalue.steps : []),
      ...fromZero,
      ...(hasGuess ? fromGuess : []),
      ...iteration.cycle,
    ],
  });
  const start = startOf(true, true);
  const finish: Recipe = {
    inputs: {},
    outputs: { x, status },
    mayShareBuffers: true,
    steps: [
      iteration.steps[0],
      step('finish', wgsl.finish, { scaledX, ranks, scales: rowScales, matrixExponent, x, parts }),
      ...stepsOf(measure, { vector: x, parts: xParts }),
      {
        ...step('report', wgsl.report, { largestGuess, scalars, status, parts: xParts }),
        parameters: undefined,
        workgroups: [1],
      },
    ],
  };
  const owned = await algebra.own('solve', {
    inputs: start.inputs,
    outputs: { x, status },
    steps: [...start.steps, ...iteration.steps, ...finish.steps],
  });
  const graph = graphOf(owned, iteration.steps);

  const plan: SolvePlan = {
    ...(owned.plan as SolvePlan),
    bytes: { b: b.size, x: x.size, status: status.size },
    statusBytes: STATUS_BYTES,
    encode: (target, buffers) =>
      inComputePass(target, 'solve', (pass) => {
        plan.encodeStart(pass, buffers);
        plan.encodeIterations(pass, maxIterations);
        plan.encodeFinish(pass, buffers);
      }),
    encodeStart(target, buffers) {
      checkPlanBuffers(buffers);
      owned.encode(target, buffers, {
        part: startOf(buffers?.values !== undefined, buffers?.x0 !== undefined),
      });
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
