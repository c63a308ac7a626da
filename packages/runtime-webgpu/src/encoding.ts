import { TrefoilError } from '@trefoil/core';
import { invalidArgument } from '@trefoil/core/internal';

/** A buffer, or a place in one. The offset is a multiple of the device's `minStorageBufferOffsetAlignment`. */
export type BufferSlice = GPUBuffer | { buffer: GPUBuffer; offset?: number };

export type EncoderOrPass = GPUCommandEncoder | GPUComputePassEncoder;

export interface BufferRange {
  buffer: GPUBuffer;
  offset: number;
  size: number;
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
