// Values that kernels get wrong, for arrays of any shape.
import { type NumericArray, STORED_ARRAYS } from '@trefoil/core';
import {
  FLOAT_FORMATS,
  type FloatType,
  isFloat,
  storageOf,
  type TensorType,
} from '../arithmetic/float-formats.js';
import type { Random } from '../inputs/generators.js';
import { awkwardIndices } from '../inputs/probes.js';
import { type Fill, structures } from '../inputs/structures.js';

export interface Wanted {
  type: TensorType;
  length: number;
  /** The length of the last axis. */
  width: number;
  range: readonly number[] | undefined;
  /** The largest magnitude that cannot overflow, if that is known. */
  reach: number | undefined;
}

type Kind = (random: Random, wanted: Wanted, least: number, most: number) => Fill;

/** `make` is called at the start of each row, and gives that row's fill. */
function byRow(width: number, make: () => Fill): Fill {
  let fill: Fill;
  return (i) => {
    if (i % width === 0) fill = make();
    return fill(i % width);
  };
}

/** In each row, a few places that kernels lose. */
function spiked(random: Random, { width }: Wanted, spike: () => number, rest: () => number): Fill {
  const places = awkwardIndices(width, random);
  return byRow(width, () => {
    const chosen = [random.below(2), random.below(places.length), random.below(places.length)].map(
      (own) => places[own],
    );
    return (column) => (chosen.includes(column) ? spike() : rest());
  });
}

function regular(random: Random, { length }: Wanted, range: number): Fill {
  const all = structures([2 ** (2 + random.below(7))], random);
  return all[random.below(all.length)].fill(length, range, random);
}

const positive = (random: Random): number => 0.25 + random.uniform();

/** Sums of the first are exact in any order. */
const FLOAT_KINDS: Readonly<Record<string, Kind>> = {
  'whole numbers': (random) => () => [-3, -2, -1, 1, 1, 2, 3, 4][random.word() & 7],
  'normal values': (random) => () => random.normal(),
  'positive values': (random) => () => positive(random),
  'negative values': (random) => () => -200 * positive(random),
  'a few values in zeros': (random, wanted) =>
    spiked(
      random,
      wanted,
      () => 24 + random.uniform(),
      () => 0,
    ),
  'a few equal peaks': (random, wanted) =>
    spiked(
      random,
      wanted,
      () => 24,
      () => random.normal(),
    ),
  'tiny values': (random) => {
    const scale = 2 ** -(8 + 6 * random.below(3));
    return () => scale * random.normal();
  },
  'large values': (random) => () => 100 * random.normal(),
  'a mean far above the spread': (random, { type, width }) =>
    byRow(width, () => {
      const mean = (random.sign() * positive(random) * FLOAT_FORMATS[type as FloatType].roundoff ** -0.5) / 2;
      return () => mean + random.normal();
    }),
  'values far below zero': (random, { width }) =>
    byRow(width, () => {
      const mean = -(2 ** (10 + random.below(11)));
      return () => mean + 4 * random.normal();
    }),
  'zeros of both signs': (random) => () => [0, -0, -0, -1][random.below(4)],
  'huge negative values': (random) => () => -1e10 * (1 + random.uniform()),
  'values of many magnitudes': (random) => () => random.sign() * 2 ** (16 * random.uniform() - 8),
  'rows of many magnitudes': (random, { width }) =>
    byRow(width, () => {
      const scale = 2 ** (random.below(17) - 10);
      return () => scale * random.normal();
    }),
  'values that differ in their last bits':
    (random, { type }) =>
    () =>
      1 + 2 * FLOAT_FORMATS[type as FloatType].roundoff * random.below(8),
  'constant rows': (random, { width }) =>
    byRow(width, () => {
      const value = random.below(4) && random.normal();
      return () => value;
    }),
  'sorted rows': (random, { width }) =>
    byRow(width, () => {
      const rise = random.sign() * 2 ** random.below(8);
      return (column) => (rise * (column + 0.5)) / width;
    }),
  'regular data': (random, wanted) => regular(random, wanted, 16),
  'values near their limits': (random, { reach, range }, least, most) => {
    if (range) return () => (random.sign() < 0 ? least : most);
    const signs = random.below(2);
    return () => (signs ? random.sign() : -1) * (reach ?? 64) * (1 - random.uniform() / 2);
  },
};

