// The largest eigenvalue of a symmetric matrix with a unit diagonal, which is at least 1.
import { arraysOf, type Host } from '../host.js';
import type { Sparse } from './sparse.js';

/** Enough to bring out an eigenvalue a fifth above the rest, from a start that holds 1e-4 of its vector. */
const LANCZOS_STEPS = 10;
/** Lanczos comes from below. */
const MARGIN = 1.05;
/** What a mesh's Laplacian has on every level. It is close enough for the sweeps, and a rough estimate serves the rest. */
const LOW_BOUND = 2.001;
const ROUGH_STEPS = 4;

/** By bisection: x is above every eigenvalue if x I − T has only positive pivots. */
function largestOfTridiagonal(diagonal: readonly number[], beside: readonly number[]): number {
  let [low, high] = [1, 1 + Math.max(...diagonal) + 2 * Math.max(...beside)];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    let pivot = 1;
    for (let i = 0; i < diagonal.length && pivot > 0; i++)
      pivot = middle - diagonal[i] - beside[i] ** 2 / pivot;
    if (pivot > 0) high = middle;
    else low = middle;
  }
  return high;
}

function lanczos(host: Host, matrix: Sparse, steps: number): number {
  const { loops, doubles, free } = host.scope();
  const size = matrix.rowCount;
  let [previous, current] = [doubles(size), doubles(size)];
  const product = doubles(size);
  loops.fillScattered(size, current);
  const [diagonal, beside]: number[][] = [[], []];
  for (
    let length = Math.sqrt(loops.dot(size, current, current));
    diagonal.length < steps && length > 1e-8;
  ) {
    loops.mix(size, 0, current, 1 / length, current);
    loops.multiply(...arraysOf(matrix), current, product);
    const [alpha, beta] = [loops.dot(size, product, current), diagonal.length === 0 ? 0 : length];
    loops.mix(size, 1, product, -beta, previous);
    length = Math.sqrt(loops.mix(size, -alpha, current, 1, previous));
    diagonal.push(alpha);
    beside.push(beta);
    [previous, current] = [current, previous];
  }
  free();
  return largestOfTridiagonal(diagonal, beside);
}

/** `safe` is for where too low a value would do harm. A finest level is taken to reach a low bound, as a mesh's does. */
export function largestEigenvalue(
  host: Host,
  matrix: Sparse,
  positive: Float64Array,
  isFinest: boolean,
): { safe: number; likely: number } {
  const bound = host.loops.eigenvalueBound(...arraysOf(matrix), positive);
  const estimate = (steps: number): number => Math.min(bound, MARGIN * lanczos(host, matrix, steps));
  if (bound <= LOW_BOUND) return { safe: bound, likely: isFinest ? bound : estimate(ROUGH_STEPS) };
  const likely = estimate(LANCZOS_STEPS);
  return { safe: likely, likely };
}
