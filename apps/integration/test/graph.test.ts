import { createFilterPlan } from '@trefoil/aggregated-atomics/webgpu';
import { csrFromTriplets } from '@trefoil/conjugate-gradient';
import { createSpmvPlan } from '@trefoil/conjugate-gradient/webgpu';
import { createConvolvePlan } from '@trefoil/convolution/webgpu';
import { createSumPlan } from '@trefoil/reduction/webgpu';
import { captureGraph, getDevice, Session } from '@trefoil/runtime-webgpu';
import { expect, test, vi } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';

test.skipIf(!hasWebgpu)("one graph holds every package's plans, and a replay makes nothing new", async () => {
  const device = await getDevice();
  const count = 8;
  const indices = [...Array(count).keys()];
  const rotation = csrFromTriplets({
    rowCount: count,
    rows: indices,
    columns: indices.map((i) => (i + 1) % count),
    values: indices.map(() => 1),
  });
  const [rotate, double, filter, sum] = await Promise.all([
    createSpmvPlan(device, rotation),
    createConvolvePlan(device, { type: 'f32', width: count, height: 1, kernelX: [2], kernelY: [1] }),
    createFilterPlan(device, { type: 'f32', count, conditions: { gt: 40 } }),
    createSumPlan(device, { type: 'f32', count }),
  ]);

  await Session.run(device, async (session) => {
    const [x, y, kept, keptCount, result] = ['x', 'y', 'kept', 'keptCount', 'result'].map((name) =>
      session.buffer(name, 4 * count),
    );
    await session.upload(x, Float32Array.from(indices));
    const graph = captureGraph((pass) => {
      rotate.encode(pass, { x, y });
      double.encode(pass, { image: y, result: x });
      filter.encode(pass, { values: x, kept, keptCount });
      sum.encode(pass, { values: kept, count: keptCount, result });
    });

    const makers = ['createBuffer', 'createBindGroup', 'createComputePipeline'].map((name) =>
      vi.spyOn(device, name),
    );
    session.submit('replay', (encoder) => graph.replay(encoder, 3));
    for (const maker of makers) expect(maker).not.toHaveBeenCalled();
    expect([...new Float32Array(await session.read(x, 4 * count))]).toEqual([24, 32, 40, 48, 56, 0, 8, 16]);
    expect(sum.decode(await session.read(result, 4))).toBe(48 + 56);
  });
});
