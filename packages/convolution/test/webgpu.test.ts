// Each kernel length is another fused shader to compile, so a test keeps its lengths and varies everything else.
import { BORDERS, convolve, gaussianBlur } from '@trefoil/convolution';
import { generateKernel, imageBlurContract, imageConvolveContract } from '@trefoil/convolution/oracle';
import { boundarySizes } from '@trefoil/oracle';
import { getDevice, isSoftware, requestDevice } from '@trefoil/runtime-webgpu';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import {
  inCompatibilityMode,
  lowerLimits,
  misreportingSubgroups,
  withOtherTuning,
  withoutSubgroups,
} from '../../../test-support/devices.js';
import { isSoak } from '../../../test-support/effort.js';
import { blurInputs, convolveInputs } from './inputs.js';

const lowLimits = { maxStorageBufferBindingSize: 2 ** 13, maxComputeWorkgroupsPerDimension: 30 };
const devices = {
  own: getDevice,
  'no subgroups': withoutSubgroups,
  'other tuning': withOtherTuning,
  'overstated subgroups': () => misreportingSubgroups(2),
  'understated subgroups': () => misreportingSubgroups(1 / 2),
  'compatibility mode': inCompatibilityMode,
  'low limits': async () => lowerLimits(await requestDevice(), lowLimits),
};
const on = (filter, device) => (input) => filter(input, { ...input, backend: 'webgpu', device });
const nonzero = BORDERS.filter((border) => border !== 'constant');

describe.skipIf(!hasWebgpu)('webgpu meets the contract', () => {
  test.each([
    // Shuffles, where the device has them.
    ['own', { type: 'f32', channels: 1, taps: [7, 5], isAligned: true }],
    ['own', { type: 'u8', channels: 1, taps: [4, 2], isAligned: false, borders: ['constant'] }],
    ['own', { type: 'u16', channels: 2, taps: [3, 3], isAligned: true, outputType: 'f32' }],
    ['overstated subgroups', { type: 'f32', channels: 1, taps: [7, 5], isAligned: true }],
    [
      'overstated subgroups',
      { type: 'u8', channels: 3, taps: [2, 4], isAligned: false, borders: ['constant'] },
    ],
    ['understated subgroups', { type: 'f32', channels: 1, taps: [2, 3], isAligned: true }],
    // Workgroup memory.
    ['compatibility mode', { type: 'f32', channels: 1, taps: [21, 3], isAligned: true }],
    ['own', { type: 'f32', channels: 1, taps: [37, 19], isAligned: true, borders: ['constant'] }],
    ['own', { type: 'u8', channels: 3, taps: [9, 6], isAligned: false }],
    ['own', { type: 'f32', channels: 3, taps: [8, 1], isAligned: true, outputType: 'u8' }],
    ['no subgroups', { type: 'f32', channels: 2, taps: [5, 4], isAligned: false }],
    ['other tuning', { type: 'f32', channels: 1, taps: [5, 3], isAligned: true }],
    ['other tuning', { type: 'u8', channels: 4, taps: [6, 3], isAligned: true }],
    // Separate passes, in f32 and in f64.
    ['own', { type: 'f32', channels: 1, taps: [67, 3], isAligned: true, borders: BORDERS }],
    ['own', { type: 'u16', channels: 3, taps: [3, 67], isAligned: false, borders: BORDERS }],
    // Bands, and windows that wrap.
    ['low limits', { type: 'f32', channels: 1, taps: [3, 5], isAligned: true }],
    ['low limits', { type: 'u8', channels: 3, taps: [2, 67], isAligned: false, borders: BORDERS }],
  ])('convolve on the device "%s" for %j', async (name, kind) => {
    const contract = {
      ...imageConvolveContract(kind),
      cases: [],
      generator: convolveInputs({ borders: nonzero, ...kind }),
    };
    await expectToPass(contract, on(convolve, await devices[name]()), 10);
  });

  test.each([
    { type: 'u8', channels: 4, radius: 4 },
    { type: 'f32', channels: 2, radius: 2, borders: ['constant'] },
    { type: 'u8', channels: 2, radius: 33 },
    // In groups, up to radius 32.
    { type: 'u16', channels: 4, radius: 8 },
    ...(isThorough
      ? [
          { type: 'u16', channels: 4, radius: 8, device: 'other tuning' },
          { type: 'u16', channels: 2, radius: 14, isAligned: false, borders: ['constant'] },
          { type: 'u16', channels: 4, radius: 32 },
        ]
      : []),
  ])('a blur with alpha for %j', async ({ device = 'own', ...kind }) => {
    const contract = {
      ...imageBlurContract(kind),
      generator: blurInputs({ borders: nonzero, isAligned: true, ...kind }),
    };
    await expectToPass(contract, on(gaussianBlur, await devices[device]()), 8);
  });

  // After the large term, one chain would round away each small one, and end below the half that their sum passes.
  test.each(['kernelX', 'kernelY'])('the compiler keeps the groups of %s apart', async (name) => {
    const level = 2 ** 14;
    const kernel = [...Array(18).fill(0.0019), 57_344.4921875].map((term) => term / level);
    const image = { data: new Uint16Array(12 * 12 * 4).fill(level), width: 12, height: 12 };
    const { data } = await convolve(image, { [name]: kernel, backend: 'webgpu' });
    expect(new Set(data)).toEqual(new Set([57_345]));
  });

  test.each([
    ['own', { type: 'f32', channels: 2, taps: [3, 2], isAligned: false, outputType: 'u8' }],
    // In f64, with several windows to a band.
    ['low limits', { type: 'u16', channels: 2, taps: [2, 67], isAligned: true, borders: BORDERS }],
  ])('keepAlpha on the device "%s" for %j', async (name, kind) => {
    const generator = convolveInputs({ borders: nonzero, ...kind }).map((input) => ({
      ...input,
      alpha: true,
      keepAlpha: true,
    }));
    await expectToPass({ ...imageConvolveContract(kind), generator }, on(convolve, await devices[name]()), 3);
  });

  test('for rows wider than a binding', async () => {
    const kind = { type: 'u16', channels: 2, maxHeight: 3, maxWidth: 1500 };
    const { generator, ...contract } = imageConvolveContract(kind);
    const wide = fc
      .tuple(generator, boundarySizes(67, 99))
      .filter(([{ width }]) => width > 500)
      .map(([input, length]) => ({ ...input, kernelX: generateKernel('weights', length, 1) }));
    const port = on(convolve, await devices['low limits']());
    await expectToPass(
      { ...contract, generator: wide },
      (input) => port({ ...input, into: input.data.slice() }),
      6,
    );
  });

  // Compiling is quick on hardware.
  test('for kernels of any length, also longer than the image', async () => {
    const isQuick = isSoak || !isSoftware((await getDevice()).adapterInfo);
    const kinds = [{ type: 'u8', channels: 2, maxWidth: 3, maxHeight: 3 }];
    if (isQuick)
      kinds.push({ type: 'f32' }, { type: 'u8', channels: 3 }, { type: 'u16', channels: 4, alpha: true });
    for (const kind of kinds) {
      await expectToPass(imageConvolveContract(kind), on(convolve), 5);
      await expectToPass(imageBlurContract(kind), on(gaussianBlur), 3);
    }
  });
});
