import { fitWorkgroup, isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';

export interface Tuning {
  workgroupSize: number;
  maxWorkgroups: number;
  /** An invocation's share of a tile that is scanned. */
  items: number;
  /** The most pointers that a segment follows in one dispatch. */
  hops: number;
}

const HARDWARE: Tuning = { workgroupSize: 256, maxWorkgroups: 1056, items: 4, hops: 127 };
/** Barriers are slow here, and invocations take turns, so they gain little from each other's hops. */
const SOFTWARE: Tuning = { workgroupSize: 32, maxWorkgroups: 64, items: 8, hops: 7 };

export function tuningFor(device: GPUDevice): Tuning {
  const tuning = isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
  return {
    ...tuning,
    workgroupSize: fitWorkgroup(device, tuning.workgroupSize),
    maxWorkgroups: Math.min(tuning.maxWorkgroups, device.limits.maxComputeWorkgroupsPerDimension),
  };
}
