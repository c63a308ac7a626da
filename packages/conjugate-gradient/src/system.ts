// WASM and WebGPU iterate on S A S, where S is diagonal. With S = diag(A)^−½ that is Jacobi preconditioning, at no
// cost per iteration; otherwise S is one power of two, but for huge rows. Either way the entries are near 1.
import type { SortedCsrMatrix } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';
import { arraysOf, type Host } from './host.js';
import { buildHierarchy, type Hierarchy } from './multigrid/hierarchy.js';
import { type Ordering, orderingOf } from './ordering.js';
import type { Multiply, Problem } from './problem.js';
import { powerOfTwoBelow } from './vectors.js';

interface Scaling {
  /** S is `scaleUnit × scales`, and the largest of those is near 1. */
  scales: Float64Array;
  scaleUnit: number;
  /** In proportion to 1 / S, which turns a scaled residual back into a true one. Undefined if all are equal. */
  weights: Float64Array | undefined;
  /** The preconditioner needs a positive diagonal, as every positive definite matrix has, and this one has none. */
  hasBadDiagonal: boolean;
}

/** An update changes it in place, but for the length and the presence of its arrays. `weights` may come and go. */
export interface System
  extends Scaling,
    Pick<Problem, 'size' | 'preconditioner' | 'unevenness' | 'isExactlySymmetric'> {
  /** A scope of its own, for all that is built on it. */
  host: Host;
  /** r = b − A x, by A itself. Gives r·r. */
  residual(x: Float64Array, b: Float64Array, r: Float64Array): number;
  /** If there is one, it is the order of `matrix`, `weights` and all that an engine sees. */
  ordering?: Ordering | undefined;
  /** S A S; undefined for a function. */
  matrix: SortedCsrMatrix | undefined;
  multiplyScaled: Multiply;
  hierarchy?: Hierarchy;
  /**
   * Takes a problem's other values. Multigrid's lower levels stay, so this gives false unless the diagonal entries have
   * changed, since those were built, by factors within `maxUnevenChange` of each other.
   */
  update(problem: Problem, maxUnevenChange: number): boolean;
}

function scalingOf(
  { loops }: Host,
  { size, matrix, divisors }: Problem,
  scales: Float64Array,
  weights: Float64Array,
): Scaling {
  const even = (scaleUnit: number, hasBadDiagonal: boolean): Scaling => ({
    scales: scales.fill(1),
    scaleUnit,
    weights: undefined,
    hasBadDiagonal,
  });
  if (!divisors) {
    const largestEntry = matrix ? loops.largestMagnitude(matrix.values.length, matrix.values) : 1;
    return even(1 / powerOfTwoBelow(Math.sqrt(largestEntry)), false);
  }
  const least = loops.invertRoots(size, divisors, 0, scales);
  if (least === 0) return even(1, size > 0);
  const largest = loops.largestMagnitude(size, scales);
  if (least < largest) loops.invert(size, least, scales, weights);
  const scaleUnit = powerOfTwoBelow(largest);
  loops.mix(size, 0, scales, 1 / scaleUnit, scales);
  return { scales, scaleUnit, weights: least < largest ? weights : undefined, hasBadDiagonal: false };
}

/**
 * The levels belong to the scales that they were built with. Those stay, but for the one factor that brings the largest
 * diagonal entry to 1, so that the sweeps' damping still holds.
 */
function unitForLevels(
  { host, size, scales, scaleUnit }: System,
  diagonal: Float64Array,
  maxUnevenChange: number,
): number | undefined {
  const scope = host.scope();
  const changes = scope.room.doubles(size);
  host.loops.rescale(size, diagonal, scaleUnit, scales, changes);
  const largest = host.loops.rescale(size, changes, scaleUnit, scales, changes);
  const least = host.loops.leastElement(size, changes);
  scope.free();
  return least > 0 && largest / least <= maxUnevenChange ? scaleUnit / Math.sqrt(largest) : undefined;
}

function ofOperator(problem: Problem, host: Host, scaling: Scaling): System {
  const { size, multiply } = problem;
  const { scales, scaleUnit } = scaling;
  const argument = new Float64Array(size);
  return {
    ...problem,
    ...scaling,
    host,
    residual(x, b, r) {
      multiply(x, r);
      return host.loops.mix(size, 1, b, -1, r);
    },
    multiplyScaled(x, y) {
      for (let i = 0; i < size; i++) argument[i] = x[i] * scales[i] * scaleUnit;
      multiply(argument, y);
      for (let i = 0; i < size; i++) y[i] *= scales[i] * scaleUnit;
    },
    update: () => false,
  };
}

/** `host` becomes the system's. */
export function* buildSystem(problem: Problem, host: Host): Pausable<System> {
  const { size, preconditioner, unevenness, isExactlySymmetric } = problem;
  const { loops } = host;
  const [scales, weights] = [host.room.doubles(size), host.room.doubles(size)];
  const scaling = scalingOf(host, problem, scales, weights);
  if (!problem.matrix) return ofOperator(problem, host, scaling);

  let original = problem.matrix;
  const ordering = orderingOf(host, original);
  yield;
  const scaled = host.room.doubles(original.values.length);
  const matrix = ordering
    ? { ...ordering.pattern, values: host.room.doubles(scaled.length) }
    : { ...original, values: scaled };
  const scale = (own: Partial<Scaling>): void => {
    Object.assign(system, own);
    loops.scaleBothSides(...arraysOf(original), scales, system.scaleUnit, scaled);
    ordering?.moveValues(scaled, matrix.values);
    if (ordering && own.weights) host.copy(weights, ordering.move(weights));
  };
  const system: System = {
    ...scaling,
    host,
    size,
    preconditioner,
    unevenness,
    isExactlySymmetric,
    ordering,
    matrix,
    residual: (x, b, r) => loops.subtractProduct(...arraysOf(original), x, b, r),
    multiplyScaled: (x, y) => loops.multiply(...arraysOf(matrix), x, y),
    update(next, maxUnevenChange) {
      // A matrix that is all one level has only its inverse, which must be of the new values.
      const scaleUnit =
        system.hierarchy?.levels.length &&
        unitForLevels(system, next.divisors as Float64Array, maxUnevenChange);
      if (preconditioner === 'amg' && !scaleUnit) return false;
      [original, system.unevenness] = [next.matrix as SortedCsrMatrix, next.unevenness];
      system.isExactlySymmetric = next.isExactlySymmetric;
      scale(scaleUnit ? { scaleUnit } : scalingOf(host, next, scales, weights));
      return true;
    },
  };
  scale(scaling);
  if (preconditioner === 'amg' && !system.hasBadDiagonal)
    system.hierarchy = yield* buildHierarchy(host, matrix, system.weights ?? scales);
  return system;
}
