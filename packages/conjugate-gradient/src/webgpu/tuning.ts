import { isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';

export interface Tuning {
  workgroupSize: number;
  /** Every workgroup adds up a part from each of the others, so more of them cost more than they hide. */
  maxWorkgroups: number;
  /** The fewest rounds of rows that make another workgroup worth starting. */
  blocksPerWorkgroup: number;
  /** Entries that an invocation loads at once. */
  inFlight: number;
  /** A row of CSR is shared out so that no invocation has more entries than this, until it has the whole workgroup. */
  entriesPerSharer: number;
  /** From this many rows on, one invocation for each fills the device even if they are long. */
  manyRows: number;
}

/** Swept on an H100. */
const HARDWARE: Tuning = {
  workgroupSize: 256,
  maxWorkgroups: 792,
  blocksPerWorkgroup: 1,
  inFlight: 4,
  entriesPerSharer: 8,
  manyRows: 2 ** 16,
};

/** SwiftShader's time goes into starting workgroups, barriers and compiling. */
const SOFTWARE: Tuning = {
  workgroupSize: 16,
  maxWorkgroups: 128,
  blocksPerWorkgroup: 32,
  inFlight: 1,
  entriesPerSharer: 32,
  manyRows: 0,
};

export const SLICE_HEIGHT = 32;

export function tuningFor(device: GPUDevice): Tuning {
  return isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
}
