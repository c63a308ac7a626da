import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BORDERS, convolve, gaussianBlur, gaussianKernel } from '@trefoil/convolution';
import {
  expectBlur,
  expectConvolution,
  generateKernel,
  generatePixels,
  judgeImage,
} from '@trefoil/convolution/oracle';
import * as reference from '@trefoil/convolution/reference';
import { readNpy } from '@trefoil/formats';
import { getDevice, isSoftware } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { backends, hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { withOtherTuning } from '../../../test-support/devices.js';

const row = (values, Type = Float32Array) => ({ data: Type.from(values), width: values.length, height: 1 });

describe.each(backends)('%s gives the answers worked by hand', (backend) => {
  const along = async (image, kernelX, options) => [
    ...(await convolve(image, { kernelX, backend, ...options })).data,
  ];

  test('it convolves, and centres an even kernel as SciPy does', async () => {
    expect(await along(row([0, 0, 1, 0, 0]), [1, 2, 3])).toEqual([0, 1, 2, 3, 0]);
    expect(await along(row([0, 0, 1, 0, 0]), [1, 2, 3, 4])).toEqual([1, 2, 3, 4, 0]);
  });

  test('into is overwritten, and nothing around it', async () => {
    const whole = new Float32Array(7).fill(9);
    const into = whole.subarray(1, 6);
    expect((await convolve(row([0, 0, 1, 0, 0]), { kernelX: [1, 2, 3], into, backend })).data).toBe(into);
    expect([...whole]).toEqual([9, 0, 1, 2, 3, 0, 9]);
    const levels = new Uint8ClampedArray(2);
    await convolve(row([2.5, 300]), { kernelX: [1], outputType: 'u8', into: levels, backend });
    expect([...levels]).toEqual([2, 255]);
  });

  test('an into that is transferred during the call is an error', async () => {
    const into = new Float32Array(3);
    const attempt = along(row([0, 1, 0]), [1, 2, 3], { into });
    structuredClone(into, { transfer: [into.buffer] });
    await expect(attempt).rejects.toThrow(/into's buffer was detached/);
  });

  test('for kernels longer than the image', async () => {
    const each = (image, kernel) => Promise.all(BORDERS.map((border) => along(image, kernel, { border })));
    expect(await each(row([5]), [1, 1, 1])).toEqual([[15], [5], [15], [15], [15]]);
    expect(await each(row([1, 2, 4]), Array(9).fill(1))).toEqual([
      [19, 22, 25],
      [7, 7, 7],
      [24, 21, 18],
      [19, 20, 22],
      [21, 21, 21],
    ]);
  });

  test('levels are rounded to even, clamped, and 0 for NaN', async () => {
    const values = row([0.5, 1.5, 2.49, -3, 255.5, 1e20, Number.NaN, Infinity]);
    expect(await along(values, [1], { outputType: 'u8' })).toEqual([0, 2, 2, 0, 255, 255, 0, 255]);
  });

  test('NaN and infinity reach as far as the kernel does', async () => {
    const [nan, zeros] = [Number.NaN, [0, 0, 0]];
    expect(await along(row([nan, ...zeros, -Infinity]), [1, 2, 3])).toEqual([
      nan,
      nan,
      0,
      -Infinity,
      -Infinity,
    ]);
  });

  test('a kernel that cancels still leaves 16 bits right', async () => {
    const flat = row(Array(5).fill(54_321), Uint16Array);
    expect(await along(flat, [-10_000.3, 20_001.6, -10_000.3])).toEqual([...flat.data]);
  });

  test('samples near the largest f32 do not overflow', async () => {
    const huge = row(Array(40).fill(-(2 ** 127) * 1.5));
    expect(await along(huge, [0.25, 0.5, 0.25])).toEqual([...huge.data]);
  });

  test('large floats that cancel still give the right level', async () => {
    expect(await along(row([1e8, 1e8 + 40, 1e8 + 80]), [0.7, 0, -0.7], { outputType: 'u8' })).toEqual([
      28, 56, 28,
    ]);
  });

  test('Sobel with keepAlpha leaves an ImageData as opaque as it was', async () => {
    const data = Uint8ClampedArray.of(0, 5, 9, 255, 10, 5, 0, 128, 30, 5, 0, 255);
    const sobel = { kernelY: [1, 2, 1], keepAlpha: true };
    expect(await along({ data, width: 3, height: 1 }, [1, 0, -1], sobel)).toEqual([
      40, 0, 0, 255, 120, 0, 0, 128, 80, 0, 0, 255,
    ]);
  });

  test('ImageData goes in as it is, and gets no dark fringe', async () => {
    const imageData = {
      data: Uint8ClampedArray.of(255, 255, 255, 255, ...Array(8).fill(0)),
      width: 3,
      height: 1,
    };
    const blur = { sigma: 1 / Math.sqrt(2 * Math.LN2), radius: 1, backend };
    const result = await gaussianBlur(imageData, blur);
    expect(result).toEqual({
      ...imageData,
      channels: 4,
      alpha: true,
      data: Uint8ClampedArray.of(255, 255, 255, 191, 255, 255, 255, 64, 0, 0, 0, 0),
    });
    expect([...(await gaussianBlur({ ...imageData, alpha: false }, blur)).data.subarray(4, 8)]).toEqual([
      64, 64, 64, 64,
    ]);
  });
});

test.each(BORDERS)('the backends give the same bits where the arithmetic is exact: %s', async (border) => {
  const grid = { width: 70, height: 11, channels: 2 };
  const image = { ...grid, data: generatePixels('u8', 'any levels', grid, 1) };
  const options = {
    kernelX: generateKernel('fractions', 5, 1),
    kernelY: generateKernel('fractions', 2, 2),
    border,
  };
  for (const backend of backends) {
    expect(await convolve(image, { ...options, backend }), backend).toEqual(
      reference.convolve(image, options),
    );
  }
});

test('the backends are within a level of each other at sigma 50', async () => {
  const grid = { width: 60, height: 30, channels: 4 };
  const image = { ...grid, alpha: true, data: generatePixels('u16', 'any levels', grid, 1) };
  const expected = reference.gaussianBlur(image, { sigma: 50 }).data;
  for (const backend of backends) {
    const { data } = await gaussianBlur(image, { sigma: 50, backend });
    expect(
      Math.max(...Array.from(data, (level, i) => Math.abs(level - expected[i]))),
      backend,
    ).toBeLessThanOrEqual(1);
  }
});

describe.skipIf(!hasData)("SciPy's results", () => {
  const read = (name) => readFileSync(join(dataFolder, 'golden', name));
  const cases = hasData ? JSON.parse(read('index.json')).convolution : [];

  test.each(cases)('$output', async ({ input, output, mode: border, ...settings }) => {
    const { data, shape } = readNpy(read(input));
    const image = { data, height: shape[0], width: shape[1] };
    const [filter, expectOf] = settings.sigma ? [gaussianBlur, expectBlur] : [convolve, expectConvolution];
    const expectation = expectOf(image, { ...settings, border });
    const scipy = { ...expectation, truth: readNpy(read(output)).data };
    // SciPy is itself in f64, so the contract's own truth must be far nearer to it than the f32 bound.
    expect(
      scipy.truth.filter(
        (value, i) => Math.abs(value - expectation.truth[i]) > expectation.allowed[i] * 2 ** -24,
      ),
    ).toHaveLength(0);
    // Each border merges these taps to another length, and so needs another shader.
    const takesWebgpu = isThorough || border === 'mirror';
    for (const backend of backends.filter((name) => takesWebgpu || name !== 'webgpu')) {
      expect(judgeImage(scipy, await filter(image, { ...settings, border, backend })), backend).toEqual([]);
    }
  });
});

test('a Gaussian is cut off at 4 sigma, and sigma 0 changes nothing', async () => {
  expect([0.1, 0.125, 2, 50].map((sigma) => gaussianKernel(sigma).length)).toEqual([1, 3, 17, 401]);
  const image = { data: Uint8Array.of(9, 0, 7, 255), width: 2, height: 1, alpha: true };
  expect((await gaussianBlur(image, { sigma: 0 })).data).toEqual(image.data);
});

test.skipIf(!hasWebgpu)('auto takes a GPU for heavy work, but never a software adapter', async () => {
  const image = { data: new Float32Array(400 * 400), width: 400, height: 400 };
  for (const device of [await getDevice(), await withOtherTuning()]) {
    const controller = new AbortController();
    const onBackend = (backend) => controller.abort(backend);
    const { cause } = await gaussianBlur(image, {
      sigma: 16,
      workers: 1,
      device,
      onBackend,
      signal: controller.signal,
    }).catch((error) => error);
    expect(cause).toBe(isSoftware(device.adapterInfo) ? 'wasm' : 'webgpu');
  }
});

test.each(['HTMLCanvasElement', 'OffscreenCanvas', 'ImageBitmap', 'VideoFrame'])(
  '%s is refused with the way to its pixels',
  async (tag) => {
    await expect(
      gaussianBlur({ [Symbol.toStringTag]: tag, width: 2, height: 2 }, { sigma: 1 }),
    ).rejects.toThrow(new RegExp(`${tag}.*of its size.*drawImage.*getImageData`));
  },
);

const pixels = new Uint8Array(5);

test.each([
  [{ data: [1] }, {}, /data is an Array/],
  [{ data: new Float64Array(4) }, {}, /data is a Float64Array/],
  [{ width: 3 }, {}, /data's length is 4.*3 × 2 × 1 to 4/],
  [{ channels: 2 }, {}, /data's length is 4.*2 × 2 × 2/],
  [{ height: 0 }, {}, /height is 0/],
  [{ alpha: true }, {}, /channels is 1.*2 or 4/],
  [{}, { sigma: -1 }, /sigma is -1/],
  [{}, { sigma: undefined }, /sigma is undefined/],
  [{}, { radius: 1.5 }, /radius is 1.5/],
  [{}, { border: 'zero' }, /border is "zero".*constant/],
  [{}, { outputtype: 'u8' }, /spelled outputType/],
  [{}, { mode: 'wrap' }, /mode is "wrap".*border/],
  [{}, { alpha: true }, /alpha is true.*on the image/],
  [{}, { truncate: 3 }, /truncate is 3.*radius/],
  [{}, { into: new Float32Array(4) }, /into is a Float32Array.*Uint8Array/],
  [{}, { into: pixels }, /into's length is 5.*4/],
  [{ data: pixels.subarray(1) }, { into: pixels.subarray(0, 4) }, /into.*apart from the image/],
  [{}, { kernelX: [1], keepAlpha: true }, /keepAlpha is true, but the image has no alpha/],
  [{}, { kernelX: [1], preserveAlpha: true }, /given as keepAlpha/],
  [{}, { keepAlpha: true }, /keepAlpha is true.*convolve/],
  [{}, { kernelX: [] }, /kernelX's length is 0/],
  [{}, { kernelX: [1, Number.NaN] }, /kernelX\[1\] is NaN/],
  [{}, { kernelX: undefined }, /both missing/],
])('%o with %o is refused with its cause', async (image, options, message) => {
  const filter = 'kernelX' in options ? convolve : gaussianBlur;
  const attempt = filter(
    { data: new Uint8Array(4), width: 2, height: 2, ...image },
    { sigma: 1, ...options },
  );
  await expect(attempt).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringMatching(message),
  });
});
