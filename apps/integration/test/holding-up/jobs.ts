// Every public function, with an input of any size and a judge of its result.

import { deepStrictEqual } from 'node:assert';
import * as atomics from '@trefoil/aggregated-atomics';
import * as atomicsReference from '@trefoil/aggregated-atomics/reference';
import * as cg from '@trefoil/conjugate-gradient';
import { judgeSolution } from '@trefoil/conjugate-gradient/oracle';
import * as cgReference from '@trefoil/conjugate-gradient/reference';
import * as convolution from '@trefoil/convolution';
import { expectBlur, judgeImage } from '@trefoil/convolution/oracle';
import * as convolutionReference from '@trefoil/convolution/reference';
import { judgeNumber } from '@trefoil/oracle';
import * as reduction from '@trefoil/reduction';
import { expectationOf } from '@trefoil/reduction/oracle';
import * as reductionReference from '@trefoil/reduction/reference';
import * as segmentation from '@trefoil/segmentation-tree';
import * as segmentationReference from '@trefoil/segmentation-tree/reference';

export const main = { ...reduction, ...atomics, ...convolution, ...cg, ...segmentation };
export const reference = {
  ...reductionReference,
  ...atomicsReference,
  ...convolutionReference,
  ...cgReference,
  ...segmentationReference,
};

export interface Job {
  name: string;
  /** The arguments before the options, of about `size` elements. Each seed gives other data. */
  inputs(size: number, seed?: number): unknown[];
  options?: object;
  /** For a result that rounding may change. The others must equal the reference's. */
  judge?(inputs, result): unknown[];
  /** In place of the function of that name. */
  call?(entry, inputs, options): unknown;
}

/** Whole numbers below `limit`, so that most results are exact. */
export function numbers(Class, length: number, limit: number, seed = 0) {
  return new Class(length).map((_, i) => (Math.imul(i + 1, 2654435761 + 2 * seed) >>> 9) % limit);
}

export function imageOf(size: number, seed = 0) {
  const width = Math.ceil(Math.sqrt(size / 3)) | Number(size > 0);
  const height = size && Math.ceil(size / 3 / width) | 1;
  return { data: numbers(Uint8Array, 3 * width * height, 256, seed), width, height, channels: 3 };
}

/** Tridiagonal, and well conditioned. */
export function matrixOf(size: number) {
  const rowOffsets = new Uint32Array(size + 1);
  const [columns, values] = [new Uint32Array(3 * size), new Float32Array(3 * size)];
  let count = 0;
  for (let row = 0; row < size; rowOffsets[++row] = count) {
    for (let column = Math.max(row - 1, 0); column < Math.min(row + 2, size); column++) {
      columns[count] = column;
      values[count++] = column === row ? 64 : -1;
    }
  }
  const entries = { columns: columns.slice(0, count), values: values.slice(0, count) };
  return { rowCount: size, columnCount: size, rowOffsets, ...entries };
}

export function graphOf(size: number, seed = 0) {
  const vertexCount = Math.ceil(size / 2);
  const [from, to] = [1, 2].map((end) => numbers(Uint32Array, size, vertexCount, 1000 * end + seed));
  return { vertexCount, from, to, weights: numbers(Float32Array, size, 50, seed) };
}

const BUCKETS = 37;
const TOLERANCE = 1e-8;
const floats = (size, seed) => [numbers(Float32Array, size, 1000, seed)];
const bytes = (size, seed) => [numbers(Uint8Array, size, 256, seed)];
const keys = (size, seed) => numbers(Uint8Array, size, BUCKETS, seed);
const keyed = (size, seed) => [keys(size, seed), numbers(Int16Array, size, 30_000, seed), BUCKETS];
const system = (size, seed) => [matrixOf(size), numbers(Uint8Array, size, 100, seed)];
const judgeSolved = ([matrix, b], solution) =>
  solution.converged ? judgeSolution(matrix, b, TOLERANCE, solution) : [solution.reason];

