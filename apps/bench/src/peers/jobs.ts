// The jobs that every contender is given. A result is judged as a flat array, by bounds that any sound method meets.
import { generateKeys } from '@trefoil/aggregated-atomics/oracle';
import { solve } from '@trefoil/conjugate-gradient';
import { expectBlur } from '@trefoil/convolution/oracle';
import type { SortedCsrMatrix } from '@trefoil/core';
import { F32_ROUNDOFF, F64_ROUNDOFF, type Failure, gamma } from '@trefoil/oracle';
import { halfKept } from '../aggregated-atomics/half-kept.js';
import { judgeIterate, poisson } from '../conjugate-gradient/problems.js';
import { createImage, createJudge } from '../convolution/images.js';
import { distinctKeys, judgeOrder, judgeSorted } from '../primitives/keys.js';
import { PERIOD, repeated } from '../repeated.js';

export const BUCKETS = 256;
export const RADIUS = 8;
export const SIGMA = 2;
/** A run of CG is its start and this many iterations. */
export const ITERATIONS = 10;
/** No contender adds this many terms one after another. */
const DEPTH = 4096;

interface Floats {
  values: Float32Array;
}

interface Keys {
  keys: Uint32Array;
}

export interface Inputs {
  sum: Floats;
  max: Floats;
  argmax: Floats;
  mean: Floats;
  variance: Floats;
  dot: Floats & { others: Float32Array };
  /** Keeps those above 0, in order. */
  filter: { values: Int32Array };
  /** Of the range from 0 to 1. */
  histogram: Floats;
  bucketCounts: Keys;
  bucketMax: Keys & Floats;
  /** Gives the indices in the order of their keys. */
  bucketize: Keys;
  /** Distinct keys. These give them in order, and those of pairs give their indices. */
  sortKeys: Keys;
  sortPairs: Keys;
  sortMoreKeys: Keys;
  sortMorePairs: Keys;
  /** With zeros beyond the edges, which is the border that all the peers have. */
  blur: Floats & { side: number; taps: Float32Array };
  /** With ones for b. */
  cg: { matrix: SortedCsrMatrix; side: number };
}

export type JobName = keyof Inputs;
export type Judge = (result: ArrayLike<number>) => Failure[];

export interface Job<Input> {
  title: string;
  /** The input and the result, once each. */
  bytes?: number;
  /** A run of several parts is timed for one. */
  parts?: number;
  create(): Promise<[Input, Judge]>;
}

function keysOf(count: number, bucketCount: number, seed: number): Uint32Array {
  return repeated(generateKeys('uniform', Math.min(count, PERIOD), bucketCount, seed), count);
}

/** From 0 up to 1, with one largest near the end. */
function floatsOf(count: number, seed: number): Float32Array {
  const steps = generateKeys('uniform', Math.min(count, PERIOD), 2 ** 24 - 1, seed);
  const values = repeated(
    new Float32Array(steps).map((step) => step / 2 ** 24),
    count,
  );
  values[peakOf(count)] = 1 - 2 ** -24;
  return values;
}

function peakOf(count: number): number {
  return Math.floor(0.9 * count);
}

/** Σ (a − shift)(b − shift), or Σ a without `b`. */
function total(a: Float32Array, b?: Float32Array, shift = 0): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += b ? (a[i] - shift) * (b[i] - shift) : a[i];
  return sum;
}

function within(right: ArrayLike<number>, allowed = 0): Judge {
  return (result) => {
    if (result.length !== right.length)
      return [{ message: `it has ${result.length} elements, not ${right.length}` }];
    const i = Array.from(right).findIndex((value, at) => !(Math.abs(result[at] - value) <= allowed));
    return i < 0
      ? []
      : [{ message: `element ${i} is ${result[i]}, but must be within ${allowed} of ${right[i]}` }];
  };
}

function countsOf(values: ArrayLike<number>, scale: number): Judge {
  const counts = new Uint32Array(BUCKETS);
  for (let i = 0; i < values.length; i++) counts[Math.floor(scale * values[i])]++;
  return within(counts);
}

/** Any order within a bucket passes. */
function sortedBy(keys: Uint32Array): Judge {
  return (indices) => {
    const seen = new Uint8Array(keys.length);
    for (let i = 0, last = 0; i < keys.length; last = keys[indices[i++]]) {
      if (seen[indices[i]]++ !== 0 || keys[indices[i]] < last)
        return [{ message: `index ${i}, ${indices[i]}, is repeated, out of range or out of order` }];
    }
    return [];
  };
}

function bellCurve(): Float32Array {
  const heights = Array.from({ length: 2 * RADIUS + 1 }, (_, i) =>
    Math.exp(-(((i - RADIUS) / SIGMA) ** 2) / 2),
  );
  const area = heights.reduce((sum, height) => sum + height);
  return Float32Array.from(heights, (height) => height / area);
}

