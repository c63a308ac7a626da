// How near an x is to solving A x = b, by the two tests of docs/accuracy.md.
import type { Multiply } from '../problem.js';
import { ROUNDING, SLACK, type Unevenness } from '../uneven.js';
import { largest, norm } from './vectors.js';

export interface Point {
  x: Float64Array;
  r: Float64Array;
  /** |r| / |b|. */
  relativeResidual: number;
  /** What must meet the tolerance: the relative residual, or more where huge rows hide the others. */
  distance: number;
}

/** Its vectors are in units of one power of two, chosen so that r·z starts near 1 at any scale of A and b. */
export interface Gauge {
  toUnits(x: Float64Array): Float64Array;
  fromUnits(x: Float64Array): Float64Array<ArrayBuffer>;
  zero(): Point;
  /** Recomputes the residual, of x as the caller would get it. */
  measure(x: Float64Array): Point;
  /** Takes `r` for the residual. */
  estimate(x: Float64Array, r: Float64Array): Point;
  /** A copy of `r`, with 0 for each of a matrix's uneven rows that is as right as f64 can tell. */
  withoutRounding(x: Float64Array, r: Float64Array): Float64Array;
}

/** `roots` are those of the preconditioner's divisors. */
export function gaugeOf(
  A: Multiply,
  given: Float64Array,
  roots: Float64Array,
  unevenness: () => Unevenness | undefined,
): Gauge {
  const exponent = Math.floor(Math.log2(largest(given.map((element, i) => element / roots[i]))));
  const unit = 2 ** Math.min(Math.max(exponent, -1074), 1023);
  const toUnits = (x: Float64Array): Float64Array => x.map((element) => element / unit);
  const fromUnits = (x: Float64Array): Float64Array<ArrayBuffer> => x.map((element) => element * unit);
  const b = toUnits(given);
  const bNorm = norm(b);
  const uneven = bNorm > 0 ? unevenness() : undefined;
  const dividedBNorm = uneven ? norm(b.map((element, i) => element / uneven.diagonal[i])) : 0;

  const withoutRounding = (x: Float64Array, r: Float64Array): Float64Array => {
    const share = ROUNDING * largest(x);
    return r.map((element, i) => (uneven && Math.abs(element) <= share * uneven.diagonal[i] ? 0 : element));
  };
  const estimate = (x: Float64Array, r: Float64Array): Point => {
    const relativeResidual = norm(r) / (bNorm || 1);
    if (!uneven) return { x, r, relativeResidual, distance: relativeResidual };
    const { diagonal, ceiling } = uneven;
    const divided = withoutRounding(x, r).map((element, i) => element / Math.min(diagonal[i], ceiling));
    const hidden = norm(divided) / Math.max(norm(x), SLACK * dividedBNorm);
    return { x, r, relativeResidual, distance: Math.max(relativeResidual, hidden) };
  };
  const measure = (unrounded: Float64Array): Point => {
    const [x, r] = [toUnits(fromUnits(unrounded)), new Float64Array(b.length)];
    if (x.every(Number.isFinite)) A(x, r);
    else r.fill(Number.NaN);
    for (let i = 0; i < b.length; i++) r[i] = b[i] - r[i];
    return estimate(x, r);
  };
  return {
    toUnits,
    fromUnits,
    zero: () => estimate(new Float64Array(b.length), b),
    measure,
    estimate,
    withoutRounding,
  };
}
