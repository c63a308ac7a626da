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

/** Of an axis, and of segments. */
export interface PartsTuning {
  workgroupSize: number;
  /** The loads that an invocation has in flight. */
  items: number;
  /** The same where each takes 16 bytes. */
  quadItems: number;
  /** An invocation should get so many elements of an axis. */
  perMember: number;
  /** So many neighbours should read one row. */
  contiguous: number;
  /** So many neighbours should read neighbouring columns. */
  run: number;
  /** With fewer workgroups than this, an axis is split into parts. */
  workgroups: number;
  maxWorkgroups: number;
  /** Of segments: the 16-byte loads in a block, an invocation's blocks in a tile, and the most workgroups. */
  blockQuads: number;
  rounds: number;
  ranges: number;
}

const PARTS: Record<'hardware' | 'software', PartsTuning> = {
  hardware: {
    workgroupSize: 256,
    items: 4,
    quadItems: 2,
    perMember: 16,
    contiguous: 8,
    run: 64,
    workgroups: 1056,
    maxWorkgroups: 65535,
    blockQuads: 4,
    rounds: 2,
    ranges: 528,
  },
  software: {
    workgroupSize: 32,
    items: 1,
    quadItems: 1,
    perMember: 4,
    contiguous: 2,
    run: 4,
    workgroups: 8,
    maxWorkgroups: 32,
    blockQuads: 1,
    rounds: 2,
    ranges: 32,
  },
};

/** Slow arithmetic gains nothing from unrolling, and its large values must fit workgroup memory. */
export function partsTuningFor(device: GPUDevice, valueBytes: number, isSlow: boolean): PartsTuning {
  const tuning = PARTS[isSoftwareDevice(device) ? 'software' : 'hardware'];
  const workgroupSize = fitWorkgroup(device, Math.min(tuning.workgroupSize, isSlow ? 128 : 1024));
  // A pyramid has 4/3 as many nodes as a tile has blocks.
  const room = (3 * device.limits.maxComputeWorkgroupStorageSize) / (4 * valueBytes * workgroupSize);
  const rounds = Math.min(tuning.rounds, 2 ** Math.floor(Math.log2(room)));
  return {
    ...tuning,
    workgroupSize,
    rounds,
    ...(isSlow && { items: 1, quadItems: 1, blockQuads: 1, rounds: 1 }),
  };
}

export function tuningFor(device: GPUDevice): Tuning {
  const tuning = isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
  return { ...tuning, workgroupSize: fitWorkgroup(device, tuning.workgroupSize) };
}
