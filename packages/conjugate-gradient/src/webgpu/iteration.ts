// Conjugate gradients in f32 on a device, as graphs. Kernels that leave parts of a sum all have the same grid.
import { invalidArgument } from '@trefoil/core/internal';
import { captureGraph, type Graph } from '@trefoil/runtime-webgpu';
import { constants, type Dispatch, recordDispatch } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { cycleSteps } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import type { System } from '../system.js';
import type { Builder, DeviceMatrix, Kernel } from './builder.js';

export interface Iteration {
  matrix: Sparse;
  buffers: Record<'x' | 'p' | 'leastX' | 'scalars', GPUBuffer>;
  /** For a kernel on vectors alone. */
  vectors: Kernel['over'];
  /** The text of shaders/residual-sums.wgsl, and its bindings, 6 to 8. */
  residualSums: { source: string; buffers: GPUBuffer[] };
  /** z = M r, which must follow whatever else writes r. Empty without multigrid. */
  cycle: Dispatch[];
  /** One iteration's dispatches, and the same as a graph. */
  dispatches: Dispatch[];
  step: Graph;
  /** Brings the state `directed` up to date. */
  judge: Graph;
}

export function graphOf(dispatches: readonly Dispatch[]): Graph {
  return captureGraph((pass) => {
    for (const dispatch of dispatches) recordDispatch(pass, dispatch);
  });
}

/** p = z + β p, q = A p and p·q. The first dispatch judges the residual. */
function buildDirection(
  builder: Builder,
  matrix: DeviceMatrix,
  { z, p, q, scalars }: Record<'z' | 'p' | 'q' | 'scalars', GPUBuffer>,
): Promise<Dispatch[]> {
  const direct = (end: string, over: DeviceMatrix, ownQ?: GPUBuffer): Promise<Dispatch> =>
    builder.dispatch({ label: 'cg: direct', sources: [wgsl.direct, end], over }, [
      z,
      p,
      ownQ,
      undefined,
      scalars,
    ]);
  if (!matrix.pieces) return Promise.all([direct(wgsl.directFused, matrix, q)]);
  return Promise.all([
    direct(wgsl.directApart, { ...matrix.pieces, workgroups: matrix.workgroups }),
    builder.dispatch({ label: 'cg: curvature', sources: [wgsl.curvature], over: matrix }, [
      undefined,
      p,
      q,
      undefined,
      scalars,
    ]),
  ]);
}

export async function buildIteration(
  builder: Builder,
  system: Pick<System, 'size' | 'matrix' | 'hierarchy' | 'weights'>,
): Promise<Iteration> {
  const { size, matrix, hierarchy, weights } = system;
  if (!matrix)
    throw invalidArgument('matrix', () => {}, 'CSR on the webgpu backend, which cannot call JavaScript');
  const stored = builder.matrix(matrix);
  const [x, r, q, leastX] = [0, 1, 2, 3].map(() => builder.vector(size));
  const p = builder.vector(2 * size);
  const z = hierarchy ? builder.vector(size) : r;
  const scalars = builder.scalars();
  const vectors = { rowCount: size, workgroups: stored.workgroups };
  const residualSums = {
    source: constants({ IS_WEIGHTED: weights !== undefined }) + wgsl.residualSums,
    buffers: [r, builder.copy('weights', weights ?? new Float32Array(), 'f32'), scalars],
  };

  const steps = hierarchy ? cycleSteps(hierarchy, builder, r, z) : [];
  const [direction, update, ...stepDispatches] = await Promise.all([
    buildDirection(builder, stored, { z, p, q, scalars }),
    builder.dispatch({ label: 'cg: update', sources: [residualSums.source, wgsl.update], over: vectors }, [
      ...[p, q, x, leastX, undefined],
      ...residualSums.buffers,
    ]),
    ...steps.map(async (step) => {
      const formsDot = step === steps.at(-1);
      const over = formsDot ? { ...step.matrix, ...vectors } : step.matrix;
      const factors = [formsDot, step.productFactor, step.uFactor, step.vFactor] as const;
      const [before, combine] = await Promise.all([
        builder.beforeProduct(step.matrix),
        builder.kernel({ label: 'cg: cycle', sources: [wgsl.combine], over, factors }),
      ]);
      return [
        ...before.map((bind) => builder.bind(bind, [step.x])),
        builder.bind(combine, [step.x, step.u, step.v, step.y, scalars]),
      ];
    }),
  ]);
  const cycle = stepDispatches.flat();
  const dispatches = [...direction, update, ...cycle];
  const buffers = { x, p, leastX, scalars };
  return {
    matrix,
    buffers,
    vectors,
    residualSums,
    cycle,
    dispatches,
    step: graphOf(dispatches),
    judge: graphOf([direction[0]]),
  };
}
