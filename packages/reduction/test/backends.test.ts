// One file, so that these tests share a device and compile each shader once.
import { isFloatType } from '@trefoil/core';
import { judgeNumber } from '@trefoil/oracle';
import { argmax, argmin, dot, max, mean, min, sum, variance } from '@trefoil/reduction';
import { expectationOf, generateValues, reductionContract } from '@trefoil/reduction/oracle';
import { getDevice } from '@trefoil/runtime-webgpu';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { lowerLimits } from '../../../test-support/devices.js';
import { isSoak, runs } from '../../../test-support/effort.js';
import { call, portOf, variants, variantsNamed } from './variants.js';

/** Named cases longer than this are among the large arrays below for f32, and in the soak for every type. */
const maxCount = isSoak ? undefined : 20_001;

// Every operation, every type in each kernel, and each option in each kernel that reads it.
const onWebgpu = variantsNamed(
  /^(sum|min|variance|dot) of i32$/,
  /^(sum|argmax|mean|dot) of u32$/,
  /^\w+ of f32$/,
  /^(sum|mean) of f32 exact/,
  /^(mean|argmax) of f32 skipNaN$/,
  /^(sum|argmin|dot) of f64$/,
  /^(max|variance|dot) of f64 skipNaN$/,
  /^variance of .32 ddof$/,
);

const f32 = (...values) => Float32Array.from(values);
const f64 = (...values) => Float64Array.from(values);

describe.each(backends)('%s meets the contract', (backend) => {
  // WebGPU promises more than the contract asks: the true result, rounded once.
  const accuracy = { roundsOnce: backend === 'webgpu' };
  test.each(backend === 'webgpu' ? onWebgpu : variants)('$name', ({ operation, type, options }) =>
    expectToPass(
      reductionContract(operation, type, { ...options, ...accuracy, maxCount }),
      portOf(operation, { ...options, backend }),
      20,
    ),
  );
});

describe('the backends agree with each other', () => {
  test.each(variants)('$name', (variant) => {
    const { operation, type, options } = variant;
    const compared = backends.filter((backend) => backend !== 'webgpu' || onWebgpu.includes(variant));
    const isRounded = operation === 'variance' || (isFloatType(type) && /sum|mean|dot/.test(operation));
    const { generator } = reductionContract(operation, type, { ...options, maxCount: 20_000 });
    const property = fc.asyncProperty(generator, async (input) => {
      const [first, ...rest] = await Promise.all(
        compared.map((backend) => call(operation, input, { ...options, backend })),
      );
      if (!isRounded || options.exact) {
        expect(rest).toEqual(rest.map(() => first));
        return;
      }
      // Two results that are each within a bound of the truth are within twice that of each other.
      const right = expectationOf(operation, Object.values(input), options);
      for (const result of rest) {
        if (right.kind === 'identical') expect(result + 0).toBe(first + 0);
        else if (Number.isFinite(result - first))
          expect(right.allowed.times(2).compare(Math.abs(result - first))).not.toBe(-1);
        else expect([first, result].flatMap((value) => judgeNumber('value', right, value))).toEqual([]);
      }
    });
    return fc.assert(property, { numRuns: runs(10) });
  });
});

