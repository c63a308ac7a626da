// Plans: put a matrix on the caller's device once, then encode on the caller's f32 buffers.
import { type CsrMatrix, MAX_COUNT, TrefoilError } from '@trefoil/core';
import { checkDevice, checkInteger, invalidArgument } from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass } from '@trefoil/runtime-webgpu';
import { inComputePass, recordDispatch, storageRange } from '@trefoil/runtime-webgpu/internal';
import { checkMatrix } from '../check-matrix.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { hostFor } from '../host.js';
import { checkPlanNames } from '../names.js';
import { checkTolerance } from '../settings.js';
import { createSystem } from '../system.js';
import type { Preconditioner } from '../types.js';
import { Builder } from './builder.js';
import { planSolve, type SolvePlan } from './solve-plan.js';

export type { PlanStatus, SolvePlan } from './solve-plan.js';

export interface SpmvPlan {
  /** Records y = A x, and submits nothing. Unless x is finite, any row of y may be wrong. */
  encode(target: EncoderOrPass, buffers: Record<'x' | 'y', BufferSlice>): void;
  destroy(): void;
}

export interface SolvePlanOptions {
  maxIterations: number;
  /** Of the iteration's own relative residual. The default is 1e-5. */
  tolerance?: number | undefined;
  preconditioner?: Preconditioner | undefined;
}

export async function createSpmvPlan(device: GPUDevice, given: CsrMatrix): Promise<SpmvPlan> {
  checkDevice(device);
  const matrix = checkMatrix(given);
  const tooLarge = matrix.values.find((value) => !Number.isFinite(Math.fround(value)));
  if (tooLarge !== undefined) throw invalidArgument('an entry', tooLarge, "within f32's range");
  const { before, bind, bindable, destroy } = await Builder.build(device, async (builder) => {
    const over = builder.matrix(matrix);
    return {
      before: await builder.beforeProduct(over),
      bind: await builder.kernel({ label: 'spmv', sources: [wgsl.product], over }),
      bindable: builder.standIns(),
    };
  });
  let isDestroyed = false;
  return {
    encode(target, buffers) {
      if (isDestroyed) throw new TrefoilError('invalid-argument', 'this spmv plan was destroyed');
      const x = storageRange(device, 'x', buffers?.x, 4 * matrix.columnCount);
      const y = storageRange(device, 'y', buffers.y, 4 * matrix.rowCount);
      if (x.buffer === y.buffer)
        throw new TrefoilError('invalid-argument', 'y shares a buffer with x, but must have its own');
      const dispatches = [...before.map((own) => own([x])), bind([bindable(x, 0), bindable(y, 1)])];
      inComputePass(target, 'spmv', (pass) => {
        for (const dispatch of dispatches) recordDispatch(pass, dispatch);
      });
    },
    destroy() {
      isDestroyed = true;
      destroy();
    },
  };
}

export async function createSolvePlan(
  device: GPUDevice,
  matrix: CsrMatrix,
  options: SolvePlanOptions,
): Promise<SolvePlan> {
  checkDevice(device);
  checkPlanNames(options);
  const maxIterations = checkInteger('maxIterations', options.maxIterations, 0, MAX_COUNT);
  const tolerance = checkTolerance(options.tolerance ?? 1e-5);
  const system = createSystem(matrix, options, await hostFor(matrix));
  return planSolve(device, system, tolerance, maxIterations);
}
