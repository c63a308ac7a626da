import { reductionContract } from '@trefoil/reduction/oracle';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { inCompatibilityMode, withOtherTuning, withoutSubgroups } from '../../../test-support/devices.js';
import { portOf, variantsNamed } from './variants.js';

// Compiling takes most of the time, so on a software adapter each device runs the shader files that it changes.
describe.skipIf(!hasWebgpu).each([
  {
    kind: 'without subgroups',
    open: withoutSubgroups,
    chosen: /^(sum of i32|argmax of f64|min of f32 skipNaN)$/,
  },
  {
    kind: 'with the other tuning',
    open: withOtherTuning,
    chosen: /^(sum of [if]32|argmin of f64|variance of f64|dot of i32)$/,
  },
  { kind: 'in compatibility mode', open: inCompatibilityMode, chosen: /^sum of f32( exact)?$/ },
])('a device $kind meets the contract', ({ open, chosen }) => {
  let device: GPUDevice;
  beforeAll(async () => {
    device = await open();
  });
  afterAll(() => device.destroy());

  test.each(variantsNamed(chosen))('$name', ({ operation, type, options }) =>
    expectToPass(
      reductionContract(operation, type, { ...options, roundsOnce: true, maxCount: 40_000 }),
      portOf(operation, { ...options, backend: 'webgpu', device }),
      20,
    ),
  );
});
