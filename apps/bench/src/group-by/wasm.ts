import { bucketSum, filter } from '@trefoil/aggregated-atomics';
import { topK } from '@trefoil/primitives';
import { reduceAxis } from '@trefoil/reduction';
import { desc, op, table } from 'arquero';
import { type Row, type Suite, timeContenders } from '../measurement.js';
import { distinctKeys, judgeEqual } from '../primitives/keys.js';
import { signs, sumsOf } from './layouts.js';

const ON = { backend: 'wasm', workers: 1 } as const;
const [STORES, BEST] = [1000, 10];

function plainRowSums(values: Float32Array, width: number): Float64Array {
  const sums = new Float64Array(values.length / width);
  for (let row = 0; row < sums.length; row++) {
    let sum = 0;
    for (let i = row * width; i < (row + 1) * width; i++) sum += values[i];
    sums[row] = sum;
  }
  return sums;
}

async function rowSums(count: number, width: number, samples: number): Promise<Row> {
  const [values, shape] = [signs(count), [count / width, width]];
  const judge = judgeEqual(sumsOf(values, { title: '', axis: 1, width }));
  const [ours, peer] = await timeContenders(
    [
      { name: 'wasm', run: () => reduceAxis(values, { ...ON, op: 'sum', shape, axis: 1 }), judge },
      { name: 'a plain loop', run: () => plainRowSums(values, width), judge },
    ],
    samples,
  );
  return {
    job: `sums of ${shape.map((own) => own.toLocaleString('en')).join(' rows of ')} f32`,
    ours,
    peer,
    target: 2,
  };
}

/** The query of the manual's example. Amounts are whole quarters, so that their sums are exact. */
async function query(count: number, samples: number): Promise<Row> {
  const words = distinctKeys(count);
  const store = Int32Array.from(words, (word) => word % STORES);
  const year = Int32Array.from(words, (word) => 2015 + ((word >>> 10) % 12));
  const amount = Float32Array.from(words, (word) => (word >>> 20) / 4 - 100);
  const totals = new Float64Array(STORES);
  for (let i = 0; i < count; i++) if (year[i] >= 2020 && amount[i] > 0) totals[store[i]] += amount[i];
  const judge = judgeEqual(totals.sort().reverse().slice(0, BEST));

  const trefoil = async (): Promise<ArrayLike<number>> => {
    const where = { year: { values: year, ge: 2020 }, amount: { values: amount, gt: 0 } };
    const [stores, amounts] = [await filter(store, { where }, ON), await filter(amount, { where }, ON)];
    return (await topK(await bucketSum(stores, amounts, STORES, ON), BEST, ON)).values;
  };
  const sales = table({ store, year, amount });
  const arquero = (): ArrayLike<number> =>
    sales
      .filter('d.year >= 2020 && d.amount > 0')
      .groupby('store')
      .rollup({ total: op.sum('amount') })
      .orderby(desc('total'))
      .slice(0, BEST)
      .array('total') as number[];
  const [ours, peer] = await timeContenders(
    [
      { name: 'wasm', run: trefoil, judge },
      { name: 'Arquero', run: arquero, judge },
    ],
    Math.min(samples, 9),
  );
  return { job: `filter, group, sum and rank ${count.toLocaleString('en')} rows`, ours, peer, target: 3 };
}

export const groupByOnWasm: Suite = {
  name: 'group-by-wasm',
  async run({ samples, shrink }) {
    const count = shrink > 0 ? 50_000 : 5_000_000;
    return [
      await rowSums(count, 50, samples),
      await rowSums(count, 5000, samples),
      await query(count, samples),
    ];
  },
};
