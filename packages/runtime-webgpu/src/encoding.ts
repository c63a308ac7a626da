import { TrefoilError } from '@trefoil/core';
import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import { BufferUsage } from './usage.js';

/** A buffer, or a place in one. The offset is a multiple of the device's `minStorageBufferOffsetAlignment`. */
export type BufferSlice = GPUBuffer | { buffer: GPUBuffer; offset?: number };

export type EncoderOrPass = GPUCommandEncoder | GPUComputePassEncoder;

export interface BufferRange {
  buffer: GPUBuffer;
  offset: number;
  size: number;
}

/** Checks a caller's buffer now, by name: WebGPU would report it later, on the side. */
export function storageRange(device: GPUDevice, name: string, slice: BufferSlice, size: number): BufferRange {
  const { buffer, offset = 0 } =
    typeof slice === 'object' && slice && 'buffer' in slice ? slice : { buffer: slice };
  if (typeof buffer?.mapAsync !== 'function')
    throw invalidArgument(name, slice, 'a GPUBuffer or { buffer, offset }');
  if (!(buffer.usage & BufferUsage.STORAGE)) {
    throw invalidArgument(`${name}'s usage`, buffer.usage, 'a usage that includes STORAGE');
  }
  const alignment = device.limits.minStorageBufferOffsetAlignment;
  if (checkInteger(`${name}.offset`, offset, 0, buffer.size) % alignment !== 0) {
    throw invalidArgument(
      `${name}.offset`,
      offset,
      `a multiple of ${alignment} (minStorageBufferOffsetAlignment)`,
    );
  }
  if (offset + size > buffer.size) {
    throw new TrefoilError(
      'invalid-argument',
      `${name} holds ${buffer.size - offset} bytes, but must hold ${size}`,
    );
  }
  return { buffer, offset, size };
}

/** Records into the caller's pass, or into a pass of its own on the caller's encoder. */
export function inComputePass(
  target: EncoderOrPass,
  label: string,
  record: (pass: GPUComputePassEncoder) => void,
): void {
  if (typeof (target as GPUComputePassEncoder)?.dispatchWorkgroups === 'function') {
    record(target as GPUComputePassEncoder);
  } else if (typeof (target as GPUCommandEncoder)?.beginComputePass === 'function') {
    const pass = (target as GPUCommandEncoder).beginComputePass({ label });
    record(pass);
    pass.end();
  } else {
    throw invalidArgument('the encoder', target, 'a GPUCommandEncoder or a GPUComputePassEncoder');
  }
}

export interface Dispatch {
  pipeline: GPUComputePipeline;
  bindGroup: GPUBindGroup;
  workgroups: readonly [x: number, y?: number];
}

/** `bindings[i]` goes to `@group(0) @binding(i)`. One that the shader does not have is undefined. */
export function createDispatch(
  device: GPUDevice,
  pipeline: GPUComputePipeline,
  bindings: readonly (GPUBindGroupEntry['resource'] | undefined)[],
  workgroups: Dispatch['workgroups'],
): Dispatch {
  const entries = bindings.flatMap((resource, binding) => (resource ? [{ binding, resource }] : []));
  const bindGroup = device.createBindGroup({
    label: pipeline.label,
    layout: pipeline.getBindGroupLayout(0),
    entries,
  });
  return { pipeline, bindGroup, workgroups };
}

export function recordDispatch(
  pass: GPUComputePassEncoder,
  { pipeline, bindGroup, workgroups }: Dispatch,
): void {
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, bindGroup);
  pass.dispatchWorkgroups(workgroups[0], workgroups[1] ?? 1);
}

/** At least `count` workgroups within the limit per dimension. The shader skips those numbered `count` and up. */
export function workgroupGrid(device: GPUDevice, count: number): [number, number] {
  const limit = device.limits.maxComputeWorkgroupsPerDimension;
  const rows = Math.max(1, Math.ceil(count / limit));
  if (rows > limit) {
    throw new TrefoilError(
      'limit-exceeded',
      `${count} workgroups exceed the square of maxComputeWorkgroupsPerDimension (${limit})`,
    );
  }
  return [Math.ceil(count / rows), rows];
}
