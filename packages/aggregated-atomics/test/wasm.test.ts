import { deepStrictEqual } from 'node:assert';
import * as reference from '@trefoil/aggregated-atomics/reference';
import { loadAggregatedAtomics, WasmRuntime } from '@trefoil/aggregated-atomics/wasm';
import { expect, test } from 'vitest';

const source = Int32Array.from({ length: 50_001 }, (_, i) => (i * 7919) % 1000);

test.each([false, true])(
  'works on resident arrays, also as the memory grows (shared: %s)',
  async (shared) => {
    const wasm = await loadAggregatedAtomics(new WasmRuntime({ shared }));
    const [keys, into] = [wasm.allocate('i32', source.length), wasm.allocate('i32', source.length)];
    keys.view.set(source);
    const kept = wasm.filter(keys, { lt: 500, mask: keys }, { into });
    expect(kept.byteOffset).toBe(into.pointer);
    deepStrictEqual(kept.slice(), reference.filter(source, { lt: 500, gt: 0 }));
    deepStrictEqual(
      wasm.filter(source, { where: { key: { values: keys, lt: 500 } } }),
      reference.filter(source, { lt: 500 }),
    );
    // Each of these allocates more than there is.
    deepStrictEqual(wasm.histogram(keys, { bins: 30_000 }), reference.histogram(source, { bins: 30_000 }));
    deepStrictEqual(wasm.bucketize(keys.view, 200_000), reference.bucketize(source, 200_000));
    expect(wasm.bucketMin(keys, keys, 2 ** 20).subarray(998, 1001)).toEqual(
      Int32Array.of(998, 999, 2 ** 31 - 1),
    );
    deepStrictEqual(keys.view.slice(), source);
  },
);

test('reads an array that ends where the memory does', async () => {
  const runtime = new WasmRuntime();
  const wasm = await loadAggregatedAtomics(runtime);
  const values = new Int32Array(runtime.memory.buffer).subarray(-5).fill(3);
  expect(wasm.filter(values, { gt: 0 })).toEqual(new Int32Array(5).fill(3));
});
