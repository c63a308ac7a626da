// Prints how far a job raises a fresh process's peak memory, in multiples of its buffer, and from how many MiB.
import { createSanitizer, globals } from '@trefoil/sanitizer';

/** The worst for shadow memory: every element is read by two invocations, and written. */
const CODE = `
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
  let sum = data[id.x] + data[id.x ^ 1];
  storageBarrier();
  data[id.x] = sum + 1;
}`;

const sanitizer = createSanitizer();
const device = await ((await sanitizer.gpu.requestAdapter()) as GPUAdapter).requestDevice();
const pipeline = device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code: CODE }) },
});

function run(count: number): Promise<undefined> {
  const buffer = device.createBuffer({ size: 4 * count, usage: globals.GPUBufferUsage.STORAGE });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(
    0,
    device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [{ binding: 0, resource: { buffer } }],
    }),
  );
  pass.dispatchWorkgroups(count / 256);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return device.queue.onSubmittedWorkDone();
}

// The constant part: code, the validator and a warm heap.
await run(2 ** 18);
const before = process.memoryUsage.rss();
const count = Number(process.argv[2]);
await run(count);
console.log(
  ((1024 * process.resourceUsage().maxRSS - before) / (4 * count)).toFixed(1),
  (before / 2 ** 20).toFixed(0),
);
