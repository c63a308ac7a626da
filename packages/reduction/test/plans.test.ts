import { judgeNumber } from '@trefoil/oracle';
import { createSumContract, expectationOf, reductionContract } from '@trefoil/reduction/oracle';
import * as plans from '@trefoil/reduction/webgpu';
import { BufferUsage, getDevice, requestDevice, Session } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { expectToPass } from '../../../test-support/contracts.js';
import { lowerLimits, withOtherTuning, withoutSubgroups } from '../../../test-support/devices.js';

const POISON = 0x7fc0dead;

/** Runs a plan on buffers that are longer than it needs and full of NaN, so that a stray read shows. */
function runPlan(device, plan, inputs) {
  return Session.run(device, async (session) => {
    const poisoned = async (label, bytes) => {
      const buffer = session.buffer(label, bytes + 64);
      await session.upload(buffer, new Uint32Array(bytes / 4 + 16).fill(POISON));
      return buffer;
    };
    const buffers = { result: await poisoned('result', plan.resultBytes) };
    for (const [name, values] of Object.entries(inputs)) {
      buffers[name] = await poisoned(name, values.byteLength);
      await session.upload(buffers[name], values);
    }
    session.submit('plan', (encoder) => plan.encode(encoder, buffers));
    const bytes = await session.read(buffers.result, plan.resultBytes + 4);
    expect(new Uint32Array(bytes).at(-1)).toBe(POISON);
    return plan.decode(bytes);
  });
}

function portOf(device, create, options) {
  return async ({ values, others }) => {
    const plan = await create(device, { ...options, count: values.length });
    const value = await runPlan(device, plan, others ? { a: values, b: others } : { values });
    plan.destroy();
    return { value, depth: plan.roundingDepth };
  };
}

const withLowLimits = async () =>
  lowerLimits(await requestDevice(), {
    maxStorageBufferBindingSize: 2 ** 14,
    maxComputeWorkgroupsPerDimension: 3,
  });

describe.skipIf(!hasWebgpu)('plans', () => {
  test.each([
    { kind: "Trefoil's own device", open: getDevice, skipNaN: false },
    { kind: "Trefoil's own device, skipping NaN", open: getDevice, skipNaN: true },
    { kind: 'a device without subgroups', open: withoutSubgroups, skipNaN: false },
    { kind: 'a device with the other tuning', open: withOtherTuning, skipNaN: false },
    { kind: 'a device with low limits', open: withLowLimits, skipNaN: false },
  ])(
    'the f32 sum stays within its rounding depth, and never flushes, on $kind',
    async ({ open, skipNaN }) => {
      const contract = {
        ...reductionContract('sum', 'f32', { maxCount: 70_000 }),
        judge: ({ values }, { value, depth }) =>
          judgeNumber('value', expectationOf('sum', [values], { format: 'f32', depth, skipNaN }), value),
      };
      await expectToPass(
        contract,
        portOf(await open(), plans.createSumPlan, { type: 'f32', skipNaN }),
        isThorough ? 60 : 20,
      );
    },
  );

  test('the f32 sum passes as an outside port would', async () => {
    const run = portOf(await getDevice(), plans.createSumPlan, { type: 'f32' });
    const port = async (input) => ({ sum: Float32Array.of((await run(input)).value) });
    await expectToPass(createSumContract({ maxCount: 100_000 }), port, 30);
  });

  test.each([
    ['sum', 'f32', plans.createSumPlan, { exact: true }],
    ['sum', 'f64', plans.createSumPlan, { resultType: 'f32' }],
    ['mean', 'i32', plans.createMeanPlan, {}],
    ['variance', 'f32', plans.createVariancePlan, { ddof: 1 }],
    ['dot', 'f32', plans.createDotPlan, {}],
  ])('%s of %s rounds once to f32, also across bindings', async (operation, type, create, options) => {
    const accuracy = { format: 'f32', roundsOnce: true, maxCount: 12_000 };
    const contract = reductionContract(operation, type, { ...options, ...accuracy });
    await expectToPass(contract, portOf(await withLowLimits(), create, { type, ...options }), 25);
  });

  test('the extrema write an element or an index', async () => {
    const device = await getDevice();
    const run = async (create, values, options) => (await portOf(device, create, options)({ values })).value;
    const values = Int32Array.of(3, -8, 9, -8, 9);
    expect(await run(plans.createMinPlan, values, { type: 'i32' })).toBe(-8);
    expect(await run(plans.createMaxPlan, values, { type: 'i32' })).toBe(9);
    expect(await run(plans.createArgminPlan, values, { type: 'i32' })).toBe(1);
    const nothing = Float32Array.of(Number.NaN);
    expect(await run(plans.createArgmaxPlan, nothing, { type: 'f32', skipNaN: true })).toBe(plans.NO_INDEX);
  });

  test.each([false, true])(
    "one plan runs twice in the caller's pass, at offsets (exact: %s)",
    async (exact) => {
      const device = await getDevice();
      const plan = await plans.createSumPlan(device, { type: 'f32', count: 64, exact });
      const results = await Session.run(device, async (session) => {
        const [data, sums] = [session.buffer('data', 512), session.buffer('sums', 512)];
        await session.upload(
          data,
          Float32Array.from({ length: 128 }, (_, i) => i),
        );
        session.submit('twice', (encoder) => {
          const pass = encoder.beginComputePass();
          for (const offset of [0, 256]) {
            plan.encode(pass, { values: { buffer: data, offset }, result: { buffer: sums, offset } });
          }
          pass.end();
        });
        return new Float32Array(await session.read(sums, 512));
      });
      expect([results[0], results[64]]).toEqual([2016, 6112]);
    },
  );

  test('a buffer that cannot serve is refused by name, and so is a destroyed plan', async () => {
    const device = await getDevice();
    const plan = await plans.createSumPlan(device, { type: 'f32', count: 100 });
    const make = (size, usage = BufferUsage.STORAGE) => device.createBuffer({ size, usage });
    const encode = (values) => () => plan.encode(device.createCommandEncoder(), { values, result: make(4) });
    expect(encode(make(396))).toThrow('values holds 396 bytes, but must hold 400');
    expect(encode(make(400, BufferUsage.COPY_DST))).toThrow(/values's usage.*STORAGE/);
    expect(encode({ buffer: make(800), offset: 4 })).toThrow(/values\.offset is 4.*multiple of/);
    expect(encode(new Float32Array(100))).toThrow(/values/);
    plan.destroy();
    expect(encode(make(400))).toThrow(/destroyed/);
  });
});
