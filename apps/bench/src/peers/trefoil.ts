import * as atomics from '@trefoil/aggregated-atomics/webgpu';
import { createSolvePlan } from '@trefoil/conjugate-gradient/webgpu';
import { createGaussianBlurPlan } from '@trefoil/convolution/webgpu';
import type { NumericArray } from '@trefoil/core';
import { createSortByKeyPlan, createSortPlan } from '@trefoil/primitives/webgpu';
import * as reduction from '@trefoil/reduction/webgpu';
import { BufferUsage, getDevice, Session } from '@trefoil/runtime-webgpu';
import { type Contender, sorts, type Way, type Ways } from './contender.js';
import { BUCKETS, ITERATIONS, SIGMA } from './jobs.js';

interface Plan<Name extends string> {
  encode(pass: GPUComputePassEncoder, buffers: Record<Name, GPUBuffer>): void;
  destroy(): void;
}

const USAGE = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST;

/** `contents` has an array for each input, and a size in bytes for each output. */
async function wayOf<Name extends string>(
  device: GPUDevice,
  plan: Plan<NoInfer<Name>>,
  contents: Record<Name, NumericArray | number>,
  decode: (read: (name: Name) => Promise<ArrayBuffer>) => Promise<ArrayLike<number>>,
): Promise<Way> {
  const buffers = {} as Record<Name, GPUBuffer>;
  for (const [label, content] of Object.entries(contents) as [Name, NumericArray | number][]) {
    const size = typeof content === 'number' ? content : content.byteLength;
    buffers[label] = device.createBuffer({ label, size, usage: USAGE });
    if (typeof content !== 'number')
      await Session.run(device, (session) => session.upload(buffers[label], content));
  }
  let runs = 0;
  return {
    run: () => void runs++,
    flush() {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (; runs > 0; runs--) plan.encode(pass, buffers);
      pass.end();
      device.queue.submit([encoder.finish()]);
    },
    read: () =>
      decode((name) => Session.run(device, (session) => session.read(buffers[name], buffers[name].size))),
    destroy() {
      plan.destroy();
      for (const buffer of Object.values<GPUBuffer>(buffers)) buffer.destroy();
    },
  };
}

function only<Input>(create: (input: Input) => Promise<Way>): (input: Input) => Ways {
  return (input) => ({ plan: () => create(input) });
}

export async function open(): Promise<Contender> {
  const device = await getDevice();
  const reducing = (create: typeof reduction.createSumPlan<'f32'>): NonNullable<Contender['offers']['sum']> =>
    only(async ({ values }) => {
      const plan = await create(device, { type: 'f32', count: values.length });
      return wayOf(device, plan, { values, result: plan.resultBytes }, async (read) => [
        Number(plan.decode(await read('result'))),
      ]);
    });

  const offers: Contender['offers'] = {
    sum: reducing(reduction.createSumPlan),
    max: reducing(reduction.createMaxPlan),
    argmax: reducing(reduction.createArgmaxPlan),
    mean: reducing(reduction.createMeanPlan),
    variance: reducing(reduction.createVariancePlan),
    dot: only(async ({ values: a, others: b }) => {
      const plan = await reduction.createDotPlan(device, { type: 'f32', count: a.length });
      return wayOf(device, plan, { a, b, result: plan.resultBytes }, async (read) => [
        Number(plan.decode(await read('result'))),
      ]);
    }),
    filter: only(async ({ values }) => {
      const plan = await atomics.createFilterPlan(device, {
        type: 'i32',
        count: values.length,
        conditions: { gt: 0 },
      });
      return wayOf(device, plan, { values, kept: plan.bytes.kept, keptCount: 4 }, async (read) => {
        const [keptCount] = new Uint32Array(await read('keptCount'));
        return new Int32Array(await read('kept'), 0, keptCount);
      });
    }),
    histogram: only(async ({ values }) => {
      const options = { type: 'f32', count: values.length, bins: BUCKETS } as const;
      const plan = await atomics.createHistogramPlan(device, { ...options, range: [0, 1] });
      const contents = { values, counts: plan.bytes.counts };
      return wayOf(device, plan, contents, async (read) => new Uint32Array(await read('counts'), 0, BUCKETS));
    }),
    bucketCounts: only(async ({ keys }) => {
      const plan = await atomics.createBucketCountsPlan(device, { count: keys.length, bucketCount: BUCKETS });
      const { counts, badKey } = plan.bytes;
      return wayOf(
        device,
        plan,
        { keys, counts, badKey },
        async (read) => new Uint32Array(await read('counts')),
      );
    }),
    bucketMax: only(async ({ keys, values }) => {
      const plan = await atomics.createBucketMaxPlan(device, {
        type: 'f32',
        count: keys.length,
        bucketCount: BUCKETS,
      });
      const contents = { ...plan.bytes, keys, values };
      return wayOf(device, plan, contents, async (read) => new Float32Array(await read('extrema')));
    }),
    ...sorts((keys, isPairs) => ({
      async plan() {
        const [shape, size] = [{ type: 'u32', count: keys.length } as const, keys.byteLength];
        const plan = await (isPairs ? createSortByKeyPlan : createSortPlan)(device, shape);
        const contents = {
          keys,
          sortedKeys: size,
          values: isPairs ? keys.map((_, i) => i) : 4,
          sortedValues: isPairs ? size : 4,
        };
        return wayOf(
          device,
          plan,
          contents,
          async (read) => new Uint32Array(await read(isPairs ? 'sortedValues' : 'sortedKeys')),
        );
      },
    })),
    bucketize: only(async ({ keys }) => {
      const plan = await atomics.createBucketizePlan(device, { count: keys.length, bucketCount: BUCKETS });
      const { offsets, indices, badKey } = plan.bytes;
      return wayOf(
        device,
        plan,
        { keys, offsets, indices, badKey },
        async (read) => new Uint32Array(await read('indices')),
      );
    }),
    blur: only(async ({ values, side }) => {
      const layout = { type: 'f32', width: side, height: side, channels: 1 } as const;
      const plan = await createGaussianBlurPlan(device, { ...layout, sigma: SIGMA, border: 'constant' });
      const contents = { image: values, result: plan.resultBytes };
      return wayOf(device, plan, contents, async (read) => new Float32Array(await read('result')));
    }),
    cg: only(async ({ matrix }) => {
      const options = { preconditioner: 'none', tolerance: 0, maxIterations: ITERATIONS } as const;
      const plan = await createSolvePlan(device, matrix, options);
      const b = new Float32Array(matrix.rowCount).fill(1);
      const contents = { b, x: b.byteLength, status: plan.statusBytes };
      return wayOf(device, plan, contents, async (read) => {
        const { iterations } = plan.decode(await read('status'));
        if (iterations !== ITERATIONS) throw new Error(`the plan stopped after ${iterations} iterations`);
        return new Float32Array(await read('x'));
      });
    }),
  };
  return { device, offers };
}
