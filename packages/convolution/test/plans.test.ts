import { expectBlur, generatePixels, judgeSamples } from '@trefoil/convolution/oracle';
import { createConvolvePlan, createGaussianBlurPlan } from '@trefoil/convolution/webgpu';
import { STORED_ARRAYS } from '@trefoil/core';
import { BufferUsage, getDevice, requestDevice, Session, TextureUsage } from '@trefoil/runtime-webgpu';
import { describe, expect, test, vi } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { lowerLimits, withoutSubgroups } from '../../../test-support/devices.js';

const POISON = 0xff;
const OFFSET = 256;

/** Blurs at an offset in buffers that are otherwise poisoned, so that a stray read or write shows. */
async function blurBuffers(device, options) {
  const { type, outputType = type } = options;
  const data = generatePixels(type, 'any levels', options, 1);
  const plan = await createGaussianBlurPlan(device, options);
  const bytes = await Session.run(device, async (session) => {
    const place = async (size, contents) => {
      const whole = new Uint8Array(size + 2 * OFFSET).fill(POISON);
      whole.set(contents, OFFSET);
      const buffer = session.buffer('test', whole.length);
      await session.upload(buffer, whole, { type: 'u8' });
      return { buffer, offset: OFFSET };
    };
    const targets = {
      image: await place(plan.imageBytes, new Uint8Array(data.buffer)),
      result: await place(plan.resultBytes, []),
    };
    session.submit('twice', (encoder) => {
      const pass = encoder.beginComputePass();
      plan.encode(pass, targets);
      plan.encode(pass, targets);
      pass.end();
    });
    return new Uint8Array(await session.read(targets.result.buffer, plan.resultBytes + 2 * OFFSET));
  });
  plan.destroy();
  const result = new STORED_ARRAYS[outputType](bytes.buffer, OFFSET, data.length);
  expect(judgeSamples('result', expectBlur({ ...options, data }, options), result)).toEqual([]);
  expect(new Set([...bytes.subarray(0, OFFSET), ...bytes.subarray(OFFSET + result.byteLength)])).toEqual(
    new Set([POISON]),
  );
  return plan;
}

