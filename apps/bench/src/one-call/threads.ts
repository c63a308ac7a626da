// WASM on all cores beside one thread.
import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { loadAggregatedAtomics } from '@trefoil/aggregated-atomics/wasm';
import { allAgree, time, WORKLOADS } from '@trefoil/cli/dist/bench/measure.js';
import { poissonMatrix } from '@trefoil/conjugate-gradient/oracle';
import { loadConjugateGradient } from '@trefoil/conjugate-gradient/wasm';
import { getSharedRuntime, loadConvolution } from '@trefoil/convolution/wasm';
import type { ThreadOptions, WorkloadCall } from '@trefoil/core';
import { noise } from '@trefoil/core/internal';
import { loadReduction } from '@trefoil/reduction/wasm';
import { type Context, type Row, type Suite, summarise } from '../measurement.js';

const COUNT = 2 ** 24;
const BLUR = { sigma: 3, radius: 8 };
/** Every worker compiles its own loop, and the kernels are optimised in the background. */
const WARM_UP_MS = 300;
const WITH_COPIES = ['exact-sum', 'bucket-counts', 'bucketize', 'histogram', 'blur', 'segment', 'solve'];
const SAMPLING_MS = 200;
/** The iterations of a solve between which the clock runs. */
const ITERATIONS = [10, 70] as const;

type Run = (options: ThreadOptions) => unknown;

/** One thread's time and that of all. Each has a streak of its own, since idle workers sleep. */
async function timeBoth(job: string, call: WorkloadCall): Promise<Row> {
  const threads = availableParallelism();
  const one = await time(call, { backend: 'wasm', workers: 1 }, WARM_UP_MS, SAMPLING_MS);
  // A result in WASM memory is written over by the next run.
  if (ArrayBuffer.isView(one.result)) one.result = (one.result as Uint8Array).slice();
  const all = await time(call, { backend: 'wasm', workers: threads }, WARM_UP_MS, SAMPLING_MS);
  if (!(await allAgree(call, [one, all]))) throw new Error(`${job}: the threads change the result`);
  return { job, ours: summarise(`${threads} threads`, all.times), peer: summarise('one thread', one.times) };
}

async function inPlace(): Promise<[job: string, run: Run, target?: number][]> {
  const runtime = getSharedRuntime();
  const [reduction, atomics, convolution] = await Promise.all([
    loadReduction(runtime),
    loadAggregatedAtomics(runtime),
    loadConvolution(runtime),
  ]);
  const [floats, keys, into] = [
    runtime.allocate('f32', COUNT),
    runtime.allocate('i32', COUNT),
    runtime.allocate('i32', COUNT),
  ];
  noise(floats.view);
  noise(keys.view);
  const blur = (type: 'f32' | 'u8', width: number, height: number, channels: number): Run => {
    const [data, result] = [0, 1].map(() => runtime.allocate(type, width * height * channels));
    noise(data.view);
    const image = { data, width, height, alpha: channels === 4 };
    return (options) => convolution.gaussianBlur(image, { ...BLUR, ...options }, result).data.view;
  };
  return [
    ['blur, radius 8, 3840×2160 RGBA8', blur('u8', 3840, 2160, 4), 8],
    ['blur, radius 8, 3072×1536 f32', blur('f32', 3072, 1536, 1), 8],
    ['sum, 2^24', (options) => reduction.sum(floats, options)],
    ['exact sum, 2^24', (options) => reduction.sum(floats, { ...options, exact: true })],
    ['filter, 2^24', (options) => atomics.filter(keys, { gt: 127 }, { ...options, into })],
    ['bucketCounts, 2^24', (options) => atomics.bucketCounts(keys, 256, options)],
    [
      'histogram, 2^24',
      (options) => atomics.histogram(floats, { ...options, bins: 100, range: [0, 256] }).counts,
    ],
  ];
}

async function iteration(samples: number): Promise<Row> {
  const matrix = poissonMatrix(1024, 1024);
  const b = new Float64Array(matrix.rowCount).fill(1);
  const solver = (await loadConjugateGradient(getSharedRuntime())).createSolver(matrix);
  let first: Float64Array | undefined;
  const [peer, ours] = [1, availableParallelism()].map((workers) => {
    const times = Array.from({ length: workers === 1 ? 3 : Math.min(samples, 9) }, () => {
      const at: number[] = [];
      const onProgress = (): void => void at.push(performance.now());
      const { x } = solver.solve(b, { workers, maxIterations: ITERATIONS[1], keep: 'last', onProgress });
      first ??= x;
      if (!isDeepStrictEqual(x, first)) throw new Error('CG: the threads change the result');
      return (at[ITERATIONS[1] - 1] - at[ITERATIONS[0] - 1]) / (ITERATIONS[1] - ITERATIONS[0]);
    });
    return summarise(workers === 1 ? 'one thread' : `${workers} threads`, times);
  });
  solver.destroy();
  return { job: 'CG iteration, Poisson 1024², in WASM memory', ours, peer, target: 4 };
}

async function run({ samples, progress, record }: Context): Promise<Row[]> {
  const rows: Row[] = [];
  const add = (row: Row): void => {
    rows.push(row);
    record(row);
    progress(`${row.job}: ${row.peer?.medianMs.toPrecision(3)} to ${row.ours.medianMs.toPrecision(3)} ms`);
  };
  for (const [job, own, target] of await inPlace()) {
    const call: WorkloadCall = { size: '', run: async ({ workers }) => own({ workers }) };
    add({ ...(await timeBoth(`${job}, in WASM memory`, call)), target });
  }
  add(await iteration(samples));
  for (const { name, sizes, create } of WORKLOADS.filter((own) => WITH_COPIES.includes(own.name))) {
    const call = await create(Math.max(...sizes));
    add(await timeBoth(`${name}, ${call.size}, with copies`, call));
  }
  return rows;
}

export const threads: Suite = { name: 'threads', run };
