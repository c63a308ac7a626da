// WASM and WebGPU iterate on S A S, where S is diagonal. With S = diag(A)^−½ that is Jacobi preconditioning, at no
// cost per iteration; otherwise S is one power of two, but for huge rows. Either way the entries are near 1.
import type { CsrMatrix, SortedCsrMatrix } from '@trefoil/core';
import { type Pausable, runNow } from '@trefoil/core/internal';
import { settled } from './costs.js';
import { arraysOf, type Host } from './host.js';
import { buildHierarchy, type Hierarchy } from './multigrid/hierarchy.js';
import { checkProblem, type Multiply, type Problem } from './problem.js';
import type { Operator, SetupOptions, SolveOptions } from './types.js';
import { powerOfTwoBelow } from './vectors.js';

interface Scaling {
  /** S is `scaleUnit × scales`, and the largest of those is near 1. */
  scales: Float64Array;
  scaleUnit: number;
  /** In proportion to 1 / S, which turns a scaled residual back into a true one. Undefined if all are equal. */
  weights?: Float64Array | undefined;
  /** The preconditioner needs a positive diagonal, as every positive definite matrix has, and this one has none. */
  hasBadDiagonal?: boolean;
}

export interface System
  extends Scaling,
    Pick<Problem, 'host' | 'size' | 'preconditioner' | 'unevenness' | 'project'> {
  /** r = b − A x, by A itself. Gives r·r. */
  residual(x: Float64Array, b: Float64Array, r: Float64Array): number;
  /** S A S; undefined for a function. */
  matrix: SortedCsrMatrix | undefined;
  multiplyScaled: Multiply;
  hierarchy?: Hierarchy;
}

function scalingOf({ host, size, matrix, divisors }: Problem): Scaling {
  const { loops } = host;
  const scales = host.doubles(size);
  if (!divisors) {
    const largestEntry = matrix ? loops.largestMagnitude(matrix.values.length, matrix.values) : 1;
    return { scales: scales.fill(1), scaleUnit: 1 / powerOfTwoBelow(Math.sqrt(largestEntry)) };
  }
  scales.set(divisors);
  const least = loops.invertRoots(size, scales, 0);
  if (least === 0) return { scales: scales.fill(1), scaleUnit: 1, hasBadDiagonal: size > 0 };
  const largest = loops.largestMagnitude(size, scales);
  const weights = least === largest ? undefined : host.doubles(size);
  if (weights) for (let i = 0; i < size; i++) weights[i] = least / scales[i];
  const scaleUnit = powerOfTwoBelow(largest);
  loops.mix(size, 0, scales, 1 / scaleUnit, scales);
  return { scales, scaleUnit, weights };
}

export function* buildSystem(problem: Problem): Pausable<System> {
  const { host, size, matrix: original, multiply } = problem;
  const { loops } = host;
  const scaled = { ...problem, ...scalingOf(problem) };
  const { scales, scaleUnit } = scaled;
  if (!original) {
    const argument = new Float64Array(size);
    return {
      ...scaled,
      residual(x, b, r) {
        multiply(x, r);
        return loops.mix(size, 1, b, -1, r);
      },
      multiplyScaled(x, y) {
        for (let i = 0; i < size; i++) argument[i] = x[i] * scales[i] * scaleUnit;
        multiply(argument, y);
        for (let i = 0; i < size; i++) y[i] *= scales[i] * scaleUnit;
      },
    };
  }
  const matrix = { ...original, values: host.doubles(original.values.length) };
  loops.scaleBothSides(...arraysOf(original), scales, scaleUnit, matrix.values);
  const system: System = {
    ...scaled,
    residual: (x, b, r) => loops.subtractProduct(...arraysOf(original), x, b, r),
    matrix,
    multiplyScaled: (x, y) => loops.multiply(...arraysOf(matrix), x, y),
  };
  if (system.preconditioner === 'amg' && !system.hasBadDiagonal)
    system.hierarchy = yield* buildHierarchy(host, matrix, system.weights ?? scales);
  return system;
}

export function createSystem(
  matrix: CsrMatrix | Operator,
  options: SetupOptions & SolveOptions,
  host: Host,
): System {
  return runNow(buildSystem(settled(runNow(checkProblem(matrix, options, host)), options, 'cpuMs')));
}
