// Preconditioned conjugate gradients, as in the textbooks.
import type { Pausable } from '@trefoil/core/internal';
import { breakdownOf, canStep } from '../breakdown.js';
import type { Engine, Outcome, Round } from '../engine.js';
import type { System } from '../system.js';
import { dot, weightedNorm } from '../vectors.js';
import { cycle } from './cycle.js';

function* iterate(system: System, round: Round): Pausable<Outcome> {
  const { size, multiplyScaled, weights, hierarchy } = system;
  const [x, p, q, best] = [0, 1, 2, 3].map(() => new Float64Array(size));
  const r = round.rhs.slice();
  const firstNorm = weightedNorm(r, weights);
  let leastShare = 1;
  let previousRho = Number.POSITIVE_INFINITY;

  for (let iteration = 0; iteration < round.maxIterations; iteration++) {
    const z = hierarchy ? cycle(hierarchy, r) : r;
    const rho = dot(r, z);
    const beta = rho / previousRho;
    for (let i = 0; i < size; i++) p[i] = z[i] + beta * p[i];
    multiplyScaled(p, q);
    const curvature = dot(p, q);
    if (!canStep(rho, curvature)) return { end: breakdownOf(system, p), last: x, earlier: [best] };

    const alpha = rho / curvature;
    for (let i = 0; i < size; i++) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
    }
    previousRho = rho;

    const share = weightedNorm(r, weights) / firstNorm;
    round.report(share);
    if (share <= round.share) return { end: 'reached', last: x, earlier: [] };
    if (share < leastShare) {
      leastShare = share;
      best.set(x);
    }
    yield;
  }
  return { end: 'limit', last: x, earlier: [best] };
}

export function createReferenceEngine(system: System): Engine {
  return { run: (round) => iterate(system, round), destroy: () => {} };
}
