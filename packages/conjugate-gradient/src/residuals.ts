// The host's side of a solve, in f64 and on the caller's own matrix: true residuals, and the scaling around a round.
import { copyInto, copyOf } from '@trefoil/core/internal';
import type { System } from './system.js';
import { ROUNDING, SLACK, type Unevenness } from './uneven.js';
import { powerOfTwoBelow } from './vectors.js';

export interface Point {
  readonly x: Float64Array<ArrayBuffer>;
  relativeResidual: number;
  /** What must meet the tolerance: the relative residual, or more where large rows hide others. */
  distance: number;
}

/** A norm is `unit × inUnits`, since the product, or the squares of the elements, may not fit an f64. */
interface Norm {
  unit: number;
  inUnits: number;
}

/** A plain sum of squares within this lost nothing that matters to underflow, and did not overflow. */
const SAFE_SQUARES = [2 ** -800, 2 ** 800];
/** A b below the first is measured times the second, or underflow would round its residuals away. */
const [TINY, BOOST] = [2 ** -900, 2 ** 200];
const LEAST_NORMAL = 2 ** -1022;
/** An even vector of length 1 has larger elements than this, and f32 has room for its squares. */
const NEAR_ONE = 2 ** -13;

function ratioOf(above: Norm, below: Norm): number {
  const ratio = above.inUnits === 0 ? 0 : (above.unit / below.unit) * (above.inUnits / below.inUnits);
  return Number.isNaN(ratio) ? Number.POSITIVE_INFINITY : ratio;
}

/** A system's work space, for one solve at a time. Its arrays are reused, since touching new memory is slow. */
export class Residuals {
  readonly #system: System;
  readonly #b: Float64Array;
  readonly #x: Float64Array;
  readonly #residual: Float64Array;
  /** Touched only for uneven rows. */
  readonly #divided: Float64Array;
  readonly #zeros: Float64Array;
  #bNorm: Norm = { unit: 1, inUnits: 0 };
  #residualNorm: Norm = this.#bNorm;
  /** Of b over the diagonal, for uneven rows. */
  #dividedBNorm: Norm = this.#bNorm;
  #boost = 1;
  #zero: Point | undefined;
  /** The point that `#x` and `#residual` are of. */
  #loaded: Point | undefined;
  /** What the right-hand side of the present round was divided by. */
  #rhsUnits = [1, 1];

