import { createBucketSumPlan } from '@trefoil/aggregated-atomics/webgpu';
import { createReduceAxisPlan, createReduceSegmentsPlan } from '@trefoil/reduction/webgpu';
import { measureLimit } from '../copy-speed.js';
import { buildCudaProgram, findCupyProgram } from '../cuda.js';
import { type Row, refuseWrong, type Suite, summarise } from '../measurement.js';
import { BATCH, hardwareDevice, timePlan } from '../on-device.js';
import { distinctKeys, judgeEqual } from '../primitives/keys.js';
import { type Layout, layoutsOf, signs, sumsOf } from './layouts.js';

const BUCKETS = 256;

async function timeLayout(
  device: GPUDevice,
  samples: number,
  values: Float32Array,
  layout: Layout,
): ReturnType<typeof timePlan> {
  const [common, count] = [{ op: 'sum', type: 'f32' } as const, values.length];
  if ('axis' in layout) {
    const shape = [count / layout.width, layout.width];
    return timePlan(
      device,
      samples,
      await createReduceAxisPlan(device, { ...common, shape, axis: layout.axis }),
      { values },
      'result',
    );
  }
  const plan = await createReduceSegmentsPlan(device, {
    ...common,
    count,
    segmentCount: layout.offsets.length - 1,
  });
  return timePlan(device, samples, plan, { values, offsets: layout.offsets }, 'result');
}

/** Its values have every bit of an f32, and both signs, yet their sums are exact in f64. */
async function bucketRow(device: GPUDevice, samples: number, count: number): Promise<Row> {
  const [keys, values, sums] = [distinctKeys(count), new Float32Array(count), new Float64Array(BUCKETS)];
  for (let i = 0; i < count; i++) {
    values[i] = (keys[i] >>> 8) / 2 ** 23 - 1;
    keys[i] %= BUCKETS;
    sums[keys[i]] += values[i];
  }
  const plan = await createBucketSumPlan(device, {
    type: 'f32',
    count,
    bucketCount: BUCKETS,
    resultType: 'f64',
  });
  const { ours, outputs } = await timePlan(device, samples, plan, { keys, values }, 'sums');
  refuseWrong('webgpu', judgeEqual(sums)(new Float64Array(outputs.sums)));
  return { job: `bucketSum, 2^${Math.log2(count)} f32, ${BUCKETS} buckets`, bytes: 8 * count, ours };
}

export const groupByOnWebgpu: Suite = {
  name: 'group-by-webgpu',
  async run(context) {
    const { samples, shrink, skip, progress } = context;
    const device = await hardwareDevice(context);
    if (!device) return [];
    const building = buildCudaProgram('group-by');
    const count = (2 ** 26) >> (2 * shrink);
    const [values, layouts, limited] = [signs(count), layoutsOf(count), await measureLimit(device, context)];
    const programs = Object.entries({ CUB: await building, PyTorch: findCupyProgram('group-by') });
    try {
      const arrays = [values, ...layouts.flatMap((layout) => ('offsets' in layout ? [layout.offsets] : []))];
      const data = Buffer.concat(arrays.map(({ buffer }) => new Uint8Array(buffer)));
      const args = layouts.flatMap((own) =>
        'axis' in own ? [own.axis, own.width] : [2, own.offsets.length - 1],
      );
      const reports = programs.map(([name, program]) => {
        if (!program) skip(`${name} needs an NVIDIA GPU`);
        return program?.run<Record<number, number[]>>(data, [count, samples, BATCH, ...args]);
      });

      const rows: Row[] = [];
      for (const [number, layout] of layouts.entries()) {
        progress(layout.title);
        const judge = judgeEqual(sumsOf(values, layout));
        const { ours, outputs } = await timeLayout(device, samples, values, layout);
        refuseWrong('webgpu', judge(new Float32Array(outputs.result)));
        const peers = programs.flatMap(([name, program], i) => {
          const times = reports[i]?.[number];
          if (times && program) refuseWrong(name, judge(new Float32Array(program.output(`.${number}`))));
          return times ? [summarise(name, times)] : [];
        });
        const [peer] = peers.sort((a, b) => a.medianMs - b.medianMs);
        const bytes =
          4 * count + outputs.result.byteLength + ('offsets' in layout ? layout.offsets.byteLength : 0);
        rows.push({
          job: `sums, 2^${Math.log2(count)} f32, ${layout.title}`,
          bytes,
          ours,
          peer,
          target: 0.95,
        });
      }
      return [...rows, await bucketRow(device, samples, count)].map(limited);
    } finally {
      for (const [, program] of programs) program?.remove();
    }
  },
};
