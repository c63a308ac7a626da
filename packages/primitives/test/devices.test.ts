import { afterAll, beforeAll, describe, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import {
  inCompatibilityMode,
  withLowLimits,
  withoutSubgroups,
  withVaryingSubgroups,
} from '../../../test-support/devices.js';
import { variants } from './variants.js';

const EACH_FUNCTION =
  /^(scan f32|argsort i32|sortByKey u32 true f64|topK u32|quantiles f32|gather f64|runLengths u64)$/;

// Aggregated atomics runs the radix sort on more devices, and the sanitizer runs every kernel at every subgroup size.
describe.skipIf(!hasWebgpu).each([
  { kind: 'without subgroups', open: withoutSubgroups, chosen: /^scan u32$/ },
  { kind: 'with subgroups of varying size', open: withVaryingSubgroups, chosen: /^scan u32$/ },
  { kind: 'in compatibility mode', open: inCompatibilityMode, chosen: /^gather u32$/ },
  { kind: 'with low limits', open: withLowLimits, chosen: /^(scan u32|sort u32|gather f64|runLengths u64)$/ },
])('a device $kind meets the contract', ({ open, chosen }) => {
  let device: GPUDevice;
  beforeAll(async () => {
    device = await open();
  });
  afterAll(() => device.destroy());

  // The low limits then cut an array into two or four whole bindings, and its offsets into one more.
  test.each(variants.filter(({ name }) => chosen.test(name) || (isThorough && EACH_FUNCTION.test(name))))(
    '$name',
    ({ contractOf, portOf }) => expectToPass(contractOf(2048), portOf({ backend: 'webgpu', device }), 2),
  );
});
