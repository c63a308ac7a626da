import { judgeNumber } from '@trefoil/oracle';
import { Accumulator } from '@trefoil/reduction';
import { expectationOf } from '@trefoil/reduction/oracle';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { backends } from '../../../test-support/backends.js';
import { runs } from '../../../test-support/effort.js';

const arrays = fc.oneof(
  fc.float64Array({ minLength: 1, maxLength: 12 }),
  fc.float32Array({ minLength: 1, maxLength: 12 }),
  fc.int32Array({ minLength: 1, maxLength: 12 }),
  fc
    .array(fc.constantFrom(0, -0, 1, 1e308, -1e308, 1e9 + 1, Number.NaN), { minLength: 1, maxLength: 8 })
    .map((own) => Float64Array.from(own)),
);

describe.each(backends)('on %s, chunks that are added and merged', (backend) => {
  test.each([
    ['sum', { exact: true }],
    ['sum', { skipNaN: true }],
    ['mean', { exact: true, skipNaN: true }],
    ['argmax', {}],
    ['min', { skipNaN: true }],
    ['variance', { ddof: 2 }],
  ])('have the %s of the whole, with %j', (operation, options) =>
    fc.assert(
      fc.asyncProperty(arrays, fc.nat(12), fc.nat(12), async (values, a, b) => {
        const [first, second] = [0, 1].map(() => new Accumulator(operation, { ...options, backend }));
        await first.add(values.subarray(0, a));
        await second.add(values.subarray(a, a + b));
        await second.add(values.subarray(a + b));
        first.merge(second);
        expect(judgeNumber(operation, expectationOf(operation, [values], options), first.result())).toEqual(
          [],
        );
        expect(first.count).toBe(values.length);
      }),
      { numRuns: runs(backend === 'webgpu' ? 15 : 300) },
    ),
  );
});

test('ties go to the lowest index that `indexOf` gives', async () => {
  const accumulator = new Accumulator('argmax');
  await accumulator.add(Int32Array.of(7, 1, 7), { indexOf: (at) => 9 - 2 * at });
  await accumulator.add(Int32Array.of(0, 7), { indexOf: (at) => 2 + 4 * at });
  expect(accumulator.result()).toBe(5);
});

test('options may be given again with a chunk, but no others', async () => {
  const options = { ddof: 1, backend: 'wasm' };
  const accumulator = new Accumulator('variance', options);
  await accumulator.add(Float64Array.of(1, 2, 3), options);
  expect([accumulator.result(), accumulator.mean()]).toEqual([1, 2]);
  await expect(accumulator.add(Float64Array.of(1), { skipNaN: true })).rejects.toThrow(/skipNaN is true/);
});

test('what cannot be right is refused, and adds nothing', async () => {
  const accumulator = new Accumulator('max');
  expect(() => new Accumulator('dot')).toThrow(/operation is "dot"/);
  expect(() => accumulator.merge(new Accumulator('min'))).toThrow(/same operation/);
  await expect(accumulator.add([1])).rejects.toThrow(/values is an Array/);
  expect(() => accumulator.result()).toThrow(/empty/);
  const first = accumulator.add(Int32Array.of(1));
  await expect(accumulator.add(Int32Array.of(2))).rejects.toThrow(/await each add/);
  await first;
  expect(accumulator.result()).toBe(1);
});
