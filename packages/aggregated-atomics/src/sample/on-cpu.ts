import { timeCalls } from '@trefoil/core/internal';
import * as reference from '../reference/index.js';
import { BUCKETS, type Input } from './input.js';
import { BUDGET_MS, type Variant } from './variant.js';

export async function onReference({ keys, values }: Input): Promise<Variant> {
  return {
    name: 'plain loops',
    filter: await timeCalls(() => reference.filter(keys, { gt: 0 }), BUDGET_MS),
    buckets: await timeCalls(() => reference.bucketize(keys, BUCKETS), BUDGET_MS),
    maxima: await timeCalls(() => reference.bucketMax(keys, values, BUCKETS), BUDGET_MS),
  };
}

export async function onWasm(input: Input): Promise<Variant> {
  const wasm = await (await import('../wasm/index.js')).loadAggregatedAtomics();
  const count = input.keys.length;
  const [keys, values] = [wasm.allocate('i32', count), wasm.allocate('i32', count)];
  const into = new Int32Array(count);
  try {
    keys.view.set(input.keys);
    values.view.set(input.values);
    return {
      name: 'SIMD',
      filter: await timeCalls(() => wasm.filter(keys, { gt: 0 }, { into }), BUDGET_MS),
      buckets: await timeCalls(() => wasm.bucketize(keys, BUCKETS), BUDGET_MS),
      maxima: await timeCalls(() => wasm.bucketMax(keys, values, BUCKETS), BUDGET_MS),
    };
  } finally {
    keys.free();
    values.free();
  }
}
