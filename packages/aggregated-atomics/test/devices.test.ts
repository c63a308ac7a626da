import { requestDevice } from '@trefoil/runtime-webgpu';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import {
  editShaders,
  inCompatibilityMode,
  misreportingSubgroups,
  withLowLimits,
  withOtherTuning,
  withoutSubgroups,
  withVaryingSubgroups,
} from '../../../test-support/devices.js';
import { variants } from './variants.js';

/** To the others, every third workgroup looks as if it had stalled: it never publishes. */
const stall = (code) => {
  if (!code.includes('fn publish')) return code;
  const edited = code.replace(/(fn publish.*\n {2}if \(lane == 0u)/, '$1 && tile % 3u != 0u');
  expect(edited).not.toBe(code);
  return edited;
};

// Compiling takes most of a software adapter's time, so there each device runs only the shaders that it changes.
describe.skipIf(!hasWebgpu).each([
  { kind: 'without subgroups', open: withoutSubgroups, chosen: /^filter of i32( unordered)?$|bucketize/ },
  { kind: 'with subgroups of varying size', open: withVaryingSubgroups, chosen: /^filter of i32$|bucketize/ },
  {
    kind: 'that overstates its subgroups',
    open: () => misreportingSubgroups(2),
    chosen: /^filter of i32$|bucketize/,
  },
  {
    kind: 'that understates its subgroups',
    open: () => misreportingSubgroups(1 / 2),
    chosen: /^filter of u32$/,
  },
  { kind: 'in compatibility mode', open: inCompatibilityMode, chosen: /^filter of i32$|bucketCounts/ },
  {
    kind: 'with the other tuning',
    open: withOtherTuning,
    chosen: /^filter of i32$|bucketCounts/,
    maxCount: 20_001,
  },
  {
    kind: 'with low limits',
    open: withLowLimits,
    chosen: /^filter of f64 indices|Max of i32|histogram of i32|^bucket\w+$/,
  },
  {
    kind: 'whose workgroups stall',
    open: async () => editShaders(await requestDevice(), stall),
    chosen: /^filter of f32 indices/,
  },
  {
    kind: 'whose workgroups stall, without subgroups',
    open: async () => editShaders(await withoutSubgroups(), stall),
    chosen: /^filter of u32$/,
  },
])('a device $kind meets the contract', ({ kind, open, chosen, maxCount = 3000 }) => {
  let device: GPUDevice;
  beforeAll(async () => {
    device = await open();
  });
  afterAll(() => device.destroy());

  const isChosen = ({ name }) =>
    chosen.test(name) || (isThorough && !/stall|states/.test(kind) && !/u32|Min/.test(name));
  test.each(variants.filter(isChosen))('$name', ({ name, contractOf, portOf }) => {
    // Each width of digit is another shader to compile.
    const lean = { maxCount, minBucketCount: 300, maxBucketCount: 500 };
    // A table must fit one binding, and a sum takes several words.
    const thorough = kind.includes('low')
      ? { maxCount: 10_000, maxBucketCount: /Sum|Mean/.test(name) ? 64 : 500 }
      : { maxCount: 70_000, maxBucketCount: 70_000 };
    return expectToPass(contractOf(isThorough ? thorough : lean), portOf({ backend: 'webgpu', device }), 8);
  });
});
