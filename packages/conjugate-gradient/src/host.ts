// Where the set-up and the true residuals are computed: the loops of loops/, and arrays that suit them.
import type { NumericArray, SortedCsrMatrix } from '@trefoil/core';
import { copyInto, stretches } from '@trefoil/core/internal';
import * as loops from './loops/index.js';

const plain = { ...loops };

export type LoopName = keyof typeof plain;
export type Call = readonly (number | ArrayBufferView)[];
/** Calls a loop once for each list of arguments, in any order or at once, and gives the results in order. */
export type Run = (name: LoopName, calls: readonly Call[]) => number[];

const sum = (parts: number[]): number => parts.reduce((total, part) => total + part);
const largest = (parts: number[]): number => Math.max(...parts);
const least = (parts: number[]): number => Math.min(...parts);
const firstFound = (parts: number[]): number => parts.find((part) => part >= 0) ?? least(parts);
const nothing = (): void => {};

/** The loops over a range, each with what makes one result of its blocks'. */
const MERGES = {
  addStep: sum,
  copyDiagonal: nothing,
  countUnmirrored: sum,
  divide: sum,
  dot: sum,
  dropSmall: nothing,
  eigenvalueBound: largest,
  findAsymmetry: firstFound,
  findBadEntry: firstFound,
  findBadRow: firstFound,
  findThresholds: nothing,
  fillScattered: nothing,
  gather: nothing,
  invert: nothing,
  invertRoots: least,
  joinFounders: nothing,
  largestCoupling: largest,
  largestMagnitude: largest,
  leastElement: least,
  mix: sum,
  moveColumns: nothing,
  moveValues: nothing,
  multiply: nothing,
  narrow: nothing,
  packDiagonals: nothing,
  packSlices: nothing,
  rescale: largest,
  scaleBothSides: nothing,
  scaleColumns: nothing,
  scaleRows: nothing,
  subtractProduct: sum,
  sumOfSquares: sum,
  weightedSquares: sum,
} satisfies Partial<Record<LoopName, unknown>>;

type Whole<Loop> = Loop extends (first: number, ...rest: infer Rest) => infer Result
  ? (...rest: Rest) => Result
  : never;

/** A loop over a range takes a length in place of `first` and `last`. */
type Loops = {
  [Name in LoopName]: Name extends keyof typeof MERGES ? Whole<(typeof plain)[Name]> : (typeof plain)[Name];
};

export interface Arrays {
  words(length: number): Uint32Array;
  floats(length: number): Float32Array;
  doubles(length: number): Float64Array;
}

/** Its own arrays are zeros. They may be views of shared memory, which `copyInto` and `copyOf` copy quickest. */
export interface Host extends Arrays {
  loops: Loops;
  run: Run;
  /** Arrays that hold anything. Memory that is never touched costs nothing, so an upper bound will do for a length. */
  room: Arrays;
  /** As `copyInto`, for arrays of one class, but on threads if both are its own. */
  copy<Values extends NumericArray>(target: Values, source: Values, at?: number): void;
  /** How many threads `run` would use for work of so many entries. */
  threadsFor(entries: number): number;
  /** From now on, here and in all scopes. */
  limitThreads(workers: number | undefined): void;
  /** The same host, for arrays that are freed sooner. */
  scope(): Host;
  /** Ends its arrays, and those of its scopes. */
  free(): void;
}

const [MOST_BLOCKS, BLOCK_UNIT] = [128, 1024];

/** They depend on the length alone, so sums have the same bits on any host and any number of threads. */
export function blocksOf(length: number): [first: number, last: number][] {
  return length > BLOCK_UNIT
    ? stretches(length, BLOCK_UNIT * Math.ceil(length / MOST_BLOCKS / BLOCK_UNIT))
    : [[0, length]];
}

export function loopsOf(run: Run): Loops {
  const loopOf = (name: LoopName): ((...args: Call) => unknown) => {
    const merge = MERGES[name as keyof typeof MERGES];
    if (!merge) return (...args) => run(name, [args])[0];
    return (length, ...rest) =>
      merge(
        run(
          name,
          blocksOf(length as number).map((block) => [...block, ...rest]),
        ),
      );
  };
  return Object.fromEntries(
    Object.keys(plain).map((name) => [name, loopOf(name as LoopName)]),
  ) as unknown as Loops;
}

const runPlain: Run = (name, calls) =>
  calls.map((args) => (plain[name] as (...own: unknown[]) => number)(...args));

const PLAIN_ARRAYS: Arrays = {
  words: (length) => new Uint32Array(length),
  floats: (length) => new Float32Array(length),
  doubles: (length) => new Float64Array(length),
};

export const PLAIN_HOST: Host = {
  ...PLAIN_ARRAYS,
  loops: loopsOf(runPlain),
  run: runPlain,
  room: PLAIN_ARRAYS,
  copy: copyInto,
  threadsFor: () => 1,
  limitThreads: nothing,
  scope: () => PLAIN_HOST,
  free: nothing,
};

/** A matrix as the loops take it. */
export function arraysOf({
  rowCount,
  rowOffsets,
  columns,
  values,
}: SortedCsrMatrix): [number, Uint32Array, Uint32Array, Float64Array] {
  return [rowCount, rowOffsets, columns, values];
}

export function diagonalOf(host: Host, matrix: SortedCsrMatrix): Float64Array {
  const diagonal = host.room.doubles(matrix.rowCount);
  host.loops.copyDiagonal(...arraysOf(matrix), diagonal);
  return diagonal;
}

/** Below this many entries, plain loops end before a WASM memory is ready. */
export const WASM_HOST_FROM_ENTRIES = 20_000;