export const JOBS: Job[] = [
  { name: 'sum', inputs: bytes },
  ...['min', 'max', 'argmin', 'argmax'].map((name) => ({ name, inputs: floats })),
  ...['mean', 'variance'].map((name) => ({
    name,
    inputs: floats,
    judge: (inputs, value) => judgeNumber(name, expectationOf(name, inputs, {}), value),
  })),
  { name: 'dot', inputs: (size, seed) => [numbers(Float64Array, size, 1000, seed), ...bytes(size, seed)] },
  {
    name: 'reduceAxis',
    inputs: bytes,
    call: (entry, [values], options) =>
      entry.reduceAxis(values, {
        op: 'sum',
        shape: [1, values.length],
        ...options,
        axis: options?.axis ?? 1,
      }),
  },
  {
    name: 'reduceSegments',
    inputs: (size, seed) => [...bytes(size, seed), Uint32Array.of(0, size >> 2, size)],
    options: { op: 'sum' },
  },
  {
    name: 'filter',
    inputs: (size, seed) => [...bytes(size, seed), { gt: 99, mask: numbers(Uint8Array, size, 3) }],
  },
  { name: 'bucketCounts', inputs: (size, seed) => [keys(size, seed), BUCKETS] },
  { name: 'bucketMax', inputs: keyed },
  { name: 'bucketMin', inputs: keyed },
  { name: 'bucketSum', inputs: keyed },
  { name: 'bucketMean', inputs: keyed },
  { name: 'bucketize', inputs: (size, seed) => [keys(size, seed), BUCKETS] },
  { name: 'histogram', inputs: floats, options: { bins: Float64Array.of(0, 10, 500, 900) } },
  {
    name: 'convolve',
    inputs: (size, seed) => [imageOf(size, seed)],
    options: { kernelX: Float32Array.of(1, -2, 2), kernelY: Float64Array.of(2, 0, -1) },
  },
  {
    name: 'gaussianBlur',
    inputs: (size, seed) => [imageOf(size, seed)],
    options: { sigma: 0.3 },
    judge: ([image], result) =>
      image.data.length > 0 ? judgeImage(expectBlur(image, { sigma: 0.3 }), result) : [...result.data],
  },
  { name: 'solve', inputs: system, judge: judgeSolved },
  {
    name: 'createSolver',
    inputs: system,
    judge: judgeSolved,
    async call(entry, [matrix, b], options) {
      const solver = await entry.createSolver(matrix, options);
      try {
        return await solver.solve(b);
      } finally {
        solver.destroy();
      }
    },
  },
  { name: 'spmv', inputs: (size, seed) => [matrixOf(size), numbers(Float64Array, size, 100, seed)] },
  { name: 'segmentImage', inputs: (size, seed) => [imageOf(size, seed)] },
  { name: 'segmentGraph', inputs: (size, seed) => [graphOf(size, seed)] },
];

export function jobsNamed(...names: string[]): Job[] {
  return JOBS.filter(({ name }) => names.includes(name));
}

/** One for each way of driving a device. */
export const DRIVERS: Job[] = jobsNamed('sum', 'filter', 'convolve', 'createSolver', 'spmv', 'segmentImage');

export async function run(job: Job, inputs: unknown[], options: object = {}, entry: object = main) {
  const all = { ...job.options, ...options };
  return job.call ? job.call(entry, inputs, all) : entry[job.name](...inputs, all);
}

/** A tree as data. */
export function plain(result) {
  if (!result?.segmentCounts) return result;
  return { forest: result.forest, levels: result.segmentCounts.map((_, level) => result.parents(level)) };
}

/** Node.js compares long arrays a hundred times as fast as vitest does. */
export async function expectRight(job: Job, inputs: unknown[], result: unknown): Promise<void> {
  if (job.judge) deepStrictEqual(job.judge(inputs, result), []);
  else deepStrictEqual(plain(result), plain(await run(job, inputs, {}, reference)));
}

export async function expectToWork(job: Job, inputs: unknown[], options: object): Promise<void> {
  await expectRight(job, inputs, await run(job, inputs, options));
}
