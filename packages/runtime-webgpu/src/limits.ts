// A device's limits on size, refused by name. WebGPU itself would report them later, as validation errors.
import { TrefoilError } from '@trefoil/core';

function exceeded(what: string, bytes: number, name: string, limit: number): TrefoilError {
  return new TrefoilError(
    'limit-exceeded',
    `${what} needs ${bytes} bytes, but the device's ${name} is ${limit}`,
  );
}

/** The most bytes that one storage binding can take, rounded down so that chunks of it stay aligned. */
export function maxBindingBytes(device: GPUDevice): number {
  const {
    maxStorageBufferBindingSize,
    maxBufferSize,
    minStorageBufferOffsetAlignment: alignment,
  } = device.limits;
  return Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / alignment) * alignment;
}

/** The wanted size, or the largest power of two that the device allows: 128 in compatibility mode. */
export function fitWorkgroup({ limits }: GPUDevice, wanted: number): number {
  const most = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  return wanted <= most ? wanted : 2 ** Math.floor(Math.log2(most));
}

export function checkBufferSize(device: GPUDevice, what: string, bytes: number): void {
  const { maxBufferSize } = device.limits;
  if (bytes > maxBufferSize) throw exceeded(what, bytes, 'maxBufferSize', maxBufferSize);
}

/** For what must be bound whole. It names the lower of the two limits, which is the one to raise. */
export function checkBindingSize(device: GPUDevice, what: string, bytes: number): void {
  if (bytes <= maxBindingBytes(device)) return;
  const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
  const name = maxBufferSize < maxStorageBufferBindingSize ? 'maxBufferSize' : 'maxStorageBufferBindingSize';
  throw exceeded(what, bytes, name, maxBindingBytes(device));
}
