import { createScanPlan, createSortByKeyPlan, createSortPlan } from '@trefoil/primitives/webgpu';
import { measureLimit } from '../copy-speed.js';
import { buildCudaProgram, type CudaProgram } from '../cuda.js';
import { type Row, refuseWrong, type Suite, summarise } from '../measurement.js';
import { BATCH, hardwareDevice, timePlan } from '../on-device.js';
import { distinctKeys, judgeEqual, judgeOrder, judgeSorted } from './keys.js';
import { selectionRows } from './selection.js';

async function rowsOf(
  device: GPUDevice,
  cuda: CudaProgram | undefined,
  samples: number,
  count: number,
): Promise<Row[]> {
  const [keys, values, sums] = [
    distinctKeys(count),
    new Uint32Array(count).map((_, i) => i),
    new Uint32Array(count),
  ];
  for (let i = 1; i < count; i++) sums[i] = sums[i - 1] + keys[i - 1];
  const judgeKeys = judgeSorted(keys);
  const report = cuda?.run<Record<string, number[]>>(keys, [count, samples, BATCH]);
  const shape = { type: 'u32', count } as const;

  const scanned = await timePlan(
    device,
    samples,
    await createScanPlan(device, { ...shape, inclusive: false }),
    { values: keys },
    'result',
  );
  const sorted = await timePlan(device, samples, await createSortPlan(device, shape), { keys }, 'sortedKeys');
  const paired = await timePlan(
    device,
    samples,
    await createSortByKeyPlan(device, shape),
    { keys, values },
    'sortedValues',
  );
  const jobs = [
    ['scan', 'exclusive sum', scanned.ours, scanned.outputs.result, judgeEqual(sums), 0.95],
    ['keys', 'sort of keys', sorted.ours, sorted.outputs.sortedKeys, judgeKeys, 0.8],
    ['pairs', 'sort of pairs', paired.ours, paired.outputs.sortedValues, judgeOrder(keys), 0.8],
  ] as const;
  return jobs.map(([name, job, ours, output, judge, target]) => {
    refuseWrong('webgpu', judge(new Uint32Array(output)));
    if (cuda) refuseWrong('CUB', judge(new Uint32Array(cuda.output(`.${name}`))));
    const [bytes, peer] = [
      name === 'scan' ? 2 * keys.byteLength : undefined,
      report && summarise('CUB', report[name]),
    ];
    return { job: `${job}, 2^${Math.log2(count)} u32`, bytes, ours, peer, target };
  });
}

export const primitivesOnWebgpu: Suite = {
  name: 'primitives-webgpu',
  async run(context) {
    const { samples, shrink, skip, progress } = context;
    const device = await hardwareDevice(context);
    if (!device) return [];
    const cuda = await buildCudaProgram('primitives');
    if (!cuda) skip('the CUDA peers need nvcc and an NVIDIA GPU');
    try {
      const [limited, rows]: [(row: Row) => Row, Row[]] = [await measureLimit(device, context), []];
      for (const power of [24, 26]) {
        progress(`2^${power} keys`);
        rows.push(...(await rowsOf(device, cuda, samples, 2 ** (power - 2 * shrink))));
      }
      progress('top k and median');
      return [...rows, ...(await selectionRows(device, context))].map(limited);
    } finally {
      cuda?.remove();
    }
  },
};
