import { isSoftware } from '@trefoil/runtime-webgpu';

export interface Tuning {
  workgroupSize: number;
  maxWorkgroups: number;
  /** Copies of an exact sum's limbs, if they fit in workgroup memory. */
  maxLimbCopies: number;
}

export const HARDWARE: Tuning = {
  workgroupSize: 256,

  maxWorkgroups: 1056,
  maxLimbCopies: 32,
};

/** SwiftShader's time to compile, and to start each workgroup, grows with the workgroup memory it must zero. */
const SOFTWARE: Tuning = { workgroupSize: 32, maxWorkgroups: 32, maxLimbCopies: 1 };

/** The 16-byte loads that an invocation of shaders/walk.wgsl issues for each tile. */
export const LOADS_PER_TILE = 4;

/** What every WebGPU device allows. */
export const WORKGROUP_MEMORY_BYTES = 16384;

/** How much of a host array is on the device at once. */
export const STREAMED_CHUNK_BYTES: number = 64 * 2 ** 20;

export function tuningFor(device: GPUDevice): Tuning {
  return device.adapterInfo && isSoftware(device.adapterInfo) ? SOFTWARE : HARDWARE;
}
