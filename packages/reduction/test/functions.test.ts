import { dot, sum, TrefoilError, variance } from '@trefoil/reduction';
import * as reference from '@trefoil/reduction/reference';
import { getDevice, isSoftware } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu } from '../../../test-support/backends.js';
import { withOtherTuning } from '../../../test-support/devices.js';

const f32 = (...values) => Float32Array.from(values);
const f64 = (...values) => Float64Array.from(values);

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
      const told = await backendOf(new Float32Array(2 ** 21), { exact: true, workers: 1, device });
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
    [() => sum(new DataView(new ArrayBuffer(8))), /values is a DataView/],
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
