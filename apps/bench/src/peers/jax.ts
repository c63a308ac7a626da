// jax-js, under `jit` wherever that works. An operation consumes its arguments, unless they are passed as `.ref`.
import { setImmediate } from 'node:timers/promises';
import { defaultDevice, getWebGPUDevice, init, jit, lax, numpy as np, vjp } from '@jax-js/jax';
import { type Contender, sorts, type Way, type Ways, waysOver } from './contender.js';
import { BUCKETS, ITERATIONS, RADIUS } from './jobs.js';
import { diagonalsOf } from './sparse-layouts.js';

type Data = Float32Array | Int32Array | Uint32Array;
type Program = (...inputs: np.Array[]) => np.Array;
type Reduce = (x: np.Array, axis?: number) => np.Array;

/** It gives one result of a reduction at most 16 invocations, so a long one is far faster in stages of these lengths. */
const STAGES = [64, 256];

function wayOf(data: Data[], program: Program, { canJit } = { canJit: true }): Way {
  const inputs = data.map((values) => np.array(values as Float32Array<ArrayBuffer>));
  // Work is lazy, and dropped with its result. Passing the last result on keeps it due, without a read for each run.
  const compiled = jit((_last: np.Array, ...own: np.Array[]) => (canJit ? program(...own) : own[0]));
  let last = np.array(new Float32Array(1));
  const reads: Promise<unknown>[] = [];
  return {
    run() {
      const own = inputs.map((input) => input.ref);
      last = compiled(last, ...(canJit ? own : [program(...own)])) as np.Array;
    },
    async flush() {
      // This submits within the same turn once all is compiled. Its read-back is not waited for, as no other's is.
      const ready = last.blockUntilReady();
      ready.catch(() => {});
      reads.push(ready);
      await setImmediate();
    },
    async read() {
      await Promise.all(reads.splice(0));
      return last.ref.data();
    },
    destroy() {
      for (const array of [last, ...inputs]) array.dispose();
      compiled.dispose();
    },
  };
}

/** Each stage reduces columns, so that neighbouring invocations read neighbouring elements. */
function inStages(reduce: Reduce, x: np.Array, length: number): np.Array {
  return x.size <= length ? reduce(x) : inStages(reduce, reduce(x.reshape([length, -1]), 0), length);
}

function staged(data: Data[], build: (sum: Program, max: Program) => Program): Ways {
  const wayFor = (length: number): Way =>
    wayOf(
      data,
      build(
        (x) => inStages(np.sum, x, length),
        (x) => inStages(np.max, x, length),
      ),
    );
  return waysOver(STAGES, (length) => `in stages of ${length}`, wayFor);
}

/** It has no bincount or public scatter, but fuses a comparison into a sum. */
function counting(data: Data, keysOf: Program): Ways {
  const count: Program = (x) => {
    const isOwn = np.equal(keysOf(x).reshape([-1, 1024, 1]), np.arange(BUCKETS));
    const partial = isOwn.astype(np.int32).sum(1);
    return partial
      .reshape([Math.min(128, partial.shape[0]), -1, BUCKETS])
      .sum(0)
      .sum(0);
  };
  // The gradient of a gather is a scatter that adds. It adds by compare-and-swap, so many tables are faster than one.
  const scatter: Program = (x, ones) => {
    const tables = 1024;
    const slots = keysOf(x).reshape([-1, tables]).add(np.arange(tables).mul(BUCKETS)).ravel();
    const [, pullBack] = vjp((table: np.Array) => np.take(table, slots), [np.zeros([tables * BUCKETS])]);
    return (pullBack(ones)[0] as np.Array).reshape([tables, BUCKETS]).sum(0);
  };
  return {
    'equal and sum': () => wayOf([data], count),
    'vjp of take': () => wayOf([data, new Float32Array(data.length).fill(1)], scatter, { canJit: false }),
  };
}

/** Σ weight × x, moved along an axis by each offset, with zeros beyond its ends. */
function shiftedSum(
  x: np.Array,
  axis: number,
  offsets: number[],
  weightOf: (k: number) => np.Array | number,
): np.Array {
  const [length, reach] = [x.shape[axis], Math.max(...offsets)];
  const padded = np.pad(x, { [axis]: [reach, reach] });
  const before = new Array<[]>(axis).fill([]);
  const terms = offsets.map((offset, k) =>
    padded.ref.slice(...before, [reach + offset, reach + offset + length]).mul(weightOf(k)),
  );
  padded.dispose();
  return terms.reduce((sum, term) => sum.add(term));
}

