// Iterates in f64, by integer arithmetic, where f32 has stalled. Each step is one plain operation on vectors.
import type { BufferSpec, Step } from '@trefoil/runtime-webgpu/internal';
import { breakdownOf } from '../breakdown.js';
import type { Outcome } from '../engine.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { type Combination, cycleSteps, productOf } from '../multigrid/cycle.js';
import type { System } from '../system.js';
import { DeviceAlgebra, type DeviceMatrix, matrixOf } from './algebra.js';
import { runBatches } from './batches.js';
import { graphOf } from './iteration.js';
import type { Placed, Placement } from './placed.js';
import { encodeGoal } from './scalars.js';

/** The `factors` of shaders/wide-decide.wgsl, in their order. */
const SUMS = ['direction', 'best', 'iterate', 'residual'] as const;

/** Scaled so that the largest element of the first weighted residual is 1, since its square may not fit an f64. */
function weightsFor(
  { host: { loops }, size, weights }: System,
  rhs: Float64Array,
  result: Float64Array,
): Float64Array {
  if (!weights) return result.fill(1);
  const largest = loops.rescale(size, rhs, 1, weights, result);
  loops.mix(size, 1 / Math.max(largest, 2 ** -1000), weights, 0, result);
  return result;
}

export async function placeWide({
  device,
  system,
  host,
  result,
  waitMs,
  signal,
}: Placement): Promise<Placed> {
  const { size, hierarchy } = system;
  const algebra = await DeviceAlgebra.on(device, host, 'f64');
  const matrix = algebra.matrix(matrixOf(system));
  const [x, r, p, q, best, weights] = [0, 1, 2, 3, 4, 5].map(() => algebra.vector(size));
  const z = hierarchy ? algebra.vector(size) : r;
  const [scalars, parts] = [algebra.scalars(), algebra.vector(2 * algebra.maxParts, 'parts')];
  // The factors, and then ρ and the first square.
  const wide = algebra.vector(2 * SUMS.length + 2, 'wide scalars');
  const vectors = { parameters: { rowCount: size }, workgroups: matrix.workgroups };

  const combine = ({
    matrix: over,
    x: source,
    u,
    v,
    y,
    ...factors
  }: Combination<DeviceMatrix, BufferSpec>): Step =>
    algebra.step('cg: wide product', wgsl.wideCombine, over, { x: source, u, v, y }, factors);
  const decide = (u: BufferSpec, v: BufferSpec, stage: number): Step[] => [
    algebra.step('cg: wide dots', wgsl.wideDots, vectors, { u, v, weights, parts }),
    algebra.step(
      'cg: wide decide',
      wgsl.wideDecide,
      { parameters: { rowCount: size, blockCount: vectors.workgroups, stage }, workgroups: 1 },
      { parts, wide, scalars },
    ),
  ];
  const add = (name: (typeof SUMS)[number], y: BufferSpec, u: BufferSpec): Step =>
    algebra.step(
      'cg: wide add',
      wgsl.wideAdd,
      vectors,
      { y, u, wide, scalars },
      { stage: SUMS.indexOf(name) },
    );
  const judging = [
    ...(hierarchy ? cycleSteps(hierarchy, algebra, r, z) : []).map(combine),
    ...decide(r, z, 0),
  ];
  const stepping = [
    add('best', best, x),
    add('direction', p, z),
    combine(productOf(q, matrix, p)),
    ...decide(p, q, 1),
    add('iterate', x, p),
    add('residual', r, q),
    ...judging,
  ];
  const owned = await algebra.own(
    'solve',
    { inputs: {}, outputs: {}, steps: stepping },
    { signal, isPooled: true },
  );
  const [judge, iteration] = [judging, stepping].map((steps) => graphOf(owned, steps));

  return {
    async run(session, round): Promise<Outcome> {
      const { maxIterations, share } = round;
      const goal = {
        maxIterations,
        freshShare: share,
        updatedShare: share,
        correctionShare: 0,
        weightScale: 1,
        isWeighted: true,
      };
      await session.upload(owned.bufferOf(r), round.rhs);
      await session.upload(owned.bufferOf(weights), weightsFor(system, round.rhs, result));
      await session.upload(owned.bufferOf(scalars), new Uint32Array(encodeGoal(goal).buffer));
      session.submit('cg: start', (encoder) => {
        for (const vector of [x, p, best]) encoder.clearBuffer(owned.bufferOf(vector));
        judge.replay(encoder);
      });
      const { status } = await runBatches(
        session,
        owned.bufferOf(scalars),
        round,
        waitMs,
        ({ legs, legLength }) =>
          session.submit('cg: iterations', (encoder) => iteration.replay(encoder, legs * legLength)),
      );
      await session.readInto(result, owned.bufferOf(x));
      if (status === 'converged') return { end: 'reached', last: result, earlier: [] };
      const read = async (vector: BufferSpec): Promise<Float64Array> =>
        new Float64Array(await session.read(owned.bufferOf(vector), 8 * size));
      const end = status === 'at-limit' ? 'limit' : breakdownOf(system, await read(p));
      return { end, last: result, earlier: [await read(best)] };
    },
    destroy: owned.plan.destroy,
  };
}