describe.skipIf(!hasWebgpu)('plans', () => {
  test.each([
    [{ type: 'f32', channels: 1, width: 100, height: 90, sigma: 0.5, border: 'reflect' }, true],
    [{ type: 'u8', channels: 3, width: 75, height: 99, sigma: 0.5, border: 'constant' }, true],
    [
      { type: 'u8', channels: 3, width: 75, height: 99, sigma: 0.5, border: 'wrap', outputType: 'f32' },
      false,
    ],
    [{ type: 'f32', channels: 1, width: 100, height: 90, sigma: 8, border: 'mirror' }, false],
  ])('tile buffers that exceed a binding: %j', async (options, isFused) => {
    const device = lowerLimits(await requestDevice(), { maxStorageBufferBindingSize: 2 ** 13 });
    expect((await blurBuffers(device, options)).isFused).toBe(isFused);
  });

  test.each([
    { type: 'f32', channels: 1, imageFormat: 'r32float', resultFormat: 'r32float', sigma: 0.5 },
    {
      type: 'u8',
      channels: 4,
      alpha: true,
      imageFormat: 'rgba8unorm',
      resultFormat: 'rgba8unorm',
      sigma: 0.5,
    },
    {
      type: 'u16',
      channels: 2,
      outputType: 'f32',
      imageFormat: 'rg16uint',
      resultFormat: 'rg32float',
      sigma: 10,
    },
    {
      type: 'u8',
      channels: 4,
      outputType: 'u16',
      imageFormat: 'rgba8uint',
      resultFormat: 'rgba16uint',
      sigma: 0.3,
    },
  ])(
    'take textures and their channels, with no optional feature: $imageFormat to $resultFormat',
    async (kind) => {
      const device = await withoutSubgroups();
      const options = { ...kind, width: 45, height: 19, border: 'mirror' };
      const { width, height, channels, type, outputType = type } = options;
      const data = generatePixels(type, 'any levels', options, 1);
      const plan = await createGaussianBlurPlan(device, { ...options, channels: undefined });
      const texture = (format, usage) => device.createTexture({ size: [width, height], format, usage });
      const image = texture(kind.imageFormat, TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_DST);
      const result = texture(kind.resultFormat, TextureUsage.STORAGE_BINDING | TextureUsage.COPY_SRC);
      device.queue.writeTexture({ texture: image }, data, { bytesPerRow: data.byteLength / height }, [
        width,
        height,
      ]);

      const bytesPerRow = 512;
      const padded = await Session.run(device, (session) => {
        const buffer = session.buffer('result', bytesPerRow * height);
        session.submit('blur', (encoder) => {
          plan.encode(encoder, { image, result });
          encoder.copyTextureToBuffer({ texture: result }, { buffer, bytesPerRow }, [width, height]);
        });
        return session.read(buffer, bytesPerRow * height);
      });
      const rows = Array.from({ length: height }, (_, y) => [
        ...new STORED_ARRAYS[outputType](padded, y * bytesPerRow, width * channels),
      ]);
      expect(
        judgeSamples(
          'result',
          expectBlur({ ...options, data }, options),
          STORED_ARRAYS[outputType].from(rows.flat()),
        ),
      ).toEqual([]);
    },
  );

  test.each([
    { type: 'f32', channels: 1, width: 100, height: 9, sigma: 0.5, border: 'reflect', radius: 2, other: 3 },
    // In groups, and then in f64, with taps that merge.
    { type: 'u16', channels: 4, alpha: true, width: 30, height: 3, sigma: 3.25, border: 'wrap', other: 0.7 },
    { type: 'u16', channels: 4, alpha: true, width: 5, height: 70, sigma: 10, border: 'wrap', other: 0.7 },
  ])('take a sigma for each encode of one submission: %j', async ({ other, ...options }) => {
    const device = await getDevice();
    const { type, radius = 4 * options.sigma } = options;
    const data = generatePixels(type, 'any levels', options, 1);
    const plan = await createGaussianBlurPlan(device, options);
    const compiles = vi.spyOn(device, 'createShaderModule');
    const sigmas = [other, 0.001, 0, undefined];
    const results = await Session.run(device, async (session) => {
      const [image, ...buffers] = [0, ...sigmas].map(() => session.buffer('test', data.byteLength));
      await session.upload(image, data, { type });
      session.submit('frames', (encoder) => {
        for (const [i, sigma] of sigmas.entries()) plan.encode(encoder, { image, result: buffers[i], sigma });
      });
      const read = [];
      for (const buffer of buffers)
        read.push(new STORED_ARRAYS[type](await session.read(buffer, data.byteLength)));
      return read;
    });
    expect(compiles).not.toHaveBeenCalled();
    compiles.mockRestore();
    for (const [i, sigma] of [
      [0, other],
      [1, 0.001],
      [3, options.sigma],
    ]) {
      const expectation = expectBlur({ ...options, data }, { ...options, sigma, radius });
      expect(judgeSamples('result', expectation, results[i]), `sigma ${sigma}`).toEqual([]);
    }
    expect(results[2]).toEqual(results[1]);
  });

  test('keep 16 bits with alpha in one dispatch', async () => {
    const options = { type: 'u16', channels: 4, alpha: true, width: 30, height: 20, sigma: 2 };
    expect((await blurBuffers(await getDevice(), options)).isFused).toBe(true);
  });

  test('refuse a sigma that their taps cannot hold', async () => {
    const device = await getDevice();
    const [image, result] = [0, 1].map(() => device.createBuffer({ size: 4, usage: BufferUsage.STORAGE }));
    const encode = async (options, sigma) => {
      const plan = await createGaussianBlurPlan(device, { type: 'f32', width: 0, height: 0, ...options });
      plan.encode(device.createCommandEncoder(), { image, result, sigma });
    };
    await encode({ sigma: 2 }, 2.12);
    await expect(encode({ sigma: 2 }, 2.125)).rejects.toThrow(/sigma is 2.125.*below 2.125.*radius is 8/);
    await expect(encode({ sigma: 0, radius: 8 }, 1)).rejects.toThrow(/radius is 0.*largest sigma/);
    await expect(encode({ sigma: 2 }, -1)).rejects.toThrow(/sigma is -1/);
  });

  test('write half floats, with the channels of the result format', async () => {
    const device = await getDevice();
    const options = { type: 'f32', width: 2, height: 1, kernelX: [0.5], resultFormat: 'rgba16float' };
    const plan = await createConvolvePlan(device, options);
    const usage = TextureUsage.STORAGE_BINDING | TextureUsage.COPY_SRC;
    const result = device.createTexture({ size: [2, 1], format: 'rgba16float', usage });
    const halves = await Session.run(device, async (session) => {
      const [image, buffer] = [session.buffer('image', plan.bytes.image), session.buffer('result', 16)];
      await session.upload(image, Float32Array.of(2, -4, 1, 0, 3, 2 * 65504, 2 ** -13, 2 / 3), {
        type: 'f32',
      });
      session.submit('halve', (encoder) => {
        plan.encode(encoder, { image, result });
        encoder.copyTextureToBuffer({ texture: result }, { buffer }, [2, 1]);
      });
      return [...new Uint16Array(await session.read(buffer, 16))];
    });
    expect(halves.slice(0, 7)).toEqual([0x3c00, 0xc000, 0x3800, 0, 0x3e00, 0x7bff, 0x0400]);
    // A third lies between these two.
    expect([0x3555, 0x3556]).toContain(halves[7]);
  });

  test('refuse what cannot serve, by name', async () => {
    const device = await getDevice();
    const options = { type: 'f32', width: 4, height: 4, kernelX: [1] };
    await expect(
      createConvolvePlan(device, { ...options, channels: 1, imageFormat: 'rgba8unorm' }),
    ).rejects.toThrow(/imageFormat.*f32 with 1 channel/);
    await expect(
      createConvolvePlan(device, { ...options, imageFormat: 'r32float', resultFormat: 'rgba16float' }),
    ).rejects.toThrow(/resultFormat.*f32 with 1 channel/);
    await expect(createConvolvePlan(device, { ...options, into: new Float32Array(16) })).rejects.toThrow(
      /encode takes the result/,
    );
    const narrow = lowerLimits(await requestDevice(), { maxStorageBufferBindingSize: 2 ** 13 });
    await expect(createConvolvePlan(narrow, { ...options, width: 4000 })).rejects.toMatchObject({
      code: 'limit-exceeded',
    });

    const plan = await createConvolvePlan(device, options);
    const buffer = (size) => device.createBuffer({ size, usage: BufferUsage.STORAGE });
    const result = buffer(64);
    const encode = (image) => () => plan.encode(device.createCommandEncoder(), { image, result });
    expect(encode(buffer(60))).toThrow('image holds 60 bytes, but must hold 64');
    expect(encode({ [Symbol.toStringTag]: 'VideoFrame' })).toThrow(/VideoFrame.*copyExternalImageToTexture/);
    expect(encode(result)).toThrow(/result shares a buffer with image/);
    expect(
      encode(device.createTexture({ size: [4, 4], format: 'r32float', usage: TextureUsage.TEXTURE_BINDING })),
    ).toThrow(/imageFormat/);
    plan.destroy();
    expect(encode(buffer(64))).toThrow(/destroyed/);
  });
});
