import { BufferUsage, captureGraph, getDevice, Session } from '@trefoil/runtime-webgpu';
import { expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';

test.skipIf(!hasWebgpu)(
  "replays the user's own dispatches: direct, indirect, at dynamic offsets and within another graph",
  async () => {
    const device = await getDevice();
    const code = `
    @group(0) @binding(0) var<storage, read_write> counter: atomic<u32>;
    @compute @workgroup_size(1) fn main() { atomicAdd(&counter, 1u); }`;
    const layout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: 4, buffer: { type: 'storage', hasDynamicOffset: true } }],
    });
    const pipeline = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ code }) },
    });

    const counts = await Session.run(device, async (session) => {
      const counters = session.buffer('counters', 512);
      const sizes = session.buffer('sizes', 12, BufferUsage.INDIRECT | BufferUsage.COPY_DST);
      await session.upload(counters, new Uint32Array(128));
      await session.upload(sizes, Uint32Array.of(5, 1, 1));
      const group = device.createBindGroup({
        layout,
        entries: [{ binding: 0, resource: { buffer: counters, size: 4 } }],
      });
      const inner = captureGraph((pass) => {
        const offsets = Uint32Array.of(999, 0);
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group, offsets, 1, 1);
        pass.dispatchWorkgroups(2, 3);
        offsets[1] = 256;
        pass.setBindGroup(0, group, [256]);
        pass.dispatchWorkgroupsIndirect(sizes, 0);
      });
      const outer = captureGraph((pass) => inner.replay(pass, 2));
      expect([inner.dispatchCount, outer.dispatchCount]).toEqual([2, 4]);
      for (const times of [3, 0, 1]) session.submit('replay', (encoder) => outer.replay(encoder, times));
      return new Uint32Array(await session.read(counters, 512));
    });
    expect([counts[0], counts[64]]).toEqual([8 * 6, 8 * 5]);
  },
);

test('refuses a capture that would lose dispatches', () => {
  expect(() => captureGraph(async () => {})).toThrow(/synchronous/);
  expect(() => captureGraph((pass) => pass.dispatchWorkgroups(1))).toThrow(/must follow a setPipeline/);
  const passes = [];
  const graph = captureGraph((pass) => passes.push(pass));
  expect(() => passes[0].setBindGroup(0, null)).toThrow(/after its capture had ended/);
  expect(() => graph.replay(passes[0], -1)).toThrow(/times is -1/);
});
