import { repeatOnCpu, type Timed, timeRuns } from '@trefoil/core/internal';
import * as reference from '../reference/index.js';
import { BUCKETS, type Input } from './input.js';
import { BUDGET_MS, type Variant } from './variant.js';

function measure<Result>(work: () => Result): Promise<Timed & { result: Result }> {
  return timeRuns((times) => repeatOnCpu(work, times), BUDGET_MS);
}

export async function onReference({ keys, values }: Input): Promise<Variant> {
  return {
    name: 'plain loops',
    filter: await measure(() => reference.filter(keys, { gt: 0 })),
    buckets: await measure(() => reference.bucketize(keys, BUCKETS)),
    maxima: await measure(() => reference.bucketMax(keys, values, BUCKETS)),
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
      filter: await measure(() => wasm.filter(keys, { gt: 0 }, { into })),
      buckets: await measure(() => wasm.bucketize(keys, BUCKETS)),
      maxima: await measure(() => wasm.bucketMax(keys, values, BUCKETS)),
    };
  } finally {
    keys.free();
    values.free();
  }
}
