import { createSanitizer, globals } from '@trefoil/sanitizer';

const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ, INDIRECT } = globals.GPUBufferUsage;

export async function deviceOf(gpu, descriptor) {
  const adapter = await gpu.requestAdapter();
  const requiredFeatures = ['subgroups', 'shader-f16'].filter((name) => adapter.features.has(name));
  return adapter.requestDevice({ requiredFeatures, ...descriptor });
}

export function bufferOf(device, data, usage = STORAGE | UNIFORM | INDIRECT | COPY_SRC | COPY_DST) {
  const buffer = device.createBuffer({ size: data.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

export function submit(device, encode) {
  const encoder = device.createCommandEncoder();
  encode(encoder);
  device.queue.submit([encoder.finish()]);
}

export async function readBack(device, buffer) {
  const staging = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
  submit(device, (encoder) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size));
  await staging.mapAsync(1);
  const bytes = staging.getMappedRange().slice(0);
  staging.destroy();
  return bytes;
}

/** One dispatch, with `bound` in order in group 0. Gives each typed array as it is afterwards. */
export async function dispatch(device, code, bound, { groups = [1], constants } = {}) {
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({
    label: 'test',
    layout: 'auto',
    compute: { module, constants },
  });
  const resources = bound.map((own) => (ArrayBuffer.isView(own) ? { buffer: bufferOf(device, own) } : own));
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  submit(device, (encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    if (entries.length > 0)
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(...groups);
    pass.end();
  });
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await device.queue.onSubmittedWorkDone();
  const results = [];
  for (const [i, own] of bound.entries())
    if (ArrayBuffer.isView(own))
      results.push(new own.constructor(await readBack(device, resources[i].buffer)));
  return results;
}

export async function sanitize(code, bound = [], { groups, constants, ...options } = {}) {
  const sanitizer = createSanitizer(options);
  const results = await dispatch(await deviceOf(sanitizer.gpu), code, bound, { groups, constants });
  return { results, findings: sanitizer.findings, allowed: sanitizer.allowed };
}
