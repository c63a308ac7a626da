// Iterates in f32 with reliable updates: whenever the residual has fallen tenfold, x is added to an f64 total and the
// residual is recomputed from that, on the device. The host reads the scalars once for each batch of iterations.
import type { Graph, Session } from '@trefoil/runtime-webgpu';
import { inComputePass } from '@trefoil/runtime-webgpu/internal';
import { breakdownOf } from '../breakdown.js';
import type { Outcome, Round } from '../engine.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { System } from '../system.js';
import { DeviceAlgebra, matrixOf, narrowed } from './algebra.js';
import { type Batch, firstBatch, nextBatch } from './batches.js';
import { graphOf, iterationOf } from './iteration.js';
import type { Placed, Placement } from './placed.js';
import { decodeHead, encodeGoal, HEAD_BYTES, type Head } from './scalars.js';

/** Multigrid falls tenfold in two iterations, in which f32 gathers little error. */
const CORRECTION_SHARES = { plain: 0.1, multigrid: 0.01 };
/** The updated residual aims this far below the goal, so a true one that still misses it shows real drift. */
const AIM = 0.8;
/** Corrections that show drift, since the true residual last halved. */
const MAX_DRIFTS = 4;
/** A residual that has grown by f32's whole precision has lost what it started from. */
const MAX_GROWTH = 2 ** 24;

/** The device starts on one part of a batch while the next is encoded. */
const DISPATCHES_PER_SUBMISSION = 48;

interface Solver extends Placement {
  /** `b`, `total` and `best` are f64. `best` is the total at the correction with the least residual. */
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
    for (const buffer of [buffers.x, buffers.p, buffers.total, buffers.best]) encoder.clearBuffer(buffer);
  });
}

/** `corrects` says whether a correction is due at the start. */
async function runBatch(
  session: Session,
  solver: Solver,
  corrects: boolean,
  { legs, legLength }: Batch,
): Promise<Head> {
  const perSubmission = Math.ceil(DISPATCHES_PER_SUBMISSION / solver.iterate.dispatchCount);
  for (let leg = 0; leg < legs; leg++) {
    for (let done = 0; done < legLength; done += perSubmission) {
      session.submit('cg: iterations', (encoder) =>
        inComputePass(encoder, 'cg: iterations', (pass) => {
          if ((corrects || leg > 0) && done === 0) solver.correct.replay(pass);
          solver.iterate.replay(pass, Math.min(perSubmission, legLength - done));
          if (done + perSubmission >= legLength) solver.judge.replay(pass);
        }),
      );
    }
  }
  return decodeHead(await session.read(solver.buffers.scalars, HEAD_BYTES));
}

/** Until the device stops for good, or corrections no longer help. */
async function iterate(session: Session, solver: Solver, round: Round): Promise<Head> {
  const { buffers, waitMs: roundTripMs } = solver;
  let [reported, correctedAt, lastStretch, batch] = [0, 0, 0, firstBatch(roundTripMs)];
  let [bestShare, halvedShare, drifts, seenShare] = [1, 1, 0, 1];
  for (let corrects = true; ; ) {
    const startMs = performance.now();
    const head = await runBatch(session, solver, corrects, batch);
    const ms = performance.now() - startMs;
    while (reported < head.iterations) round.report(head.shareAfter(++reported));
    if (head.status === 'converged') return head;

    const { freshShare } = head;
    if (freshShare < bestShare) {
      bestShare = freshShare;
      session.submit('cg: keep', (encoder) =>
        encoder.copyBufferToBuffer(buffers.total, 0, buffers.best, 0, buffers.total.size),
      );
    }
    // Only a batch's last correction is seen.
    const hasCorrected = (corrects && correctedAt > 0) || freshShare !== seenShare;
    if (freshShare <= halvedShare / 2) [halvedShare, drifts] = [freshShare, 0];
    else if (hasCorrected && AIM * freshShare > head.staleShare) drifts++;
    const hasCorrectedWithin = !corrects && freshShare !== seenShare;
    seenShare = freshShare;

    corrects = head.status === 'needs-correction';
    const canGoOn =
      (corrects || head.status === 'running') && drifts < MAX_DRIFTS && head.share < MAX_GROWTH * bestShare;
    if (!canGoOn) return head;

    if (corrects || hasCorrectedWithin) [lastStretch, correctedAt] = [reported - correctedAt, reported];
    const stretch = Math.max(lastStretch, reported - correctedAt);
    batch = nextBatch(batch, {
      roundTripMs,
      ms,
      done: reported,
      left: round.maxIterations - reported,
      stretch,
    });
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
  const earlier: Float64Array[] = [new Float64Array(await session.read(buffers.best, 8 * size))];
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
  const narrow = algebra.matrix(matrix, true);
  const { buffers, vectors, cycle, steps } = iterationOf(algebra, system, narrow);
  const { x, r, weights, scalars } = buffers;
  if (system.weights) Object.assign(weights, algebra.copy('weights', system.weights, 'f32'));
  const [b, total, best] = [0, 1, 2].map(() => algebra.vector(2 * system.size));
  const wide = { ...narrow.as('f64'), workgroups: vectors.workgroups };
  const correction = [
    algebra.step('cg: fold', wgsl.fold, vectors, { x, total, scalars }),
    algebra.step('cg: recompute', wgsl.recompute, wide, { total, b, r, weights, scalars }),
    ...cycle,
  ];
  const owned = await algebra.own(
    'solve',
    { inputs: {}, outputs: {}, kept: [best], steps: [...steps, ...correction] },
    signal,
  );
  const own = Object.entries({ ...buffers, b, total, best }).map(([name, spec]) => [
    name,
    owned.bufferOf(spec),
  ]);
  const [iterations, judge, correct] = [steps, steps.slice(0, 1), correction].map((some) =>
    graphOf(owned, some),
  );
  const solver = { ...placement, buffers: Object.fromEntries(own), iterate: iterations, judge, correct };
  return {
    async run(session, round) {
      await start(session, solver, round);
      return outcomeOf(session, solver, await iterate(session, solver, round));
    },
    async reload(session) {
      const [{ values }, scope] = [narrow.stored.repack(matrix.values), host.scope()];
      try {
        await session.upload(owned.bufferOf(wide.values), values);
        await session.upload(owned.bufferOf(narrow.values), narrowed(scope, values));
        // Multigrid's scales stay.
        if (system.weights && !system.hierarchy)
          await session.upload(owned.bufferOf(weights), narrowed(scope, system.weights));
        await session.finish();
      } finally {
        scope.free();
      }
    },
    destroy: owned.plan.destroy,
  };
}
