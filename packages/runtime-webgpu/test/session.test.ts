import { spawnSync } from 'node:child_process';
import {
  BufferUsage,
  describeAdapters,
  getDevice,
  requestDevice,
  Session,
  timePass,
} from '@trefoil/runtime-webgpu';
import { linkShader, workgroupGrid } from '@trefoil/runtime-webgpu/internal';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { withoutSubgroups } from '../../../test-support/devices.js';
import { countLanes } from '../../../test-support/subgroups.js';
import { getPipeline } from '../dist/pipelines.js';

const pipelineOf = (device, label, code) => getPipeline(device, linkShader(label, code));

const COUNTER = `
  @group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
  @compute @workgroup_size(1) fn main() { atomicAdd(&total, 1u); }`;

function roundTrip(device, values, signal) {
  const work = async (session) => {
    const buffer = session.buffer('values', values.byteLength);
    await session.upload(buffer, values);
    return new Uint32Array(await session.read(buffer, values.byteLength));
  };
  return Session.run(device, work, signal);
}

const ramp = (count) => new Uint32Array(count).map((_, i) => i * 2654435761 + count);
const areEqual = (a, b) => Buffer.from(a.buffer).equals(Buffer.from(b.buffer));

describe.skipIf(!hasWebgpu)('a device', () => {
  test("has the adapter's limits, not the defaults", async () => {
    const [{ limits }] = await describeAdapters();
    const device = await getDevice();
    expect(Object.keys(limits)).toContain('maxStorageBufferBindingSize');
    for (const [name, value] of Object.entries(limits)) expect(device.limits[name], name).toBe(value);
  });

  test('has subgroups of a size that its adapter names', async () => {
    const [[{ subgroupSizes }], device] = [await describeAdapters(), await getDevice()];
    const [least, most] = subgroupSizes ?? [];
    const sizes = [4, 8, 16, 32, 64, 128].filter((size) => size >= least && size <= most).map(String);
    expect(device.features.has('subgroups') ? sizes : ['none']).toContain(await countLanes(device));
  });

  test.each([0, 1, 2 ** 14, 2 ** 14 + 1, 2 ** 21, 9 * 2 ** 20 + 1])(
    'returns %i words as they were sent',
    async (count) => {
      const values = ramp(count);
      expect(areEqual(await roundTrip(await getDevice(), values), values)).toBe(true);
    },
  );

  test('reuses its buffers and pipelines', async () => {
    const device = await requestDevice();
    const values = ramp(9 * 2 ** 20);
    await roundTrip(device, values);
    device.createBuffer = () => expect.unreachable('a second call made a buffer');
    expect(areEqual(await roundTrip(device, values), values)).toBe(true);
    expect(await pipelineOf(device, 'a', COUNTER)).toBe(await pipelineOf(device, 'b', COUNTER));
  });

  test('keeps only the pipelines that were used last', async () => {
    const device = await requestDevice();
    device.createComputePipelineAsync = async () => ({});
    const shader = (number) => pipelineOf(device, 'numbered', `${COUNTER} // ${number}`);
    const [used, unused] = [await shader(0), await shader(1)];
    for (let number = 2; number < 300; number++) await Promise.all([shader(number), shader(0)]);
    expect([(await shader(0)) === used, (await shader(1)) === unused]).toEqual([true, false]);
  });

  test("runs a caller's sessions in turn, and those within one before it ends", async () => {
    const [device, events] = [await getDevice(), []];
    const outer = (name) =>
      Session.run(device, async () => {
        events.push(`${name} starts`);
        const inner = [roundTrip(device, ramp(2 ** 15)), roundTrip(device, ramp(2 ** 16))];
        expect((await Promise.all(inner)).map((words, i) => areEqual(words, ramp(2 ** (15 + i))))).toEqual([
          true,
          true,
        ]);
        events.push(`${name} ends`);
      });
    await Promise.all([outer('a'), outer('b')]);
    expect(events).toEqual(['a starts', 'a ends', 'b starts', 'b ends']);
  });

  test('rejects on a validation error instead of reading zeros, and then works again', async () => {
    const device = await getDevice();
    const bad = Session.run(device, (session) => {
      const buffer = session.buffer('short', 16);
      session.submit('overrun', (encoder) => encoder.clearBuffer(buffer, 0, 2 ** 20));
      return session.read(buffer, 16);
    });
    await expect(bad).rejects.toMatchObject({ code: 'gpu-validation' });
    expect(await roundTrip(device, ramp(5))).toEqual(ramp(5));
  });

  test('rejects when memory runs out', async () => {
    const device = await requestDevice();
    // No machine can be relied on to run out, so the scope reports that it did.
    const [push, pop] = [device.pushErrorScope.bind(device), device.popErrorScope.bind(device)];
    const filters = [];
    device.pushErrorScope = (filter) => filters.push(filter) && push(filter);
    device.popErrorScope = () =>
      filters.pop() === 'out-of-memory' ? pop().then(() => ({ message: 'full' })) : pop();
    await expect(roundTrip(device, ramp(5))).rejects.toMatchObject({ code: 'out-of-memory' });
  });

  test('names the limit that a buffer exceeds', async () => {
    const device = await getDevice();
    const tooLarge = Session.run(device, async (session) =>
      session.buffer('huge', device.limits.maxBufferSize + 4),
    );
    await expect(tooLarge).rejects.toThrow(/huge needs \d+ bytes.*maxBufferSize/);
  });

  test.each([5, 2 ** 22])(
    'rejects when it is lost during a transfer of %i words, and after',
    async (count) => {
      const device = await requestDevice();
      const interrupted = Session.run(device, async (session) => {
        const buffer = session.buffer('values', 4 * count);
        const upload = session.upload(buffer, ramp(count));
        device.destroy();
        await upload;
        return session.read(buffer, 4);
      });
      await expect(interrupted).rejects.toMatchObject({ code: 'device-lost' });
      await expect(roundTrip(device, ramp(count))).rejects.toMatchObject({ code: 'device-lost' });
    },
  );

  test("is replaced if it is Trefoil's own and lost", async () => {
    const lost = await getDevice();
    lost.destroy();
    await lost.lost;
    await new Promise(setImmediate);
    expect(await roundTrip(await getDevice(), ramp(5))).toEqual(ramp(5));
  });

  test('stops a transfer on a signal, and then works again', async () => {
    const [device, controller] = [await getDevice(), new AbortController()];
    const stopped = Session.run(
      device,
      (session) => {
        const upload = session.upload(session.buffer('values', 2 ** 25), ramp(2 ** 23));
        controller.abort();
        return upload;
      },
      controller.signal,
    );
    await expect(stopped).rejects.toMatchObject({ code: 'aborted' });
    expect(areEqual(await roundTrip(device, ramp(2 ** 22)), ramp(2 ** 22))).toBe(true);
  });

  test("leaves a caller's errors to the caller's scope", async () => {
    const device = await requestDevice();
    device.pushErrorScope('validation');
    const ours = roundTrip(device, ramp(2 ** 18));
    await Promise.resolve();
    device.createBuffer({ size: 4, usage: BufferUsage.MAP_READ | BufferUsage.STORAGE });
    expect(areEqual(await ours, ramp(2 ** 18))).toBe(true);
    expect(await device.popErrorScope()).not.toBeNull();
  });

  test('reports a shader that does not compile', async () => {
    await expect(pipelineOf(await getDevice(), 'broken', 'fn main( {')).rejects.toMatchObject({
      code: 'gpu-validation',
    });
  });

  test.each([
    ['device', getDevice],
    ['wall', withoutSubgroups],
  ])('times a pass by the %s clock', async (clock, open) => {
    const device = await open();
    const pipeline = await pipelineOf(device, 'counter', COUNTER);
    await Session.run(device, async (session) => {
      const buffer = session.buffer('total', 4);
      await session.upload(buffer, Uint32Array.of(0));
      const time = await timePass(session, (pass) => {
        const entries = [{ binding: 0, resource: { buffer } }];
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.dispatchWorkgroups(500);
      });
      expect(time.clock).toBe(device.features.has('timestamp-query') ? clock : 'wall');
      expect(time.ms).toBeGreaterThanOrEqual(0);
      expect(new Uint32Array(await session.read(buffer, 4))[0]).toBe(500);
    });
  });

  test('does not keep the process alive', () => {
    const script = `
      import { getDevice, Session } from '@trefoil/runtime-webgpu';
      await Session.run(await getDevice(), (s) => s.upload(s.buffer('values', 2 ** 24), new Uint32Array(2 ** 22)));
      console.log('done');`;
    const options = { cwd: new URL('..', import.meta.url), encoding: 'utf8', timeout: 60_000 };
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', script], options)).toMatchObject({
      status: 0,
      stdout: 'done\n',
    });
  });
});

test('a grid covers its workgroups within the limit for each dimension', () => {
  const device = { limits: { maxComputeWorkgroupsPerDimension: 65_535 } };
  expect([65_535, 65_536].map((count) => workgroupGrid(device, count))).toEqual([
    [65_535, 1],
    [32_768, 2],
  ]);
  expect(() => workgroupGrid(device, 65_535 ** 2 + 1)).toThrow(/maxComputeWorkgroupsPerDimension/);
});
