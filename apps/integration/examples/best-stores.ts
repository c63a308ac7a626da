import { createBucketSumPlan, createFilterPlan } from '@trefoil/aggregated-atomics/webgpu';
import { createGatherPlan, createTopKPlan } from '@trefoil/primitives/webgpu';
import { Session } from '@trefoil/runtime-webgpu';
import type { Table } from 'apache-arrow';

/** The k stores that have sold the most since a time, refunds aside. Stores are numbered from 0. */
export async function bestStores(
  device: GPUDevice,
  sales: Table,
  storeCount: number,
  since: bigint,
  k: number,
) {
  const count = sales.numRows;
  const where = { time: { type: 'i64', ge: since } } as const;
  const filter = await createFilterPlan(device, {
    type: 'f32',
    count,
    conditions: { gt: 0, where },
    indices: true,
  });
  const gather = await createGatherPlan(device, { type: 'u32', count, valueCount: count }); // moves any 4 bytes
  const sum = await createBucketSumPlan(device, {
    type: 'f32',
    count,
    bucketCount: storeCount,
    resultType: 'f64',
  });
  const rank = await createTopKPlan(device, { type: 'f64', count: storeCount, k });

  try {
    return await Session.run(device, async (session) => {
      const upload = async (name: string) => {
        const column = sales.getChild(name);
        // Arrow leaves any value in a null's place.
        if (!column || column.nullCount > 0)
          throw new Error(`the table needs a column ${name} without nulls`);
        const { buffer, byteOffset, byteLength } = column.toArray();
        const own = session.buffer(name, byteLength);
        await session.upload(own, new Uint32Array(buffer, byteOffset, byteLength / 4));
        return own;
      };
      const [store, time, amount] = [await upload('store'), await upload('time'), await upload('amount')];
      const scratch = (bytes: number) => session.buffer('scratch', bytes);
      const [rows, keys, values] = [0, 1, 2].map(() => scratch(4 * count));
      const [keptCount, badIndex, badKey] = [0, 1, 2].map(() => scratch(4));
      const [sums, top, indices] = [sum.bytes.sums, rank.bytes.top, rank.bytes.indices].map(scratch);

      session.submit('best stores', (encoder) => {
        filter.encode(encoder, { values: amount, time, kept: rows, keptCount });
        gather.encode(encoder, { values: store, indices: rows, count: keptCount, result: keys, badIndex });
        gather.encode(encoder, { values: amount, indices: rows, count: keptCount, result: values, badIndex });
        sum.encode(encoder, { keys, values, count: keptCount, sums, badKey });
        rank.encode(encoder, { values: sums, top, indices });
      });
      const got = await session.readAll({
        top: [top, 8 * k],
        indices: [indices, 4 * k],
        badKey: [badKey, 4],
      });
      sum.checkKeys(got.badKey);
      return {
        stores: new Uint32Array(got.indices.buffer, got.indices.byteOffset, k),
        totals: new Float64Array(got.top.buffer, got.top.byteOffset, k),
      };
    });
  } finally {
    for (const plan of [filter, gather, sum, rank]) plan.destroy();
  }
}