/** But for two sorts, the largest arrays are 64 MiB, because jax-js reuses no larger buffer, and f32 counts no further. */
export function jobsOf(shrink: number): { [Name in JobName]: Job<Inputs[Name]> } {
  const [side, gridSide] = [4096 >> shrink, 1024 >> shrink];
  const count = side ** 2;
  const size = `2^${Math.log2(count)}`;
  // Every term is positive, so this is relative to the result. The second part is the truth's own error.
  const error = gamma(DEPTH, F32_ROUNDOFF) + gamma(count, F64_ROUNDOFF);
  const near = (truth: number): Judge => within([truth], error * truth);

  const made: Partial<Floats & Keys> = {};
  const floats = (): Float32Array => (made.values ??= floatsOf(count, 1));
  const someKeys = (): Uint32Array => (made.keys ??= keysOf(count, BUCKETS, 3));

  const onFloats = (name: string, judgeOf: (values: Float32Array) => Judge): Job<Floats> => ({
    title: `${name}, ${size} f32`,
    bytes: 4 * count,
    async create() {
      const values = floats();
      return [{ values }, judgeOf(values)];
    },
  });
  const onKeys = (name: string, bytes: number, judgeOf: (keys: Uint32Array) => Judge): Job<Keys> => ({
    title: `${name}, ${size} keys, ${BUCKETS} buckets`,
    bytes,
    async create() {
      const keys = someKeys();
      return [{ keys }, judgeOf(keys)];
    },
  });

  const sorting = (name: string, length: number, judgeOf: (keys: Uint32Array) => Judge): Job<Keys> => ({
    title: `sort of ${name}, 2^${Math.log2(length)} u32`,
    async create() {
      const keys = distinctKeys(length);
      return [{ keys }, judgeOf(keys)];
    },
  });

  return {
    sortKeys: sorting('keys', count, judgeSorted),
    sortPairs: sorting('pairs', count, judgeOrder),
    sortMoreKeys: sorting('keys', 4 * count, judgeSorted),
    sortMorePairs: sorting('pairs', 4 * count, judgeOrder),
    sum: onFloats('sum', (values) => near(total(values))),
    filter: {
      title: `stable filter, ${size} i32, half kept`,
      bytes: 6 * count,
      async create() {
        const { values, judge } = halfKept(count);
        return [{ values }, judge];
      },
    },
    blur: {
      title: `blur, radius ${RADIUS}, ${side}×${side} f32`,
      bytes: 8 * count,
      async create() {
        const image = createImage({ type: 'f32', width: side, height: side, channels: 1, alpha: false });
        const judge = createJudge(image, RADIUS, (small) =>
          expectBlur(small, { sigma: SIGMA, border: 'constant' }),
        );
        return [{ values: image.data as Float32Array, side, taps: bellCurve() }, judge as Judge];
      },
    },
    max: onFloats('max', (values) => within([values[peakOf(count)]])),
    argmax: onFloats('argmax', () => within([peakOf(count)])),
    mean: onFloats('mean', (values) => near(total(values) / count)),
    variance: onFloats('variance', (values) => {
      const mean = total(values) / count;
      const truth = total(values, values, mean) / count;
      // A mean that is off adds the square of its error.
      return within([truth], error * truth + (1 + error) * (error * mean) ** 2);
    }),
    dot: {
      title: `dot, ${size} f32`,
      bytes: 8 * count,
      async create() {
        const [values, others] = [floats(), floatsOf(count, 2)];
        return [{ values, others }, near(total(values, others))];
      },
    },
    cg: {
      title: `CG iteration, Poisson ${gridSide}²`,
      parts: ITERATIONS,
      async create() {
        const problem = poisson(gridSide);
        const earlier = await solve(problem.matrix, problem.b, {
          backend: 'wasm',
          workers: 1,
          preconditioner: 'none',
          maxIterations: ITERATIONS / 2,
          keep: 'last',
        });
        return [{ matrix: problem.matrix, side: gridSide }, (x) => judgeIterate(problem, x, earlier.x)];
      },
    },
    bucketCounts: onKeys('bucketCounts', 4 * count, (keys) => countsOf(keys, 1)),
    histogram: onFloats(`histogram of ${BUCKETS} bins`, (values) => countsOf(values, BUCKETS)),
    bucketMax: {
      title: `bucketMax, ${size} f32, ${BUCKETS} buckets`,
      bytes: 8 * count,
      async create() {
        const [keys, values] = [someKeys(), floats()];
        const maxima = new Float32Array(BUCKETS);
        for (let i = 0; i < count; i++) if (values[i] > maxima[keys[i]]) maxima[keys[i]] = values[i];
        return [{ keys, values }, within(maxima)];
      },
    },
    bucketize: onKeys('sort by key', 8 * count, sortedBy),
  };
}
