import { generateKeys, judgeBuckets, judgeCounts, type KeyPattern } from '@trefoil/aggregated-atomics/oracle';
import {
  createBucketCountsPlan,
  createBucketizePlan,
  createFilterPlan,
} from '@trefoil/aggregated-atomics/webgpu';
import { measureLimit } from '../copy-speed.js';
import { buildCudaProgram, type CudaProgram } from '../cuda.js';
import { type Context, type Row, refuseWrong, remembering, type Suite, summarise } from '../measurement.js';
import { BATCH, hardwareDevice, timePlan } from '../on-device.js';
import { halfKept } from './half-kept.js';

const COUNT = 2 ** 26;

interface Setting {
  device: GPUDevice;
  cuda: CudaProgram | undefined;
  samples: number;
}

export async function filterRows(setting: Setting, count = COUNT): Promise<Row[]> {
  const { device, cuda, samples } = setting;
  const { values, conditions, judge } = halfKept(count);
  const report = cuda?.run<{ selectMs: number[] }>(values, [count, samples, BATCH, 0]);
  if (cuda) refuseWrong('CUB', judge(new Int32Array(cuda.output('.kept'))));

  const rows: Row[] = [];
  for (const stable of [false, true]) {
    const plan = await createFilterPlan(device, { type: 'i32', count, conditions, stable });
    const { ours, outputs } = await timePlan(device, samples, plan, { values }, 'kept');
    const kept = new Int32Array(outputs.kept, 0, new Uint32Array(outputs.keptCount)[0]);
    refuseWrong('webgpu', judge(kept, { stable }));
    rows.push({
      job: `${stable ? 'stable' : 'unordered'} filter, 2^${Math.log2(count)} i32, half kept`,
      bytes: values.byteLength + kept.byteLength,
      ours,
      peer: report && summarise('CUB Select', report.selectMs),
      target: stable ? 0.95 : 1,
    });
  }
  return rows;
}

async function buckets(setting: Setting, bucketCount: number, pattern: KeyPattern): Promise<Row[]> {
  const { device, cuda, samples } = setting;
  const keys = generateKeys(pattern, COUNT, bucketCount, 1);
  const report = cuda?.run<{ histogramMs: number[]; sortMs: number[] }>(keys, [
    COUNT,
    samples,
    BATCH,
    bucketCount,
  ]);
  const sizes = { count: COUNT, bucketCount };
  const counted = await timePlan(
    device,
    samples,
    await createBucketCountsPlan(device, sizes),
    { keys },
    'counts',
  );
  const sorted = await timePlan(
    device,
    samples,
    await createBucketizePlan(device, sizes),
    { keys },
    'indices',
  );

  const offsets = new Uint32Array(sorted.outputs.offsets);
  const judgeTotals = remembering((counts: Uint32Array) => judgeCounts(keys, bucketCount, counts));
  const judgeIndices = remembering((indices: Uint32Array) =>
    judgeBuckets(keys, bucketCount, {}, { offsets, indices }),
  );
  refuseWrong('webgpu', judgeTotals(new Uint32Array(counted.outputs.counts)));
  refuseWrong('webgpu', judgeIndices(new Uint32Array(sorted.outputs.indices)));
  if (cuda) {
    refuseWrong('CUB', judgeTotals(new Uint32Array(cuda.output('.counts'))));
    refuseWrong('CUB', judgeIndices(new Uint32Array(cuda.output('.indices'))));
  }

  const kind = `${bucketCount} buckets, ${pattern} keys`;
  const hasTargets = bucketCount <= 256;
  return [
    {
      job: `bucketCounts, ${kind}`,
      bytes: keys.byteLength,
      ours: counted.ours,
      peer: report && summarise('CUB Histogram', report.histogramMs),
      target: hasTargets ? 0.9 : undefined,
    },
    {
      job: `bucketize, ${kind}`,
      bytes: 2 * keys.byteLength,
      ours: sorted.ours,
      peer: report && summarise('CUB SortPairs', report.sortMs),
      target: hasTargets ? 0.7 : undefined,
    },
  ];
}

export const atomicsOnWebgpu: Suite = {
  name: 'aggregated-atomics-webgpu',
  async run(context: Context): Promise<Row[]> {
    const { samples, skip, progress } = context;
    const device = await hardwareDevice(context);
    if (!device) return [];
    const cuda = await buildCudaProgram('aggregated-atomics');
    if (!cuda) skip('the CUDA peers need nvcc and an NVIDIA GPU');
    try {
      const limited = await measureLimit(device, context);
      const rows = await filterRows({ device, cuda, samples });
      for (const bucketCount of [5, 256, 2 ** 20]) {
        // The peers are timed where there is a target.
        const setting = { device, cuda: bucketCount <= 256 ? cuda : undefined, samples };
        for (const pattern of ['uniform', 'equal'] as const) {
          progress(`${bucketCount} buckets, ${pattern} keys`);
          rows.push(...(await buckets(setting, bucketCount, pattern)));
        }
      }
      return rows.map(limited);
    } finally {
      cuda?.remove();
    }
  },
};
