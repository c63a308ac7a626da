// The same calls on the sanitizer and on Dawn give the same bytes, or an error of the same kind.
import { createSanitizer, globals } from '@trefoil/sanitizer';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { getGpu } from '../../runtime-webgpu/dist/index.js';
import { bufferOf, deviceOf, dispatch, readBack, submit } from './run.js';

const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ, MAP_WRITE } = globals.GPUBufferUsage;
const CODE = `override STEP = 1u; override LANES = 4u;
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<uniform> bias: u32;
@compute @workgroup_size(LANES) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] += STEP * arrayLength(&data) + bias; }`;

const words = (device, length = 256, usage = undefined) =>
  bufferOf(
    device,
    Uint32Array.from({ length }, (_, i) => i + 1),
    usage,
  );

/** One dispatch, with any part of it changed. Gives the buffer that it writes. */
function job(
  device,
  {
    constants,
    dynamic,
    code = CODE,
    data = words(device),
    bind = (own) => own,
    launch,
    offsets,
    entryPoint,
  } = {},
) {
  const entries = ['storage', 'uniform'].map((type, binding) => ({
    binding,
    visibility: 4,
    buffer: { type, hasDynamicOffset: true },
  }));
  const layout = dynamic
    ? device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] })
    : 'auto';
  const pipeline = device.createComputePipeline({
    layout,
    compute: { module: device.createShaderModule({ code }), constants, entryPoint },
  });
  const resources = bind([
    { buffer: data, size: 64 },
    { buffer: words(device), size: 4 },
  ]);
  const group = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: resources.map((resource, binding) => ({ binding, resource })),
  });
  submit(device, (encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group, offsets ?? []);
    if (launch) launch(pass, data);
    else pass.dispatchWorkgroups(2);
    pass.end();
  });
  return data;
}

function copied(device, encode, usage) {
  const [from, to] = [words(device), words(device, 256, usage)];
  submit(device, (encoder) => encode(encoder, from, to));
  return to;
}

const VALID = {
  'an automatic layout': job,
  overrides: (device) => job(device, { constants: { STEP: 3, LANES: 8 } }),
  'dynamic offsets': (device) => job(device, { dynamic: true, offsets: [256, 512] }),
  'an indirect dispatch': (device) =>
    job(device, {
      launch: (pass) => pass.dispatchWorkgroupsIndirect(bufferOf(device, Uint32Array.of(9, 3, 1, 1)), 4),
    }),
  'an indirect dispatch over the limit': (device) =>
    job(device, {
      launch: (pass) => pass.dispatchWorkgroupsIndirect(bufferOf(device, Uint32Array.of(65_536, 1, 1)), 0),
    }),
  'a write between two submissions': (device) => {
    const data = job(device);
    device.queue.writeBuffer(data, 4, Uint32Array.of(1, 2, 3), 1, 2);
    return job(device, { data });
  },
  'a copy and a clear': (device) =>
    copied(device, (encoder, from, to) => {
      encoder.copyBufferToBuffer(from, 8, to, 40, 16);
      encoder.clearBuffer(to, 44, 4);
    }),
  'copies through a texture': (device) =>
    copied(device, (encoder, from, to) => {
      const texture = device.createTexture({ format: 'rg16uint', size: [4, 4], usage: 3 });
      encoder.copyBufferToTexture(
        { buffer: from, offset: 8, bytesPerRow: 256 },
        { texture, origin: [1, 1] },
        [3, 2],
      );
      encoder.copyTextureToBuffer({ texture }, { buffer: to, bytesPerRow: 256 }, [4, 4]);
    }),
  'a buffer mapped at its creation': (device) => {
    const buffer = device.createBuffer({ size: 16, usage: COPY_SRC, mappedAtCreation: true });
    const view = new Uint32Array(buffer.getMappedRange(8, 8)).fill(5);
    buffer.unmap();
    expect(view.length).toBe(0);
    return buffer;
  },
};