const INTEGER_KINDS: Readonly<Record<string, Kind>> = {
  'random integers': (random, { range }, least, most) => {
    // A declared range is often one of indices.
    const places = range ? awkwardIndices(most - least + 1, random) : [];
    return () =>
      least +
      (range && random.word() & 1 ? places[random.below(places.length)] : random.word() % (most - least + 1));
  },
  'small integers': (random) => () => random.below(5),
  'one value': (random, _, least, most) => {
    const value = [least, most, least + random.below(most - least + 1)][random.below(3)];
    return () => value;
  },
  'the ends of the range': (random, _, least, most) => {
    const middle = Math.ceil((least + most) / 2);
    const ends = [least, least + 1, middle - 1, middle, most - 1, most, most];
    return () => ends[random.below(ends.length)];
  },
  'a few values in zeros': (random, wanted, _, most) =>
    spiked(
      random,
      wanted,
      () => random.below(most + 1),
      () => 0,
    ),
  'integers that differ in a few bits': (random, _, least, most) => {
    const [base, shift] = [random.word(), random.below(Math.log2(most - least + 1))];
    return () => least + (((base ^ (random.below(8) << shift)) >>> 0) % (most - least + 1));
  },
  'regular data': (random, wanted, least, most) => {
    const fill = regular(random, wanted, Math.min(most - least + 1, 2 ** (4 + 14 * random.below(3))));
    return (i) => least + fill(i);
  },
};

const LIMITS: Partial<Record<TensorType, number[]>> = {
  u8: [0, 255],
  u16: [0, 65_535],
  u32: [0, 2 ** 32 - 1],
  i32: [-(2 ** 31), 2 ** 31 - 1],
};

/** The first is the one that shows a lost element best, and the first three are the plain ones. */
export function kindsOf(type: TensorType): string[] {
  return Object.keys(isFloat(type) ? FLOAT_KINDS : INTEGER_KINDS);
}

/** The least and the most of the type's values that are in the range. */
export function boundsOf({ type, range }: Pick<Wanted, 'type' | 'range'>): number[] {
  const [least, most] = isFloat(type)
    ? [-FLOAT_FORMATS[type].most, FLOAT_FORMATS[type].most]
    : (LIMITS[type] as number[]);
  if (!range) return [least, most];
  const inward = (value: number, sign: number): number => {
    if (!isFloat(type)) return sign * Math.ceil(sign * value);
    const { round, roundoff } = FLOAT_FORMATS[type];
    return sign * round(value) >= sign * value
      ? round(value)
      : round(value + sign * roundoff * Math.abs(value));
  };
  return [Math.max(least, inward(range[0], 1)), Math.min(most, inward(range[1], -1))];
}

export function createArray(kind: string, wanted: Wanted, random: Random): NumericArray {
  const { type, length, reach = Number.POSITIVE_INFINITY } = wanted;
  const [least, most] = boundsOf(wanted);
  const array = new STORED_ARRAYS[storageOf(type).type](length);
  if (length === 0) return array;
  const fill = (isFloat(type) ? FLOAT_KINDS : INTEGER_KINDS)[kind](random, wanted, least, most);
  const values = isFloat(type) ? new Float64Array(length) : array;
  let largest = 0;
  for (let i = 0; i < length; i++) {
    let value = fill(i);
    if (value < least || value > most) value = -value;
    if (wanted.range && !(value >= least && value <= most)) value = least + (most - least) * random.uniform();
    values[i] = value;
    largest = Math.max(largest, Math.abs(value));
  }
  if (!isFloat(type)) return array;
  // A power of two keeps what is exact so.
  const { round, roundoff, leastNormal } = FLOAT_FORMATS[type];
  const scale =
    2 **
    Math.min(
      0,
      Math.floor(Math.log2(Math.min(reach / (1 + 2 * roundoff), FLOAT_FORMATS[type].most) / largest)),
    );
  for (let i = 0; i < length; i++)
    array[i] =
      values[i] !== 0 && Math.abs(scale * values[i]) < leastNormal
        ? Math.max(least, Math.min(0, most))
        : round(scale * values[i]);
  return array;
}

/** A parameter. A range of several orders of magnitude is covered evenly. */
export function createScalar(wanted: Pick<Wanted, 'type' | 'range'>, random: Random): number {
  const { type, range } = wanted;
  const [least, most] = boundsOf(wanted);
  if (!isFloat(type)) return range ? least + random.below(most - least + 1) : 1 + random.below(8);
  const share = random.uniform();
  const within = least > 0 ? least * (most / least) ** share : least + (most - least) * share;
  return FLOAT_FORMATS[type].round(range ? within : random.normal());
}
