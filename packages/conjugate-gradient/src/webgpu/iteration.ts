// One iteration of conjugate gradients in f32, as steps. Those that leave parts of a sum all have the same grid.
import { captureGraph, type Graph } from '@trefoil/runtime-webgpu';
import type { BufferSpec, OwnedRecipe, Step } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { cycleSteps } from '../multigrid/cycle.js';
import type { System } from '../system.js';
import type { DeviceAlgebra, DeviceMatrix, Domain } from './algebra.js';

export interface Iteration {
  buffers: Record<'x' | 'r' | 'p' | 'q' | 'leastX' | 'weights' | 'scalars', BufferSpec>;
  /** For a step on vectors alone. */
  vectors: Domain;
  /** z = M r, which must follow whatever else writes r. Empty without multigrid. */
  cycle: Step[];
  /** The first judges the residual, and may be run alone to bring the state `directed` up to date. */
  steps: Step[];
}

export function graphOf(owned: OwnedRecipe, steps: readonly Step[]): Graph {
  return captureGraph((pass) => owned.record(pass, steps));
}

/** `stored` is the system's matrix. The weights are left for the caller to fill. */
export function iterationOf(
  algebra: DeviceAlgebra,
  { size, hierarchy }: System,
  stored: DeviceMatrix,
): Iteration {
  const [x, r, q, leastX] = [0, 1, 2, 3].map(() => algebra.vector(size));
  const [p, z, scalars] = [algebra.vector(2 * size), hierarchy ? algebra.vector(size) : r, algebra.scalars()];
  const weights = algebra.vector(size, 'weights');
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
  const update = algebra.step('cg: update', wgsl.update, vectors, {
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
    buffers: { x, r, p, q, leastX, weights, scalars },
    vectors,
    cycle,
    steps: [...direction, update, ...cycle],
  };
}
