import { createFilterPlan } from '@trefoil/aggregated-atomics/webgpu';
import { createMaxPlan, createMeanPlan, createSumPlan } from '@trefoil/reduction/webgpu';
import { BufferUsage, getDevice, requestDevice, Session } from '@trefoil/runtime-webgpu';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { lowerLimits } from '../../../test-support/devices.js';

const count = 5003;
const input = Int32Array.from({ length: count }, (_, i) => (i * 7919) % 1000);

/** Filters, and lets `follow` encode more into the same pass. `kept` is full of stale numbers beforehand. */
async function afterFilter(device, gt, follow) {
  const filter = await createFilterPlan(device, {
    type: 'i32',
    count,
    conditions: { gt },
    elementsPerWorkgroup: 64,
  });
  return Session.run(device, async (session) => {
    const [values, kept, keptCount, result] = ['values', 'kept', 'keptCount', 'result'].map((name) =>
      session.buffer(name, input.byteLength),
    );
    const dispatches = session.buffer('dispatches', 12, BufferUsage.STORAGE | BufferUsage.INDIRECT);
    await session.upload(values, input);
    await session.upload(kept, new Int32Array(count).fill(1e6));
    await session.upload(result, new Int32Array(2));
    session.submit('filter, and what follows', (encoder) => {
      const pass = encoder.beginComputePass();
      filter.encode(pass, { values, kept, keptCount, dispatches });
      follow(pass, { kept, keptCount, dispatches, result });
      pass.end();
    });
    return session.read(result, 8);
  });
}

const withLowLimits = async () =>
  lowerLimits(await requestDevice(), { maxStorageBufferBindingSize: 2 ** 13 });
const sumOf = (values) => values.reduce((total, value) => total + value, 0);

describe.skipIf(!hasWebgpu)('in one submission, with no read-back between', () => {
  test.each([
    ['one binding', getDevice],
    ['several bindings', withLowLimits],
  ])('a filter feeds a sum and a mean, over %s', async (_, open) => {
    const device = await open();
    const sum = await createSumPlan(device, { type: 'i32', count });
    const mean = await createMeanPlan(device, { type: 'i32', count, resultType: 'f64' });
    for (const gt of [-1, 499, 999]) {
      const reduce = async (plan) =>
        plan.decode(
          await afterFilter(device, gt, (pass, { kept, keptCount, result }) =>
            plan.encode(pass, { values: kept, count: keptCount, result }),
          ),
        );
      const right = input.filter((value) => value > gt);
      expect(await reduce(sum)).toBe(BigInt(sumOf(right)));
      expect(await reduce(mean)).toBe(sumOf(right) / right.length);
    }
  });

  test("a filter sizes the user's own indirect dispatch", async () => {
    const device = await getDevice();
    const code = `
      @group(0) @binding(0) var<storage> kept: array<i32>;
      @group(0) @binding(1) var<storage> keptCount: u32;
      @group(0) @binding(2) var<storage, read_write> result: array<atomic<i32>, 2>;
      @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
        atomicAdd(&result[1], 1);
        if (id.x < keptCount) { atomicAdd(&result[0], kept[id.x]); }
      }`;
    const pipeline = device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    const bytes = await afterFilter(device, 499, (pass, { kept, keptCount, dispatches, result }) => {
      const entries = [kept, keptCount, result].map((buffer, binding) => ({ binding, resource: { buffer } }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroupsIndirect(dispatches, 0);
    });
    const right = input.filter((value) => value > 499);
    expect([...new Int32Array(bytes)]).toEqual([sumOf(right), 64 * Math.ceil(right.length / 64)]);
  });

  test('the largest of no integers has no value, so that plan takes no count', async () => {
    const device = await getDevice();
    const max = await createMaxPlan(device, { type: 'i32', count });
    await expect(
      afterFilter(device, 0, (pass, { kept, keptCount, result }) =>
        max.encode(pass, { values: kept, count: keptCount, result }),
      ),
    ).rejects.toThrow(/use argmax/);
  });
});
