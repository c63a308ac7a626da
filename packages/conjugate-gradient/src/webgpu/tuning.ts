import { fitWorkgroup, isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';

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
  /** A longer row is spread over workgroups in pieces of this length, a multiple of `inFlight × workgroupSize`. */
  pieceLength: number;
  /** From this many entries of CSR on, gathering one vector less repays a dispatch that stores p. */
  manyEntries: number;
  /** From this many rows on, one invocation for each fills the device even if they are long. */
  manyRows: number;
}

/** Swept on an H100, but for `pieceLength` (one round of loads) and `manyEntries` (an estimate). */
const HARDWARE: Tuning = {
  workgroupSize: 256,
  maxWorkgroups: 792,
  blocksPerWorkgroup: 1,
  inFlight: 4,
  entriesPerSharer: 8,
  pieceLength: 1024,
  manyEntries: 2 ** 20,
  manyRows: 2 ** 16,
};

/** SwiftShader's time goes into starting workgroups, barriers and compiling. */
const SOFTWARE: Tuning = {
  workgroupSize: 16,
  maxWorkgroups: 128,
  blocksPerWorkgroup: 32,
  inFlight: 1,
  entriesPerSharer: 32,
  pieceLength: 512,
  manyEntries: 2 ** 20,
  manyRows: 0,
};

export const SLICE_HEIGHT = 32;

export function tuningFor(device: GPUDevice): Tuning {
  const usual = isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
  return { ...usual, workgroupSize: fitWorkgroup(device, usual.workgroupSize) };
}
