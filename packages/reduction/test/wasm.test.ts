import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ELEMENT_TYPES } from '@trefoil/core';
import { OPERATIONS } from '@trefoil/reduction';
import { generateValues, reductionContract } from '@trefoil/reduction/oracle';
import { loadReduction, WasmRuntime } from '@trefoil/reduction/wasm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test-support/effort.js';
import { embedded } from '../dist/generated/wasm.js';

describe.each([{ shared: false }, { shared: true }])('with shared memory: $shared', ({ shared }) => {
  test.each(ELEMENT_TYPES)('%s in WASM memory gives the bits of a streamed copy', async (type) => {
    const wasm = await loadReduction(new WasmRuntime({ shared }));
    const streaming = await loadReduction();
    const property = fc.property(reductionContract('dot', type).generator, ({ values, others }) => {
      fc.pre(values.length > 0);
      const resident = wasm.allocate(type, values.length);
      resident.view.set(values);
      for (const operation of OPERATIONS) {
        const rest = operation === 'dot' ? [others] : [];
        expect(wasm[operation](resident, ...rest), operation).toBe(streaming[operation](values, ...rest));
      }
      expect(Buffer.from(resident.view.slice().buffer).equals(Buffer.from(values.buffer))).toBe(true);
      resident.free();
    });
    fc.assert(property, { numRuns: runs(25) });
  });

  test('instantiating and running write nothing outside the scratch pieces', async () => {
    const runtime = new WasmRuntime({ shared });
    const below = new Uint8Array(runtime.memory.buffer, 0, runtime.scratch[0]).fill(0xab);
    const wasm = await loadReduction(runtime);
    const values = generateValues('f64', 'normal', 20_000, 1);
    for (const operation of OPERATIONS)
      wasm[operation](...(operation === 'dot' ? [values, values] : [values]));
    wasm.sum(values, { exact: true });
    expect(new Set(below)).toEqual(new Set([0xab]));
  });
});

test('streaming does not grow the memory', async () => {
  const runtime = new WasmRuntime();
  const before = runtime.memory.buffer.byteLength;
  expect((await loadReduction(runtime)).sum(new Float32Array(2 ** 22).fill(1))).toBe(2 ** 22);
  expect(runtime.memory.buffer.byteLength).toBe(before);
});

test('long batches, which need shared memory, give the bits of single pieces', async () => {
  const values = generateValues('f32', 'normal', 2 ** 18 + 20_001, 1);
  const results = async (shared) => {
    const wasm = await loadReduction(new WasmRuntime({ shared }));
    const alone = { workers: 1 };
    return [
      ...OPERATIONS.map((name) => wasm[name](...(name === 'dot' ? [values, values] : [values]), alone)),
      wasm.sum(values, { ...alone, exact: true }),
    ];
  };
  expect(await results(true)).toEqual(await results(false));
});

test('an array in WASM memory may be longer than one piece of records', async () => {
  const wasm = await loadReduction(new WasmRuntime());
  const resident = wasm.allocate('i32', 2 ** 23 + 5);
  resident.view.fill(1).fill(7, -1);
  expect([wasm.sum(resident), wasm.argmax(resident)]).toEqual([2n ** 23n + 11n, 2 ** 23 + 4]);
  resident.free();
  expect(() => wasm.sum(resident)).toThrow(/was freed/);
});

test('two threads that share a range write the records that one would', async () => {
  const runtime = new WasmRuntime({ shared: true });
  const kernels = await runtime.instantiate(embedded);
  const [count, half] = [50_001, 5 * kernels.BLOCK_LENGTH.value];
  const values = runtime.allocate('f32', count);
  values.view.set(generateValues('f32', 'normal', count, 1));
  const [alone, together] = [runtime.allocate('f64', 64), runtime.allocate('f64', 64)];
  const range = (start, end, records) => [
    ELEMENT_TYPES.indexOf('f32'),
    values.pointer,
    start,
    end,
    0,
    records.pointer,
  ];

  const worker = new Worker(
    `const { bytes, memory, args } = require('node:worker_threads').workerData;
     new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } }).exports.sumBlocks(...args);`,
    {
      eval: true,
      workerData: {
        bytes: Buffer.from(embedded.shared, 'base64'),
        memory: runtime.memory,
        args: range(half, count, together),
      },
    },
  );
  kernels.sumBlocks(...range(0, half, together));
  await once(worker, 'exit');
  kernels.sumBlocks(...range(0, count, alone));
  expect(alone.view[4 * 12 + 1]).toBe(count % kernels.BLOCK_LENGTH.value);
  expect(together.view).toEqual(alone.view);
});
