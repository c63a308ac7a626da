// Iterates in f32 with reliable updates: whenever the residual has fallen tenfold, x is added to an f64 total and the
// residual is recomputed from that, on the device. The host reads the scalars once for each batch of iterations.
import type { Graph, Session } from '@trefoil/runtime-webgpu';
import { inComputePass } from '@trefoil/runtime-webgpu/internal';
import { breakdownOf } from '../breakdown.js';
import type { Outcome, Round } from '../engine.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { System } from '../system.js';
import { DeviceAlgebra, type DeviceMatrix, matrixOf, narrowed } from './algebra.js';
import { type Batch, runBatches } from './batches.js';
import { graphOf, iterationOf } from './iteration.js';
import type { Placed, Placement } from './placed.js';
import { encodeGoal, type Head } from './scalars.js';

/** Multigrid falls tenfold in two iterations, in which f32 gathers little error. */
const CORRECTION_SHARES = { plain: 0.1, multigrid: 0.01 };
/** The updated residual aims this far below the goal, so a true one that still misses it shows real drift. */
const AIM = 0.8;

/** The device starts on one part of a batch while the next is encoded. */
const DISPATCHES_PER_SUBMISSION = 48;

interface Solver extends Placement {
  /** `b`, `total` and `best` are f64.  */
  buffers: Record<'x' | 'p' | 'leastX' | 'scalars' | 'b' | 'total' | 'best', GPUBuffer>;
  iterate: Graph;
  judge: Graph;
  correct: Graph;
}

function weightScaleOf({ host, size, weights }: System, rhs: Float64Array): number {
  return weights ? 1 / Math.sqrt(host.loops.weightedSquares(size, rhs, weights)) : 1;
}

async function start(session: Session, { system, buffers }: Solver, round: Round): Promise<void> {
  await session.upload(buffers.b, round.rhs);
  const goal = encodeGoal({
    maxIterations: round.maxIterations,
    freshShare: round.share,
    updatedShare: AIM * round.share,
    correctionShare: CORRECTION_SHARES[system.hierarchy ? 'multigrid' : 'plain'],
    weightScale: weightScaleOf(system, round.rhs),
    isWeighted: system.weights !== undefined,
  });
  await session.upload(buffers.scalars, new Uint32Array(goal.buffer));
  session.submit('cg: clear', (encoder) => {
    for (const buffer of [buffers.x, buffers.p, buffers.total]) encoder.clearBuffer(buffer);
  });
}

function submitBatch(session: Session, solver: Solver, { legs, legLength, mayCorrect }: Batch): void {
  const [length, perSubmission] = [
    legs * legLength,
    Math.ceil(DISPATCHES_PER_SUBMISSION / solver.iterate.dispatchCount),
  ];
  for (let first = 0; first < length; first += perSubmission) {
    session.submit('cg: iterations', (encoder) =>
      inComputePass(encoder, 'cg: iterations', (pass) => {
        for (let i = first; i < Math.min(first + perSubmission, length); i++) {
          if (i === 0 ? mayCorrect : i % legLength === 0) solver.correct.replay(pass);
          solver.iterate.replay(pass);
          if (i === length - 1) solver.judge.replay(pass);
        }
      }),
    );
  }
}

async function outcomeOf(session: Session, solver: Solver, head: Head): Promise<Outcome> {
  const { system, buffers, result } = solver;
  const { size } = system;
  await session.readInto(result, buffers.total);
  if (head.status === 'converged') return { end: 'reached', last: result, earlier: [] };

  const read = async (buffer: GPUBuffer, first = 0): Promise<Float64Array> =>
    new Float64Array(new Float32Array(await session.read(buffer, 4 * size, 4 * first)));
  const plusTotal = async (buffer: GPUBuffer): Promise<Float64Array> =>
    (await read(buffer)).map((step, i) => result[i] + step);
  const isBest = head.freshShare <= head.bestShare;
  const earlier: Float64Array[] = [
    isBest ? result : new Float64Array(await session.read(buffers.best, 8 * size)),
  ];
  if (head.leastShare < Math.min(head.freshShare, head.share)) earlier.push(await plusTotal(buffers.leastX));

  let end: Outcome['end'] = head.status === 'at-limit' ? 'limit' : 'stalled';
  if (head.status === 'no-curvature') {
    end = breakdownOf(system, await read(buffers.p, ((head.iterations + 1) % 2) * size));
  }
  return { end, last: await plusTotal(buffers.x), earlier };
}

export async function placeNarrow(placement: Placement): Promise<Placed> {
  const { device, system, host, signal } = placement;
  const [algebra, matrix] = [await DeviceAlgebra.on(device, host), matrixOf(system)];
  const narrow = algebra.matrix(matrix, { isWideToo: true, isMirrored: system.isExactlySymmetric });
  const { buffers, vectors, cycle, steps } = iterationOf(algebra, system, narrow);
  const { x, r, weights, scalars } = buffers;
  if (system.weights) Object.assign(weights, algebra.copy('weights', system.weights, 'f32'));
  const [b, total, best] = [0, 1, 2].map(() => algebra.vector(2 * system.size));
  const wide = { ...(narrow.wide as DeviceMatrix), workgroups: vectors.workgroups };
  const rounding = algebra.step(
    'cg: narrow',
    wgsl.narrow,
    vectors,
    { wide: wide.values, narrow: narrow.values },
    { rowCount: narrow.stored.values.length },
  );
  const correction = [
    algebra.step('cg: fold', wgsl.fold, vectors, { x, total, scalars, best }),
    algebra.step('cg: recompute', wgsl.recompute, wide, { total, b, r, weights, scalars }),
    ...cycle,
  ];
  const owned = await algebra.own(
    'solve',
    { inputs: {}, outputs: {}, steps: [rounding, ...steps, ...correction] },
    { signal, isPooled: true },
  );
  const own = Object.entries({ ...buffers, b, total, best }).map(([name, spec]) => [
    name,
    owned.bufferOf(spec),
  ]);
  const [iterations, judge, correct, roundValues] = [steps, steps.slice(0, 1), correction, [rounding]].map(
    (some) => graphOf(owned, some),
  );
  const solver = { ...placement, buffers: Object.fromEntries(own), iterate: iterations, judge, correct };
  let isRounded = false;
  return {
    async run(session, round) {
      if (!isRounded) session.submit('cg: narrow', (encoder) => roundValues.replay(encoder));
      await start(session, solver, round);
      const submit = (batch: Batch): void => submitBatch(session, solver, batch);
      const head = await runBatches(session, solver.buffers.scalars, round, solver.waitMs, submit);
      isRounded = true;
      return outcomeOf(session, solver, head);
    },
    async reload(session) {
      if (narrow.stored.isMirrored && !system.isExactlySymmetric) return false;
      isRounded = false;
      const [{ values }, scope] = [narrow.stored.repack(matrix.values), host.scope()];
      try {
        await session.upload(owned.bufferOf(wide.values), values);
        // Multigrid's scales stay.
        if (system.weights && !system.hierarchy)
          await session.upload(owned.bufferOf(weights), narrowed(scope, system.weights));
        await session.finish();
        return true;
      } finally {
        scope.free();
      }
    },
    destroy: owned.plan.destroy,
  };
}
