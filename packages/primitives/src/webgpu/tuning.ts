import { fitWorkgroup, isSoftwareDevice } from '@trefoil/runtime-webgpu/internal';

/** A workgroup's tile is `workgroupSize × items` elements. */
export interface Tile {
  workgroupSize: number;
  items: number;
}

export interface Tuning {
  /** A workgroup has an invocation for each digit, so its size also sets how many bits a pass sorts. */
  rankByBallots: Tile;
  rankByMasks: Tile;
  /** Whether a sort first tries to rank by atomics alone. */
  guessesRanks: boolean;
  /** Of a scan in one pass. */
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

/** The sort's shapes were swept on an H100. Every kernel fits the 16 KiB of workgroup memory that all devices have. */
const HARDWARE: Tuning = {
  rankByBallots: { workgroupSize: 256, items: 12 },
  rankByMasks: { workgroupSize: 128, items: 16 },
  guessesRanks: true,
  lookBack: { workgroupSize: 512, items: 8 },
  maxSpins: 64,
  stateWords: 32,
  maxCompared: 1024,
  digitCopies: 4,
  items: 8,
  maxSearches: 11,
};

/** SwiftShader's time to compile, and to start each workgroup, grows with the code and with workgroup memory. */
const SOFTWARE: Tuning = {
  rankByBallots: { workgroupSize: 32, items: 4 },
  rankByMasks: { workgroupSize: 32, items: 4 },
  guessesRanks: true,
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
  return {
    ...tuning,
    lookBack: fit(tuning.lookBack),
    rankByBallots: fit(tuning.rankByBallots),
    rankByMasks: fit(tuning.rankByMasks),
  };
}