  constructor(system: System) {
    this.#system = system;
    const { host, size } = system;
    [this.#b, this.#x, this.#residual, this.#divided] = [0, 1, 2, 3].map(() => host.room.doubles(size));
    this.#zeros = host.doubles(size);
  }

  /** Starts a solve, and gives the point x = 0. */
  begin(b: Float64Array): Point {
    this.#system.host.copy(this.#b, b);
    this.#bNorm = this.#normOf(this.#b, this.#system.host.loops.dot(b.length, this.#b, this.#b));
    this.#boost = this.#bNorm.unit < TINY ? BOOST : 1;
    if (this.#boost !== 1) this.#system.host.loops.mix(b.length, 0, this.#b, BOOST, this.#b);
    this.#bNorm.unit *= this.#boost;
    this.#loaded = undefined;
    const [{ size }, relativeResidual] = [this.#system, Math.sign(this.#bNorm.inUnits)];
    const uneven = relativeResidual > 0 && this.#system.unevenness();
    if (uneven) this.#dividedBNorm = this.#normOver(this.#b, uneven.diagonal, Number.POSITIVE_INFINITY);
    const hidden = uneven ? this.#hiddenResidual(this.#zeros, this.#b) : 0;
    this.#zero = {
      // Seldom asked for, and each large array brings a garbage collection nearer.
      get x() {
        return new Float64Array(size);
      },
      relativeResidual,
      distance: Math.max(relativeResidual, hidden),
    };
    return this.#zero;
  }

  /** Lets go of the solve's arrays. */
  end(): void {
    this.#loaded = this.#zero = undefined;
  }

  /** `x` must be finite. */
  measure(x: Point['x']): Point {
    copyInto(this.#x, x);
    return this.#measureLoaded(x);
  }

  /** S (b − A x), scaled by a power of two to a largest element near 1. It lasts until the next call. */
  rhsOf(from: Point): Float64Array {
    const { host, size, scales } = this.#system;
    if (from !== this.#zero && from !== this.#loaded) this.measure(from.x);
    const [residual, rhs] = [from === this.#zero ? this.#b : this.#residual, this.#residual];
    this.#loaded = undefined;
    if (from !== this.#zero && from.distance > from.relativeResidual) {
      // A huge row's rounding error would hide the others from the engine too. Half leaves room for the step's own.
      this.#dropRounding(ROUNDING / 2, this.#x, residual, residual);
      this.#residualNorm = this.#normOf(residual, host.loops.dot(size, residual, residual));
    }
    const { unit } = from === this.#zero ? this.#bNorm : this.#residualNorm;
    const first = Math.max(powerOfTwoBelow(unit), LEAST_NORMAL);
    const largest = host.loops.rescale(size, residual, 1 / first, scales, rhs);
    const second = largest < NEAR_ONE ? Math.max(powerOfTwoBelow(largest), LEAST_NORMAL) : 1;
    if (second !== 1) host.loops.mix(size, 0, rhs, 1 / second, rhs);
    this.#rhsUnits = [first, second];
    return rhs;
  }

  /** Where a solution of the scaled system, for the last right-hand side, leads. */
  advance(from: Point, step: Float64Array): Point {
    const { host, size, scales, scaleUnit } = this.#system;
    if (from !== this.#zero) copyInto(this.#x, from.x);
    const start = from === this.#zero ? this.#zeros : this.#x;
    this.#loaded = undefined;
    // The host's loops are quick only on its own arrays.
    const own = step.buffer === this.#x.buffer ? step : this.#residual;
    if (own !== step) copyInto(own, step);
    const factor = this.#rhsUnits[0] * scaleUnit * (this.#rhsUnits[1] / this.#boost);
    const isInRange = host.loops.addStep(size, this.#x, start, own, scales, scaleUnit, factor) === 0;
    const x = copyOf(this.#x);
    if (isInRange) return this.#measureLoaded(x);
    return { x, relativeResidual: Number.POSITIVE_INFINITY, distance: Number.POSITIVE_INFINITY };
  }

  #measureLoaded(x: Point['x']): Point {
    const { host, size, residual } = this.#system;
    if (this.#boost !== 1) host.loops.mix(size, 0, this.#x, BOOST, this.#x);
    this.#residualNorm = this.#normOf(this.#residual, residual(this.#x, this.#b, this.#residual));
    const relativeResidual = ratioOf(this.#residualNorm, this.#bNorm);
    const distance = Math.max(relativeResidual, this.#hiddenResidual(this.#x, this.#residual));
    this.#loaded = { x, relativeResidual, distance };
    return this.#loaded;
  }

  /**
   * The residual in the units of x, over the larger of |x| and SLACK |b / diagonal|. A huge row is divided only by the
   * ceiling: where a penalty ties two unknowns together, it is the ordinary entries that decide where the pair lies.
   */
  #hiddenResidual(x: Float64Array, residual: Float64Array): number {
    const uneven = this.#system.unevenness();
    if (!uneven) return 0;
    this.#dropRounding(ROUNDING, x, residual, this.#divided);
    const norm = this.#normOver(this.#divided, uneven.diagonal, uneven.ceiling);
    const xNorm = this.#normOf(x, this.#system.host.loops.dot(x.length, x, x));
    return Math.min(ratioOf(norm, this.#dividedBNorm) / SLACK, ratioOf(norm, xNorm), Number.MAX_VALUE);
  }

  #dropRounding(share: number, x: Float64Array, residual: Float64Array, result: Float64Array): void {
    const { host, size, unevenness } = this.#system;
    const { diagonal } = unevenness() as Unevenness;
    host.loops.dropSmall(size, residual, diagonal, share * host.loops.largestMagnitude(size, x), result);
  }

  #normOver(vector: Float64Array, diagonal: Float64Array, ceiling: number): Norm {
    const { host, size } = this.#system;
    return this.#normOf(this.#divided, host.loops.divide(size, vector, diagonal, ceiling, this.#divided));
  }

  #normOf(vector: Float64Array, plainSquare: number): Norm {
    if (plainSquare > SAFE_SQUARES[0] && plainSquare < SAFE_SQUARES[1])
      return { unit: Math.sqrt(plainSquare), inUnits: 1 };
    const { loops } = this.#system.host;
    const unit = powerOfTwoBelow(loops.largestMagnitude(vector.length, vector));
    return { unit, inUnits: Math.sqrt(loops.sumOfSquares(vector.length, vector, unit)) };
  }
}
