import { createQuantilesPlan, createTopKPlan } from '@trefoil/primitives/webgpu';
import { findCupyProgram } from '../cuda.js';
import { type Context, type Row, refuseWrong, summarise } from '../measurement.js';
import { BATCH, timePlan } from '../on-device.js';
import { distinctKeys, judgeEqual } from './keys.js';

const K = 100;

/** Whether `found` is the element of that rank. */
function hasRank(values: Float32Array, found: number, rank: number): boolean {
  let [below, equal] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < found) below++;
    else if (values[i] === found) equal++;
  }
  return below <= rank && rank < below + equal;
}

/** PyTorch's median is the lower of the middle two, so the count is odd. */
export async function selectionRows(device: GPUDevice, { samples, shrink }: Context): Promise<Row[]> {
  const words = distinctKeys(((2 ** 26) >> (2 * shrink)) - 1);
  const values = new Float32Array(words.length);
  // Exponential, so that the largest are distinct.
  for (let i = 0; i < values.length; i++) values[i] = -Math.log(words[i] / 2 ** 32) - 1;
  const shape = { type: 'f32', count: values.length } as const;
  const largest = values
    .filter((value) => value > Math.log(values.length / K / 10) - 1)
    .sort()
    .reverse()
    .slice(0, K);

  const top = await timePlan(
    device,
    samples,
    await createTopKPlan(device, { ...shape, k: K }),
    { values },
    'indices',
  );
  const plan = await createQuantilesPlan(device, { ...shape, fractions: [0.5] });
  const middle = await timePlan(device, samples, plan, { values }, 'result');
  const torch = findCupyProgram('selection');
  const peer = torch?.run<{ topMs: number[]; medianMs: number[]; indices: number[]; median: number }>(
    values,
    [K, samples, BATCH],
  );
  torch?.remove();

  const ours = {
    indices: new Uint32Array(top.outputs.indices),
    median: plan.decode(middle.outputs.result)[0],
  };
  for (const [name, { indices, median }] of Object.entries({
    webgpu: ours,
    ...(peer && { PyTorch: peer }),
  })) {
    refuseWrong(name, judgeEqual(largest)(Array.from(indices, (index) => values[index])));
    if (!hasRank(values, median, values.length >> 1)) throw new Error(`${name}: the median is wrong`);
  }
  const [size, bytes] = [`2^${Math.log2(values.length + 1)} − 1 f32`, values.byteLength];
  return [
    {
      job: `top ${K}, ${size}`,
      bytes,
      ours: top.ours,
      peer: peer && summarise('PyTorch', peer.topMs),
      target: 4,
    },
    {
      job: `median, ${size}`,
      ours: middle.ours,
      peer: peer && summarise('PyTorch', peer.medianMs),
      target: 4,
    },
  ];
}
