// The borders for a threshold and a least size. A threshold of NaN leaves every edge heavy.
import { type Branches, settleFirstRound } from './branches.js';
import { measure } from './sides.js';
import type { Source } from './source.js';

export function heavyBorders({ host, edges, weights }: Source, threshold: number, start = 0): Uint32Array {
  const borders = host.words(edges.length - start);
  return borders.subarray(0, host.loops.listHeavy(start, edges.length, weights, threshold, borders));
}

/** A region that is still too small has been joined along all its edges so far, so it is a side. */
export function largeBorders(branches: Branches, threshold: number, minSize: number): Uint32Array {
  const { host, sizes, largest } = branches;
  const keepLarge = (edges: Uint32Array, own: Uint32Array): Uint32Array =>
    edges.subarray(0, host.loops.keepLarge(edges.length, edges, own, minSize));
  if (minSize <= largest) settleFirstRound(branches);
  const heavy = heavyBorders(branches, threshold, branches.settledFrom);
  const bounds = host.words(heavy.length);
  host.loops.inherit(heavy.length, heavy, sizes, bounds);
  const { edges, sides } = measure(branches, keepLarge(heavy, bounds));
  return keepLarge(edges, sides);
}
