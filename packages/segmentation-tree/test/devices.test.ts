import { requestDevice } from '@trefoil/runtime-webgpu';
import { segmentImage } from '@trefoil/segmentation-tree';
import { createImageTreeContract, generateImage } from '@trefoil/segmentation-tree/oracle';
import { describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import {
  inCompatibilityMode,
  lowerLimits,
  withOtherTuning,
  withoutSubgroups,
  withVaryingSubgroups,
} from '../../../test-support/devices.js';
import { imagePort } from './trees.js';

describe.skipIf(!hasWebgpu)('a device', () => {
  test.each([
    ['without subgroups', withoutSubgroups],
    ['with subgroups of varying size', withVaryingSubgroups],
    ...(isThorough ? [['with the other tuning', withOtherTuning]] : []),
    [
      'in compatibility mode, with few workgroups',
      async () => lowerLimits(await inCompatibilityMode(), { maxComputeWorkgroupsPerDimension: 2 }),
    ],
  ])('%s meets the contract', async (_, open) => {
    const port = imagePort({ backend: 'webgpu', device: await open() });
    await expectToPass(
      createImageTreeContract({ maxPixels: isThorough ? 50_000 : 2500 }),
      port,
      isThorough ? 20 : 2,
    );
  });

  test('with too small a binding is passed over by auto, and refuses if it was named', async () => {
    const device = lowerLimits(await requestDevice(), { maxStorageBufferBindingSize: 2 ** 16 });
    Object.defineProperty(device, 'adapterInfo', { value: { device: 'stand-in' } });
    const image = generateImage({
      pattern: 'flat',
      width: 600,
      height: 500,
      channels: 1,
      type: 'u8',
      seed: 1,
    });
    const used = [];
    const { segmentCounts } = await segmentImage(image, {
      device,
      onBackend: (backend) => used.push(backend),
    });
    expect([segmentCounts, used]).toEqual([[1], ['webgpu', 'wasm']]);
    await expect(segmentImage(image, { device, backend: 'webgpu' })).rejects.toMatchObject({
      code: 'limit-exceeded',
      message: expect.stringContaining('maxStorageBufferBindingSize'),
    });
  });
});