const INVALID = {
  '65,536 workgroups': (device) => job(device, { launch: (pass) => pass.dispatchWorkgroups(65_536) }),
  '512 invocations': (device) => job(device, { constants: { LANES: 512 } }),
  'too much workgroup memory': (device) =>
    job(device, {
      code: `var<workgroup> big: array<u32, 4097>; ${CODE.replace('+ bias', '+ bias + big[0]')}`,
    }),
  'a buffer over 256 MiB': (device) => device.createBuffer({ size: 2 ** 28 + 4, usage: STORAGE }),
  'an unknown override': (device) => job(device, { constants: { STPE: 1 } }),
  'an unknown entry point': (device) => job(device, { entryPoint: 'mian' }),
  'a type error': (device) => job(device, { code: CODE.replace('+ bias', '+ 0.5') }),
  'a barrier under a condition': (device) =>
    job(device, { code: CODE.replace('{ data', '{ if (id.x > 0) { workgroupBarrier(); } data') }),
  'a missing binding': (device) => job(device, { bind: ([data]) => [data] }),
  'a misaligned binding': (device) => job(device, { bind: ([data, bias]) => [{ ...data, offset: 4 }, bias] }),
  'a binding past the end': (device) =>
    job(device, { bind: ([data, bias]) => [{ ...data, offset: 1024 }, bias] }),
  'one buffer as storage and uniform': (device) =>
    job(device, { bind: ([data]) => [data, { ...data, offset: 256 }] }),
  'a buffer that is not for storage': (device) =>
    job(device, { data: words(device, 256, UNIFORM | COPY_DST) }),
  'too few dynamic offsets': (device) => job(device, { dynamic: true, offsets: [0] }),
  'a dynamic offset past the end': (device) => job(device, { dynamic: true, offsets: [1024, 0] }),
  'indirect counts that the dispatch writes': (device) =>
    job(device, { launch: (pass, data) => pass.dispatchWorkgroupsIndirect(data, 0) }),
  'a destroyed buffer': (device) =>
    job(device, { launch: (pass, data) => [pass.dispatchWorkgroups(1), data.destroy()] }),
  'a mappable storage buffer': (device) => device.createBuffer({ size: 4, usage: STORAGE | MAP_READ }),
  'a copy of 3 bytes': (device) =>
    copied(device, (encoder, from, to) => encoder.copyBufferToBuffer(from, 0, to, 0, 3)),
  'a copy within one buffer': (device) =>
    copied(device, (encoder, from) => encoder.copyBufferToBuffer(from, 0, from, 8, 4)),
  'a copy from a mapped buffer': (device) =>
    copied(device, (encoder, _, to) =>
      encoder.copyBufferToBuffer(
        device.createBuffer({ size: 4, usage: MAP_WRITE | COPY_SRC, mappedAtCreation: true }),
        0,
        to,
        0,
        4,
      ),
    ),
  'a pass that is not ended': (device) => submit(device, (encoder) => encoder.beginComputePass()),
};

async function outcomeOn(gpu, calls) {
  const device = await deviceOf(gpu);
  device.pushErrorScope('validation');
  const buffer = calls(device);
  const outcome = (await device.popErrorScope())
    ? 'invalid'
    : [...new Uint32Array(await readBack(device, buffer))];
  device.destroy();
  return outcome;
}

describe.skipIf(!hasWebgpu)('as on Dawn', () => {
  const onBoth = async (calls) => [
    await outcomeOn(createSanitizer().gpu, calls),
    await outcomeOn(await getGpu(), calls),
  ];
  test.each(Object.keys(VALID))('%s', async (name) => {
    const [got, wanted] = await onBoth(VALID[name]);
    expect(wanted).not.toBe('invalid');
    expect(got).toEqual(wanted);
  });
  test.each(Object.keys(INVALID))('%s is invalid', async (name) =>
    expect(await onBoth(INVALID[name])).toEqual(['invalid', 'invalid']),
  );
});

test('a device may ask for more than the default limits', async () => {
  const requiredLimits = { maxComputeInvocationsPerWorkgroup: 512, maxComputeWorkgroupSizeX: 512 };
  const device = await deviceOf(createSanitizer().gpu, { requiredLimits });
  const [data] = await dispatch(device, CODE, [new Uint32Array(512), Uint32Array.of(1)], {
    constants: { LANES: 512 },
  });
  expect(data).toEqual(new Uint32Array(512).fill(513));
});

test('with no subgroups, a shader that needs them is invalid', async () => {
  const device = await deviceOf(createSanitizer({ subgroupSize: 'none' }).gpu);
  await expect(dispatch(device, `enable subgroups; ${CODE}`, [])).rejects.toThrow(
    /subgroups needs a feature/,
  );
});

test.each([
  ['render pass', (device) => device.createCommandEncoder().beginRenderPass({ colorAttachments: [] })],
  [
    'multisampled',
    (device) => device.createTexture({ format: 'rgba8unorm', size: [1, 1], sampleCount: 4, usage: 16 }),
  ],
  [
    'this valid shader',
    (device) =>
      dispatch(device, '@compute @workgroup_size(1) fn main() { _ = array<u32, 300000>()[1]; }', []),
  ],
  [
    'this valid shader',
    (device) =>
      dispatch(
        device,
        '@group(0) @binding(0) var t: texture_multisampled_2d<f32>; @compute @workgroup_size(1) fn main() { _ = t; }',
        [],
      ),
  ],
])('what it cannot do is an error that says so: %s', async (words, call) => {
  const sanitizer = createSanitizer();
  await expect(deviceOf(sanitizer.gpu).then(call)).rejects.toThrow(new RegExp(`does not support.*${words}`));
  expect(sanitizer.unsupported).toHaveLength(1);
});
