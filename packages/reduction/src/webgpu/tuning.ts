import { fitWorkgroup, isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';

export interface Tuning {
  workgroupSize: number;
  maxTreeWorkgroups: number;
  maxExactWorkgroups: number;
  /** Copies of an exact sum's limbs, if they fit in workgroup memory. */
  maxLimbCopies: number;
}

/**
 * Swept on an H100, whose 132 multiprocessors each hold six to eight of these workgroups at once. A grid that
 * is resident all at once has no slow last wave. The exact sum waits on atomics, and gains 4% from all eight.
 */
const HARDWARE: Tuning = {
  workgroupSize: 256,
  maxTreeWorkgroups: 6 * 132,
  maxExactWorkgroups: 8 * 132,
  maxLimbCopies: 32,
};

/** SwiftShader's time to compile, and to start each workgroup, grows with the workgroup memory it must zero. */
const SOFTWARE: Tuning = {
  workgroupSize: 32,
  maxTreeWorkgroups: 32,
  maxExactWorkgroups: 32,
  maxLimbCopies: 1,
};

/** The 16-byte loads that an invocation of shaders/walk.wgsl issues for each tile. */
export const LOADS_PER_TILE = 4;

/** What every WebGPU device allows. */
export const WORKGROUP_MEMORY_BYTES = 16384;

/** How much of a host array is on the device at once. */
export const STREAMED_CHUNK_BYTES: number = 64 * 2 ** 20;

export function tuningFor(device: GPUDevice): Tuning {
  const tuning = isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
  return { ...tuning, workgroupSize: fitWorkgroup(device, tuning.workgroupSize) };
}