function conjugateGradient(b: np.Array, multiply: Program, sum: Program): np.Array {
  let [x, r, p] = [np.zerosLike(b.ref), b.ref, b.ref];
  let rho = sum(np.square(b));
  for (let i = 0; i < ITERATIONS; i++) {
    const q = multiply(p.ref);
    const alpha = rho.ref.div(sum(p.ref.mul(q.ref)));
    x = x.add(p.ref.mul(alpha.ref));
    r = r.sub(q.mul(alpha));
    const next = sum(np.square(r.ref));
    p = r.ref.add(p.mul(next.ref.div(rho)));
    rho = next;
  }
  for (const array of [r, p, rho]) array.dispose();
  return x;
}

const offers: Contender['offers'] = {
  sum: ({ values }) => staged([values], (sum) => sum),
  max: ({ values }) => staged([values], (_, max) => max),
  // As its own argmax does it.
  argmax: ({ values }) =>
    staged([values], (_, max) => (x) => {
      const isLargest = np.equal(x.ref, max(x)).astype(np.int32);
      return np.subtract(values.length, max(isLargest.mul(np.arange(values.length, 0, -1))));
    }),
  mean: ({ values }) => staged([values], (sum) => (x) => sum(x).div(values.length)),
  variance: ({ values }) =>
    staged([values], (sum) => (x) => sum(np.square(x.ref.sub(sum(x).div(values.length)))).div(values.length)),
  dot: ({ values, others }) => staged([values, others], (sum) => (a, b) => sum(a.mul(b))),
  filter: 'it has no boolean indexing, compress or nonzero',
  histogram: ({ values }) => counting(values, (x) => x.mul(BUCKETS).astype(np.int32)),
  bucketCounts: ({ keys }) => counting(new Int32Array(keys.buffer), (x) => x),
  bucketMax: 'it has no reduction by key',
  ...sorts((keys, isPairs) => ({
    [isPairs ? 'argsort' : 'sort']: () => wayOf([keys], (x) => (isPairs ? np.argsort(x) : np.sort(x))),
  })),
  bucketize: ({ keys }) => ({ argsort: () => wayOf([keys], (x) => np.argsort(x)) }),
  blur: ({ values, side, taps }) => ({
    'lax.conv on each axis': () =>
      wayOf([values, taps], (image, kernel) => {
        const rows = lax.conv(
          image.reshape([1, 1, side, side]),
          kernel.ref.reshape([1, 1, 1, -1]),
          [1, 1],
          'SAME',
        );
        return lax.conv(rows, kernel.reshape([1, 1, -1, 1]), [1, 1], 'SAME');
      }),
    'fused slices': () =>
      wayOf([values], (image) => {
        const offsets = Array.from(taps, (_, k) => k - RADIUS);
        const along = (x: np.Array, axis: number): np.Array => shiftedSum(x, axis, offsets, (k) => taps[k]);
        return along(along(image.reshape([side, side]), 1), 0);
      }),
  }),
  cg({ matrix, side }) {
    const { offsets, values, columns } = diagonalsOf(matrix, side);
    const shape = [offsets.length, matrix.rowCount];
    const products: Record<string, (p: np.Array, entries: np.Array, places: np.Array) => np.Array> = {
      diagonals: (p, entries) => shiftedSum(p, 0, offsets, (k) => entries.ref.reshape(shape).slice(k)),
      take: (p, entries, places) =>
        np.take(p, places.ref.reshape(shape)).mul(entries.ref.reshape(shape)).sum(0),
    };
    const wayFor = (name: string): Way =>
      wayOf([new Float32Array(matrix.rowCount).fill(1), values, columns], (b, entries, places) =>
        conjugateGradient(
          b,
          (p) => products[name](p, entries, places),
          (x) => inStages(np.sum, x, 128),
        ),
      );
    return waysOver(Object.keys(products), (name) => `array operations, ${name}`, wayFor);
  },
};

export async function open(): Promise<Contender> {
  if (!(await init('webgpu')).includes('webgpu')) throw new Error('jax-js found no WebGPU device');
  defaultDevice('webgpu');
  return { device: getWebGPUDevice(), offers };
}
