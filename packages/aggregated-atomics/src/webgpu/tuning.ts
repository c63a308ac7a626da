import { fitWorkgroup, isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';

/** A workgroup's tile is `workgroupSize × items` elements. */
export interface Shape {
  workgroupSize: number;
  items: number;
}

export interface Tuning {
  /** At most 32 items, which are the bits of a word. */
  unorderedFilter: Shape;
  stableFilter: Shape;
  tally: Shape;
  sums: Shape;
  tableWords: number;
  /** With fewer copies of a bucket than this, invocations merge runs of one key before they touch the table. */
  mergesRunsBelowCopies: number;
}

/**
 * Swept on an H100. The filters are slower with more items, and much slower if they stage their output in workgroup
 * memory. Every kernel fits the 16 KiB of it that all devices have.
 */
const HARDWARE: Tuning = {
  unorderedFilter: { workgroupSize: 256, items: 8 },
  stableFilter: { workgroupSize: 512, items: 8 },
  tally: { workgroupSize: 256, items: 16 },
  sums: { workgroupSize: 256, items: 8 },
  tableWords: 4096,
  mergesRunsBelowCopies: 8,
};

/** With fewer invocations, the stable filter keeps its tiles long: each costs a look back. */
const SMALL_STABLE_FILTER: Shape = { workgroupSize: 256, items: 12 };

/** SwiftShader's time to compile, and to start each workgroup, grows with the code and with workgroup memory. */
const SOFTWARE: Tuning = {
  unorderedFilter: { workgroupSize: 32, items: 8 },
  stableFilter: { workgroupSize: 32, items: 8 },
  tally: { workgroupSize: 32, items: 2 },
  sums: { workgroupSize: 32, items: 1 },
  tableWords: 256,
  mergesRunsBelowCopies: 8,
};

/** How much of a host array is on the device at once. A chunk cannot be aborted, and software takes seconds over a large one. */
export function streamedChunkBytes(device: GPUDevice): number {
  return (isSoftwareDevice(device) ? 4 : 64) * 2 ** 20;
}

export function tuningFor(device: GPUDevice): Tuning {
  const tuning = isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
  const fit = (shape: Shape, otherwise: Shape = shape): Shape =>
    fitWorkgroup(device, shape.workgroupSize) === shape.workgroupSize
      ? shape
      : { ...otherwise, workgroupSize: fitWorkgroup(device, otherwise.workgroupSize) };
  return {
    ...tuning,
    unorderedFilter: fit(tuning.unorderedFilter),
    stableFilter: fit(tuning.stableFilter, SMALL_STABLE_FILTER),
    tally: fit(tuning.tally),
    sums: fit(tuning.sums),
  };
}
