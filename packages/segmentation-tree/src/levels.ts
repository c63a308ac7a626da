// Between the segments of one round and those of another.
import type { Host } from './host.js';
import { MAX_VERTICES } from './job.js';
import { inherit as inheritInto } from './loops/forest.js';
import type { Forest } from './types.js';

export const PARENT_MASK: number = MAX_VERTICES - 1;

/** One of the bits above PARENT_MASK. */
export const CHOOSER_MARK: number = MAX_VERTICES;

export interface Level {
  /** For each segment before the round, its segment after it. All but the roots also have some bit above PARENT_MASK. */
  parents: Uint32Array;
  count: number;
}

/** What a backend finds. */
export interface Rounds {
  /** The first round's comes first. */
  levels: Level[];
  /**
   * The edge that each segment but the roots chose: round by round, in the segments' order. The result is in the host's
   * arrays, as `levels` must be.
   */
  chosen(host: Host, levels: Level[]): Forest['edges'];
}

/** Gives each segment before the round the value of its parent. */
export function inherit(values: Uint32Array, { parents }: Level): Uint32Array<ArrayBuffer> {
  const finer = new Uint32Array(parents.length);
  inheritInto(parents.length, parents, values, finer);
  return finer;
}
