// How near an x is to solving A x = b, by the two tests of docs/accuracy.md.
import type { Multiply } from '../problem.js';
import { ROUNDING, SLACK, type Unevenness } from '../uneven.js';
import { largest, norm } from './vectors.js';

export interface Iterate {
  x: Float64Array;
  /** b − A x. */
  r: Float64Array;
  /** |r| / |b|. */
  relativeResidual: number;
  /** What must meet the tolerance: the relative residual, or more where huge rows hide the others. */
  distance: number;
}

/** Its vectors are in units of one power of two, chosen so that r·z starts near 1 at any scale of A and b. */
export class Residuals {
  readonly unit: number;
  readonly zero: Iterate;
  readonly #A: Multiply;
  readonly #b: Float64Array;
  readonly #bNorm: number;
  readonly #uneven: Unevenness | undefined;
  readonly #dividedBNorm: number;

  /** `roots` are those of the preconditioner's divisors. */
  constructor(A: Multiply, b: Float64Array, roots: Float64Array, unevenness: () => Unevenness | undefined) {
    const exponent = Math.floor(Math.log2(largest(b.map((element, i) => element / roots[i]))));
    this.unit = 2 ** Math.min(Math.max(exponent, -1074), 1023);
    this.#A = A;
    this.#b = b.map((element) => element / this.unit);
    this.#bNorm = norm(this.#b);
    const uneven = this.#bNorm > 0 ? unevenness() : undefined;
    this.#uneven = uneven;
    this.#dividedBNorm = uneven ? norm(this.#b.map((element, i) => element / uneven.diagonal[i])) : 0;
    this.zero = this.rate(new Float64Array(b.length), this.#b);
  }

  /** Recomputes the residual, of x as the caller would get it. */
  measure(unrounded: Float64Array): Iterate {
    const x = unrounded.map((element) => (element * this.unit) / this.unit);
    const r = new Float64Array(x.length);
    if (!x.every(Number.isFinite))
      return { x, r, relativeResidual: Number.POSITIVE_INFINITY, distance: Number.POSITIVE_INFINITY };
    this.#A(x, r);
    for (let i = 0; i < x.length; i++) r[i] = this.#b[i] - r[i];
    return this.rate(x, r);
  }

  /** Takes `r` for the residual. */
  rate(x: Float64Array, r: Float64Array): Iterate {
    const relativeResidual = norm(r) / (this.#bNorm || 1);
    if (!this.#uneven) return { x, r, relativeResidual, distance: relativeResidual };
    const { diagonal, ceiling } = this.#uneven;
    const divided = this.withoutRounding(x, r);
    for (let i = 0; i < x.length; i++) divided[i] /= Math.min(diagonal[i], ceiling);
    const hidden = norm(divided) / Math.max(norm(x), SLACK * this.#dividedBNorm);
    return { x, r, relativeResidual, distance: Math.max(relativeResidual, hidden) };
  }

  /** For uneven rows: a copy of `r`, with 0 for each row that is as right as f64 can tell. */
  withoutRounding(x: Float64Array, r: Float64Array): Float64Array {
    const [{ diagonal }, share, rest] = [this.#uneven as Unevenness, ROUNDING * largest(x), r.slice()];
    for (let i = 0; i < r.length; i++) if (Math.abs(r[i]) <= share * diagonal[i]) rest[i] = 0;
    return rest;
  }
}
