import type { NumericArray, ThreadOptions } from '@trefoil/core';

export const PRECONDITIONERS = ['none', 'jacobi', 'amg'] as const;
export type Preconditioner = (typeof PRECONDITIONERS)[number];

export type Reason = 'converged' | 'max-iterations' | 'stagnated' | 'not-positive-definite';

export type Vector = NumericArray | readonly number[];

/** Stands for a matrix: writes A x into `y`, which starts as zeros, or returns it. It must keep neither array. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that fills `y` has no return statement
export type Operator = (x: Float64Array, y: Float64Array) => ArrayLike<number> | void;

/** Vectors that span what the matrix maps to zero. `constants` are those of each connected component. */
export type NullSpace = 'constants' | readonly Vector[];

/** What is fixed when a solver is made. */
export interface SetupOptions {
  /** The default is `jacobi`, or `none` for a function without `diagonal`. `auto` aims at the quickest set-up plus one solve. */
  preconditioner?: Preconditioner | 'auto' | undefined;
  /** A function's diagonal, for `jacobi`. */
  diagonal?: Vector | undefined;
  /** A function's number of rows, where neither `b` nor `diagonal` gives it. */
  size?: number | undefined;
  /** Projected out of b and x. The residual is then of the projected b. */
  nullSpace?: NullSpace | undefined;
}

export interface Progress {
  iteration: number;
  /** The iteration's own estimate. */
  relativeResidual: number;
}

export interface SolveOptions extends ThreadOptions {
  /** Of |b − Ax| / |b|. The default is 1e-8. */
  tolerance?: number | undefined;
  /** The default is max(10 n, 1000). */
  maxIterations?: number | undefined;
  /** Where to start, in place of zeros. */
  x0?: Vector | undefined;
  /** Which x a solve gives that does not converge: that of the least residual (the default), or its last. */
  keep?: 'best' | 'last' | undefined;
  /** Told of every iteration; on WebGPU, a batch at a time. */
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface Solution {
  x: Float64Array<ArrayBuffer>;
  /** Whether `relativeResidual` meets the tolerance, and no large rows hide the residuals of others. */
  converged: boolean;
  reason: Reason;
  iterations: number;
  /** |b − Ax| / |b|, recomputed in f64 from `x`. */
  relativeResidual: number;
  /** The relative residual at the start and after each iteration. The first and the last are recomputed; most are estimates. */
  history: number[];
}

/** A matrix that is set up once, for many right-hand sides. */
export interface Solver<Result = Promise<Solution>> {
  /** Options that are left out are those that the solver was made with. */
  solve(b: Vector, options?: SolveOptions): Result;
  /** Takes new `values` for the matrix's `rowOffsets` and `columns`. If they are refused, the old ones stay. */
  update(values: Float32Array | Float64Array): Result extends Promise<unknown> ? Promise<void> : void;
  /** Frees what it holds in WASM memory or on the device. */
  destroy(): void;
}
