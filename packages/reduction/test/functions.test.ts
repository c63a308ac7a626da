import { argmax, argmin, dot, max, mean, min, sum, TrefoilError, variance } from '@trefoil/reduction';
import { generateValues } from '@trefoil/reduction/oracle';
import * as reference from '@trefoil/reduction/reference';
import { getDevice, isSoftware } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { withOtherTuning } from '../../../test-support/devices.js';

const f32 = (...values) => Float32Array.from(values);
const f64 = (...values) => Float64Array.from(values);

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

describe('options', () => {
  const backendOf = async (values, options = {}) => {
    const told = [];
    await sum(values, { ...options, onBackend: (backend) => told.push(backend) });
    return told;
  };

  test.each(backends)('a named backend is the one that runs: %s', async (backend) => {
    expect(await backendOf(f32(1), { backend })).toEqual([backend]);
  });

  test('auto takes a loop for short arrays and WASM for long ones', async () => {
    expect(await backendOf(f32(1))).toEqual(['reference']);
    expect(await backendOf(new Float32Array(2 ** 20))).toEqual(['wasm']);
  });

  test.skipIf(!hasWebgpu)('auto takes a GPU for a long exact sum, but never a software adapter', async () => {
    for (const device of [await getDevice(), await withOtherTuning()]) {
      const told = await backendOf(new Float32Array(2 ** 19), { exact: true, device });
      expect(told).toEqual([isSoftware(device.adapterInfo) ? 'wasm' : 'webgpu']);
    }
  });

  test.each(backends)('an aborted signal stops %s', async (backend) => {
    await expect(sum(f32(1), { backend, signal: AbortSignal.abort() })).rejects.toMatchObject({
      code: 'aborted',
    });
  });

  test.each([
    [() => sum([1, 2]), /values is an Array.*Float64Array\.from/],
    [() => sum(new BigInt64Array(1)), /values is a BigInt64Array/],
    [() => sum(f32(1), { backend: 'cuda' }), /backend is "cuda".*auto, reference, wasm, webgpu/],
    [() => sum(f32(1), { skipNan: true }), /spelled skipNaN/],
    [() => sum(f32(1), { exact: 1 }), /exact is 1.*true or false/],
    [() => sum(f32(1), { device: {} }), /device is an Object.*GPUDevice/],
    [() => variance(f32(1), { ddof: -1 }), /ddof is -1/],
    [() => variance(f32(1), { exact: true }), /only sum and mean/],
    [() => dot(f32(1), f32(1, 2)), /b's length is 2.*1/],
    [() => dot(Int32Array.of(1), Uint32Array.of(1)), /no 32-bit type holds both/],
  ])('%s is refused with its cause', async (attempt, message) => {
    const error = await attempt().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TrefoilError);
    expect(error).toMatchObject({ code: 'invalid-argument', message: expect.stringMatching(message) });
  });
});

test('the reference entry is synchronous', () => {
  const values = f64(3, 1, 2);
  const { sum, min, max, argmin, argmax, mean, variance } = reference;
  expect([sum, min, max, argmin, argmax, mean, variance].map((f) => f(values))).toEqual([
    6,
    1,
    3,
    1,
    0,
    2,
    2 / 3,
  ]);
  expect(reference.dot(values, values)).toBe(14);
  expect(reference.sum(new Float64Array(10).fill(0.1), { exact: true })).toBe(1);
});
