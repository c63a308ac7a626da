import { fitWorkgroup, isSoftwareDevice, maxBindingBytes } from '@trefoil/runtime-webgpu/internal';

/** A workgroup's tile is `workgroupSize × items` elements. */
export interface Tile {
  workgroupSize: number;
  items: number;
}

export interface Tuning {
  /** A workgroup has an invocation for each digit, so its size also sets how many bits a pass sorts. */
  keys: Tile;
  pairs: Tile;
  rankByMasks: Tile;
  /** The most workgroups that count digits. They should all run at once. */
  countingGroups: number;
  /** Of a scan in one pass. An item may be four elements. */
  lookBack: Tile;
  /** Looks at an earlier tile's state before working out that tile's total again. */
  maxSpins: number;
  /** Between tiles' states. Looks at one cache line take turns, so each state gets its own. */
  stateWords: number;
  /** Up to this k, `topK` sorts by comparing each of its elements with every other. */
  maxCompared: number;
  /** Of each digit's counter, when a tile is counted. */
  digitCopies: number;
  /** The loads that an invocation has in flight, in a scan or a select. */
  items: number;
  /** Each has a table in workgroup memory. Quantiles that need more take a sort. */
  maxSearches: number;
}

/** A sort's tile on a device without the limits for a larger one. It fits the 16 KiB of workgroup memory that all have. */
const SMALL_TILE: Tile = { workgroupSize: 256, items: 12 };

/** A search counts each value of a byte. */
const SEARCH_BYTES = 4 * 256;

/** Swept on an H100. */
const HARDWARE: Tuning = {
  keys: { workgroupSize: 512, items: 8 },
  pairs: { workgroupSize: 512, items: 16 },
  countingGroups: 528,
  rankByMasks: { workgroupSize: 128, items: 16 },
  lookBack: { workgroupSize: 256, items: 8 },
  maxSpins: 64,
  stateWords: 32,
  maxCompared: 1024,
  digitCopies: 1,
  items: 8,
  maxSearches: 11,
};

/** SwiftShader's time to compile, and to start each workgroup, grows with the code and with workgroup memory. */
const SOFTWARE: Tuning = {
  keys: { workgroupSize: 32, items: 4 },
  pairs: { workgroupSize: 32, items: 4 },
  countingGroups: 4,
  rankByMasks: { workgroupSize: 32, items: 4 },
  lookBack: { workgroupSize: 32, items: 2 },
  maxSpins: 4,
  stateWords: 2,
  maxCompared: 100,
  digitCopies: 1,
  items: 2,
  maxSearches: 3,
};

export function tuningFor(device: GPUDevice): Tuning {
  const tuning = isSoftwareDevice(device) ? SOFTWARE : HARDWARE;
  const fit = (tile: Tile): Tile => ({ ...tile, workgroupSize: fitWorkgroup(device, tile.workgroupSize) });
  // Beside the tile, a scatter keeps about two words for each invocation.
  const orSmall = (tile: Tile): Tile =>
    fit(tile).workgroupSize === tile.workgroupSize &&
    4 * tile.workgroupSize * (tile.items + 2) <= device.limits.maxComputeWorkgroupStorageSize
      ? tile
      : fit(SMALL_TILE);
  return {
    ...tuning,
    maxSearches: Math.min(tuning.maxSearches, Math.floor(maxBindingBytes(device) / SEARCH_BYTES)),
    lookBack: fit(tuning.lookBack),
    keys: orSmall(tuning.keys),
    pairs: orSmall(tuning.pairs),
    rankByMasks: fit(tuning.rankByMasks),
  };
}
