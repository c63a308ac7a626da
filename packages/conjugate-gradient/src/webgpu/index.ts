// Plans: put a matrix on the caller's device once, then encode on the caller's f32 buffers.
import { type CsrMatrix, MAX_COUNT } from '@trefoil/core';
import { checkChoice, checkDevice, checkInteger, invalidArgument, runNow } from '@trefoil/core/internal';
import type { BufferSlice, Plan } from '@trefoil/runtime-webgpu';
import { buffersOf, ownRecipe } from '@trefoil/runtime-webgpu/internal';
import { checkMatrix, type Pattern } from '../check-matrix.js';
import { hostFor } from '../choose-host.js';
import { checkPlanNames } from '../names.js';
import { checkProblem } from '../problem.js';
import { checkTolerance } from '../settings.js';
import { buildSystem } from '../system.js';
import { PRECONDITIONERS, type Preconditioner } from '../types.js';
import { DeviceAlgebra } from './algebra.js';
import { planSolve, type SolvePlan } from './solve-plan.js';

export type { PlanStatus, SolveExtras, SolvePlan } from './solve-plan.js';

/** y = A x. Unless x is finite, any row of y may be wrong. */
export interface SpmvPlan extends Plan<Record<'x' | 'y', BufferSlice>> {}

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
  const algebra = await DeviceAlgebra.on(device);
  const { x, y } = buffersOf({ x: 4 * matrix.columnCount, y: 4 * matrix.rowCount });
  const steps = algebra.product(algebra.matrix(matrix), x, y);
  return (
    await ownRecipe<Record<'x' | 'y', BufferSlice>>(device, 'spmv', { inputs: { x }, outputs: { y }, steps })
  ).plan;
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
  // A plan's count of iterations suits one preconditioner, so there is no `auto`.
  checkChoice('preconditioner', options.preconditioner ?? 'jacobi', PRECONDITIONERS);
  const host = await hostFor(matrix);
  try {
    const problem = runNow(checkProblem(matrix, options, host));
    const system = runNow(buildSystem(problem, host));
    return await planSolve(device, system, problem.pattern as Pattern, tolerance, maxIterations);
  } finally {
    host.free();
  }
}
