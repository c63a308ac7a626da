// Lets a plan reduce only as many elements as a word on the device says.
import {
  type BufferRange,
  constants,
  createDispatch,
  getPipeline,
  recordDispatch,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';

/** Writes `planned`, a reducer's parameters, to `limited`. */
export type CountLimit = (
  pass: GPUComputePassEncoder,
  count: BufferRange,
  planned: GPUBufferBinding,
  limited: GPUBuffer,
) => void;

export async function compileCountLimit(device: GPUDevice): Promise<CountLimit> {
  const layout = constants({ SLOT_QUADS: device.limits.minUniformBufferOffsetAlignment / 16 });
  const pipeline = await getPipeline(device, 'reduction: limit the count', layout + wgsl.limitCount);
  return (pass, count, planned, limited) =>
    recordDispatch(pass, createDispatch(device, pipeline, [count, planned, { buffer: limited }], [1]));
}
