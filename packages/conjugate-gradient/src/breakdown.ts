// Why an iteration cannot take its next step.
import type { Outcome } from './engine.js';
import { diagonalOf, PLAIN_HOST } from './host.js';
import type { System } from './system.js';
import { scatteredVector } from './uneven.js';
import { dot } from './vectors.js';

/** Over |A|, the most that rounding takes from p·Ap / p·p: 512 roundings, since those of a long row mostly cancel. */
const ROUNDING = 2 ** -44;
/** The power method falls short of |A| by about the (2 × steps)th root of the size, which is below 4. */
const POWER_STEPS = 8;

type Scaled = Pick<System, 'size' | 'matrix' | 'multiplyScaled'>;

/** Whether r·z and p·Ap give a step. */
export function canStep(rho: number, curvature: number): boolean {
  return rho > 0 && curvature > 0 && Number.isFinite(curvature);
}

/** Makes `vector` of length 1, and gives A times it. */
function productOfUnit({ multiplyScaled }: Scaled, vector: Float64Array): Float64Array | undefined {
  const length = Math.sqrt(dot(vector, vector));
  if (!(length > 0 && Number.isFinite(length))) return undefined;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  const product = new Float64Array(vector.length);
  multiplyScaled(vector, product);
  return product;
}

function normBoundOf(system: Scaled): number {
  let vector = scatteredVector(system.size);
  for (let step = 0; step < POWER_STEPS; step++) vector = productOfUnit(system, vector) ?? vector;
  return 4 * Math.sqrt(dot(vector, vector));
}

/**
 * p·Ap ≤ 0 alone proves nothing: near a singular matrix's null space, rounding decides that sign. But every
 * semidefinite matrix has |Ap|² ≤ |A| p·Ap, so a direction that clearly breaks this shows a negative eigenvalue.
 */
export function breakdownOf(system: Scaled, direction: Float64Array): Outcome['end'] {
  const p = direction.slice();
  if (system.matrix && diagonalOf(PLAIN_HOST, system.matrix).some((entry) => entry < 0)) return 'indefinite';
  const q = productOfUnit(system, p);
  if (!q || !(dot(p, q) <= 0)) return 'stalled';
  const norm = normBoundOf(system);
  return dot(q, q) > norm * (dot(p, q) + ROUNDING * norm) ? 'indefinite' : 'stalled';
}
