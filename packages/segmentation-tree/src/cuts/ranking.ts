// The borders for a number of regions: the edges of most weight times side.
import { type Branches, settleFirstRound } from './branches.js';
import { mostBorders } from './packing.js';
import { type Measured, measure } from './sides.js';

/** Only speed depends on it. Of a photo's largest branches, about half are their edges' sides. */
const CANDIDATES_PER_BORDER = 3;

interface Wish {
  count: number;
  minSize: number;
  /** What weights count from. */
  floor: number;
}

/** Negative weights count from the least finite one. */
function floorOf({ job, edges, weights }: Branches): number {
  if (job.kind === 'image') return 0;
  let floor = 0;
  for (let i = 0; i < edges.length; i++)
    if (weights[i] < floor && Number.isFinite(weights[i])) floor = weights[i];
  return floor;
}

/** The edges that would be best if each one's side were its branch, with the least last if they are enough. */
function candidatesOf(branches: Branches, { count, minSize, floor }: Wish): Uint32Array {
  const { host, edges, weights, sizes, settledFrom, largest } = branches;
  const pool = host.words(Math.min(2 * count, edges.length));
  let held = host.loops.keepBest(settledFrom, edges.length, weights, sizes, floor, minSize, count, 0, pool);
  if (settledFrom === 0 || minSize > largest) return pool.subarray(0, held);
  const heaviest = host.split('heaviestOf', settledFrom, (at, length) => [length, weights.subarray(at)]);
  const bound = (Math.max(...heaviest) - floor) * largest;
  if (held < count || (weights[pool[held - 1]] - floor) * sizes[pool[held - 1]] <= bound) {
    settleFirstRound(branches);
    held = host.loops.keepBest(0, settledFrom, weights, sizes, floor, minSize, count, held, pool);
  }
  return pool.subarray(0, held);
}

function bestOf(
  { host }: Branches,
  { edges, weights, sides }: Measured,
  { count, minSize, floor }: Wish,
): Uint32Array {
  const pool = host.words(Math.min(2 * count, edges.length));
  const held = host.loops.keepBest(0, edges.length, weights, sides, floor, minSize, count, 0, pool);
  host.loops.inherit(held, pool, edges, pool);
  return pool.subarray(0, held);
}

/** Whichever of these are removed, no region is too small. They may be too few. */
function bestLarge(branches: Branches, wish: Wish): Uint32Array {
  for (let count = CANDIDATES_PER_BORDER * wish.count + 1; ; count *= CANDIDATES_PER_BORDER) {
    const candidates = candidatesOf(branches, { ...wish, count: Math.min(count, branches.vertexCount) });
    const least = candidates[count - 1];
    const measured = measure(branches, candidates.sort());
    if (candidates.length < count) return bestOf(branches, measured, wish);
    // With its branch for a side, the least candidate outranks every edge that is none. So the borders must outrank it.
    measured.sides[candidates.indexOf(least)] = branches.sizes[least];
    const borders = bestOf(branches, measured, wish);
    if (!borders.includes(least)) return borders;
  }
}

/** At least one is wanted. If the forest has no room for `count`, it gives the most that fit. */
export function bestBorders(branches: Branches, count: number, minSize: number): Uint32Array {
  const { host } = branches;
  const wish = { count, minSize, floor: floorOf(branches) };
  let borders = bestLarge(branches, wish);
  if (borders.length === count) return borders;
  // They are too few, so their regions are divided by size alone; and failing that, the whole forest.
  borders = mostBorders(host, branches, minSize, borders);
  if (borders.length < count) borders = mostBorders(host, branches, minSize, host.words(0));
  if (borders.length <= count) return borders;
  settleFirstRound(branches);
  return bestOf(branches, measure(branches, borders), { ...wish, minSize: 0 });
}
