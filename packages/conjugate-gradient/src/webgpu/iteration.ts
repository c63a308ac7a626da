// One iteration of conjugate gradients in f32, as steps. Those that leave parts of a sum all have the same grid.
import { invalidArgument } from '@trefoil/core/internal';
import { captureGraph, type Graph } from '@trefoil/runtime-webgpu';
import type { BufferSpec, OwnedRecipe, ShaderPart, Step } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { cycleSteps } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import type { System } from '../system.js';
import type { DeviceAlgebra, Domain } from './algebra.js';

export interface Iteration {
  matrix: Sparse;
  buffers: Record<'x' | 'r' | 'p' | 'leastX' | 'weights' | 'scalars', BufferSpec>;
  /** For a step on vectors alone. */
  vectors: Domain;
  /** What shaders/residual-sums.wgsl needs. */
  weighting: ShaderPart;
  /** z = M r, which must follow whatever else writes r. Empty without multigrid. */
  cycle: Step[];
  /** The first judges the residual, and may be run alone to bring the state `directed` up to date. */
  steps: Step[];
}

export function graphOf(owned: OwnedRecipe, steps: readonly Step[]): Graph {
  return captureGraph((pass) => owned.record(pass, steps));
}

export function iterationOf(
  algebra: DeviceAlgebra,
  system: Pick<System, 'size' | 'matrix' | 'hierarchy' | 'weights'>,
): Iteration {
  const { size, matrix, hierarchy } = system;
  if (!matrix)
    throw invalidArgument('matrix', () => {}, 'CSR on the webgpu backend, which cannot call JavaScript');
  const stored = algebra.matrix(matrix);
  const [x, r, q, leastX] = [0, 1, 2, 3].map(() => algebra.vector(size));
  const [p, z, scalars] = [algebra.vector(2 * size), hierarchy ? algebra.vector(size) : r, algebra.scalars()];
  const weights = algebra.copy('weights', system.weights ?? new Float32Array(), 'f32');
  const weighting = { IS_WEIGHTED: system.weights !== undefined };
  const { workgroups, pieces } = stored;
  const vectors = { parameters: { rowCount: size }, workgroups };

  // p = z + β p, q = A p and p·q.
  const direction = pieces
    ? [
        algebra.step('cg: direct', wgsl.directApart, { ...pieces, workgroups }, { z, p, scalars }),
        algebra.step('cg: curvature', wgsl.curvature, stored, { p, q, scalars }),
      ]
    : [algebra.step('cg: direct', wgsl.directFused, stored, { z, p, q, scalars })];
  // α = ρ / p·q, x += α p and r −= α q.
  const update = algebra.step('cg: update', [wgsl.update, weighting], vectors, {
    p,
    q,
    x,
    leastX,
    r,
    weights,
    scalars,
  });
  // z = M r, and r·z.
  const cycle = (hierarchy ? cycleSteps(hierarchy, algebra, r, z) : []).flatMap((own, i, { length }) => {
    const { matrix: over, x, u, v, y, ...factors } = own;
    const formsDot = i === length - 1;
    return [
      ...algebra.beforeProduct(over, x),
      algebra.step(
        'cg: cycle',
        wgsl.combine,
        formsDot ? { ...over, workgroups } : over,
        { x, u, v, y, scalars },
        { ...factors, formsDot },
      ),
    ];
  });
  return {
    matrix,
    buffers: { x, r, p, leastX, weights, scalars },
    vectors,
    weighting,
    cycle,
    steps: [...direction, update, ...cycle],
  };
}