describe.each(backends)('%s gives the answers worked by hand', (backend) => {
  const on = { backend };

  test('for small arrays', async () => {
    const values = f32(2, 4, 4, 4, 5, 5, 7, 9);
    expect(
      await Promise.all([sum, min, max, argmin, argmax, mean, variance].map((f) => f(values, on))),
    ).toEqual([40, 2, 9, 0, 7, 5, 4]);
    expect(await variance(values, { ...on, ddof: 1 })).toBe(32 / 7);
    expect(await dot(f32(1, 2, 3), f32(4, -5, 6), on)).toBe(12);
  });

  test('for sums that the element type cannot hold', async () => {
    expect(await sum(f32(3e38, 3e38), on)).toBe(2 * Math.fround(3e38));
    expect(await sum(Int32Array.of(-(2 ** 31), -(2 ** 31)), on)).toBe(-(2n ** 32n));
    expect(await sum(f32(2 ** 100, 1, -(2 ** 100)), { ...on, exact: true })).toBe(1);
  });

  test('for NaN and ties, as NumPy has them', async () => {
    const values = f32(1, Number.NaN, 3, Number.NaN);
    expect([await min(values, on), await max(values, on), await sum(values, on)]).toEqual(
      Array(3).fill(Number.NaN),
    );
    expect([await argmin(values, on), await argmax(values, on)]).toEqual([1, 1]);
    expect(await argmax(f32(4, 9, 1, 9, 9), on)).toBe(1);
    expect(await argmax(f32(-0, 0), on)).toBe(0);
    expect(await argmax(new Float32Array(100_000).fill(3), on)).toBe(0);
    expect(await mean(values, { ...on, skipNaN: true })).toBe(2);
    await expect(argmax(f32(Number.NaN), { ...on, skipNaN: true })).rejects.toMatchObject({
      code: 'empty-input',
    });
  });

  test('for empty input', async () => {
    expect([await sum(f32(), on), await sum(new Int32Array(), on), await dot(f32(), f32(), on)]).toEqual([
      0,
      0n,
      0,
    ]);
    expect([await mean(f32(), on), await variance(f32(), on)]).toEqual([Number.NaN, Number.NaN]);
    for (const f of [min, max, argmin, argmax]) {
      await expect(f(f32(), on)).rejects.toMatchObject({ code: 'empty-input' });
    }
  });

  test('for a variance with no degree of freedom left', async () => {
    const over = (...values) => variance(f64(...values), { ...on, ddof: 3, skipNaN: true });
    expect([await over(1, 2, 3), await over(1e-200, 0), await over(1, 2, Number.NaN, 3)]).toEqual(
      Array(3).fill(Infinity),
    );
    expect([await over(2, 2), await over(1, Infinity)]).toEqual([Number.NaN, Number.NaN]);
  });

  test('or an error, for an array that is detached before or during the call', async () => {
    const values = new Float32Array(1000).fill(1);
    const during = sum(values, on);
    structuredClone(values, { transfer: [values.buffer] });
    await expect(during).rejects.toThrow(/detached/);
    await expect(sum(values, on)).rejects.toThrow(/detached/);
  });

  test('for narrow integers and mixed types', async () => {
    expect(await sum(Int8Array.of(-128, -128, 5), on)).toBe(-251n);
    expect(await sum(new Uint8ClampedArray(70_000).fill(255), on)).toBe(17_850_000n);
    expect(await dot(Int16Array.of(-3, 2), Uint8Array.of(200, 1), on)).toBe(-598n);
    expect(await dot(Int32Array.of(2 ** 24 + 1), f32(0.5), on)).toBe(8_388_608.5);
  });

  test('for a view into a larger, shared buffer', async () => {
    const whole = new Float32Array(new SharedArrayBuffer(4 * 40_000)).fill(1);
    expect(await sum(whole.subarray(3, 30_004), on)).toBe(30_001);
  });

  test('with the same bits each time, also when calls overlap', async () => {
    const values = generateValues('f32', 'many magnitudes', 50_000, 1);
    const [first, small, second] = await Promise.all([sum(values, on), sum(f32(1, 2), on), sum(values, on)]);
    expect([small, second]).toEqual([3, first]);
  });
});

// On WebGPU each of these is over 64 MiB, and so is streamed in several chunks.
describe.each(backends)('%s, on large arrays,', (backend) => {
  test('sums 20,000,000 ones, where one f32 accumulator would stick', async () => {
    expect(await sum(new Float32Array(20_000_000).fill(1), { backend })).toBe(20_000_000);
  });

  test('divides by a count that f32 cannot hold', async () => {
    const values = new Float32Array(2 ** 24 + 1);
    values[0] = 2 ** 24 - 1;
    expect(await mean(values, { backend })).toBe(16_777_215 / 16_777_217);
  });

  test('finds the element after 65,535 workgroups of 256, and one in a later chunk', async () => {
    const values = new Float32Array(2 ** 24 + 5);
    values[65_535 * 256] = 5;
    expect(await max(values.subarray(0, 65_535 * 256 + 1), { backend })).toBe(5);
    values.fill(6, 2 ** 24 + 3);
    expect(await argmax(values, { backend })).toBe(2 ** 24 + 3);
  });

  test('sums integers past 2^53', async () => {
    const count = 2 ** 21 + 3;
    expect(await sum(new Uint32Array(count).fill(2 ** 32 - 1), { backend })).toBe(
      BigInt(count) * 0xffffffffn,
    );
  });
});

// Last, and on the same device, whose shaders are compiled by now.
describe.skipIf(!hasWebgpu)('webgpu meets the contract beyond the binding and dispatch limits', () => {
  beforeAll(async () => {
    lowerLimits(await getDevice(), {
      maxStorageBufferBindingSize: 2 ** 13,
      maxComputeWorkgroupsPerDimension: 3,
    });
  });
  test.each(onWebgpu.filter(({ options }) => !options.exact))('$name', ({ operation, type, options }) =>
    expectToPass(
      reductionContract(operation, type, { ...options, roundsOnce: true, maxCount: 12_000 }),
      portOf(operation, { ...options, backend: 'webgpu' }),
      8,
    ),
  );
});
