import { reductionContract } from '@trefoil/reduction/oracle';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { withOtherTuning, withoutSubgroups } from '../../../test-support/devices.js';
import { isSoak } from '../../../test-support/effort.js';
import { portOf, variants } from './variants.js';

// Compiling takes most of the time, so outside the soak each device runs the shader files that it changes.
describe.skipIf(!hasWebgpu).each([
  {
    kind: 'without subgroups',
    open: withoutSubgroups,
    chosen: /^sum of .32$|^argmax of \w+$|^min of f.*NaN/,
  },
  {
    kind: 'with the other tuning',
    open: withOtherTuning,
    chosen: /^(sum|argmin|variance|dot) of (i32|f\d+)$/,
  },
])('a device $kind meets the contract', ({ open, chosen }) => {
  let device: GPUDevice;
  beforeAll(async () => {
    device = await open();
  });
  afterAll(() => device.destroy());

  test.each(variants.filter(({ name }) => isSoak || chosen.test(name)))(
    '$name',
    ({ operation, type, options }) =>
      expectToPass(
        reductionContract(operation, type, { ...options, roundsOnce: true, maxCount: 40_000 }),
        portOf(operation, { ...options, backend: 'webgpu', device }),
        20,
      ),
  );
});
