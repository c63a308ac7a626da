// Regular data, and data that only looks regular. Ports take shortcuts on the one, and must not on the other.
import type { Random } from './generators.js';

/** Gives element `index`, a whole number below the range. Elements are asked for in order. */
export type Fill = (index: number) => number;

interface Scale {
  count: number;
  /** A power of two. What changes only at its multiples also does so only between smaller tiles. */
  period: number;
  range: number;
}

const BASES = {
  constant:
    ({ range }) =>
    () =>
      Math.floor(range / 2),
  ascending:
    ({ count, range }) =>
    (i) =>
      Math.floor((i * range) / count),
  descending:
    ({ count, range }) =>
    (i) =>
      Math.floor(((count - 1 - i) * range) / count),
  'sorted tiles':
    ({ period, range }) =>
    (i) =>
      Math.floor(((i % period) * range) / period),
  'constant tiles': ({ period, range }, random) => {
    const first = random.below(range);
    return (i) => (first + 7 * Math.floor(i / period)) % range;
  },
  cyclic:
    ({ range }) =>
    (i) =>
      i % range,
  alternating:
    ({ range }) =>
    (i) =>
      (i % 2) * (range - 1),
  /** Runs of neighbours that collide in a table whose size is a power of two. */
  'colliding runs': ({ range }, random) => {
    const apart = 2 ** Math.max(0, Math.floor(Math.log2(range)) - 1 - random.below(3));
    const run = Math.min(apart, 2 ** (5 + random.below(3)));
    return (i) => ((i % run) + apart * (Math.floor(i / run) % Math.floor(range / apart))) % range;
  },
  'multiples of a power of two': ({ range }, random) => {
    const step = 2 ** Math.max(0, Math.floor(Math.log2(range)) - 4 - random.below(2));
    return () => step * random.below(Math.ceil(range / step));
  },
} satisfies Record<string, (scale: Scale, random: Random) => Fill>;

const FLAWS = {
  '': (fill) => fill,
  ', but for a few': (fill, { count, range }, random) => {
    const flawed = new Set([count - 1, random.below(count), random.below(count)].slice(random.below(2)));
    return (i) => (flawed.has(i) ? (fill(i) + 1 + random.below(range - 1)) % range : fill(i));
  },
  /** Sums and ends stay as they were. */
  ', but for one up and one down': (fill, { count, range }, random) => {
    const at = 4 * random.below(count / 4) + 1;
    return (i) => (fill(i) + range + Number(i === at) - Number(i === at + 1)) % range;
  },
  ', then random': (fill, { count, period, range }, random) => {
    const from = Math.floor((count - 1) / period) * period;
    return (i) => (i < from ? fill(i) : random.below(range));
  },
} satisfies Record<string, (fill: Fill, scale: Scale, random: Random) => Fill>;

export interface Structure {
  name: string;
  /** How many elements suit it. */
  count: number;
  fill(count: number, range: number, random: Random): Fill;
}

/** Every kind with every flaw, at each period, and a few periods long. */
export function structures(periods: readonly number[], random: Random): Structure[] {
  return periods.flatMap((period) =>
    Object.values(BASES).flatMap((baseOf) =>
      Object.entries(FLAWS).map(([flaw, flawed]) => ({
        name: flaw ? 'nearly regular data' : 'regular data',
        count: period * (2 + random.below(2)) + random.below(2) * random.below(period),
        fill(count: number, range: number, own: Random): Fill {
          const scale = { count, period, range };
          return flawed(baseOf(scale, own), scale, own);
        },
      })),
    ),
  );
}
