import {
  ANY_ARRAYS,
  type AnyType,
  type BigIntArray,
  type ElementArray,
  type ElementType,
  isBigIntArray,
  isFloatType,
} from '@trefoil/core';
import { createRandom, type Random } from '@trefoil/oracle';

/** Gives element `index`. What an element type cannot hold is converted as a typed array converts it. */
type Fill = (index: number) => number;
type Pattern = (random: Random, count: number, type: AnyType) => Fill;

const FLOAT_RANGES = {
  f32: { precision: 24, least: -149, most: 127 },
  f64: { precision: 53, least: -1074, most: 1023 },
};

function rangeOf(type: AnyType): (typeof FLOAT_RANGES)['f32'] {
  return type === 'f64' ? FLOAT_RANGES.f64 : FLOAT_RANGES.f32;
}

/** Signed, with every significand bit random and an exponent from `least` up to, but not including, `most`. */
function between(random: Random, least: number, most: number): number {
  return random.sign() * (1 + random.uniform()) * 2 ** (least + random.below(most - least));
}

/** Where kernels go wrong: either end, or anywhere. */
function awkwardIndex(random: Random, count: number): number {
  return [0, count - 1, count - 1 - random.below(Math.min(count, 8)), random.below(count)][random.below(4)];
}

const ANY_TYPE = {
  /** Exact in any order, so one lost or doubled element shows at any size. */
  'small integers': (random, count) => {
    const most = Math.max(1, Math.min(255, Math.floor(2 ** 24 / (count + 1))));
    return () => random.sign() * (1 + random.below(most));
  },
  ties: (random) => () => random.below(3) - 1,
  constant: (random) => {
    const value = 1000 * random.normal();
    return () => value;
  },
  ramp: (random, count) => {
    const step = random.sign();
    return (index) => step * (index - Math.floor(count / 2));
  },
  /** Shows a format with fewer significand bits. */
  'one full-precision value': (random, count, type) => {
    const place = awkwardIndex(random, count);
    const value = isFloatType(type) ? between(random, -20, 20) : random.word();
    return (index) => (index === place ? value : 0);
  },
  'large mean': (random, _, type) => {
    const mean = 2 ** (isFloatType(type) ? rangeOf(type).precision - 4 : 30);
    return () => mean + random.below(8);
  },
} satisfies Record<string, Pattern>;

const INTEGER = {
  'any words': (random) => () => random.word(),
  'extreme words': (random) => {
    const words = [0, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];
    const [first, second] = [words[random.below(4)], words[random.below(4)]];
    return () => (random.sign() > 0 ? first : second);
  },
} satisfies Record<string, Pattern>;

/** Finite, and too small for any order of additions to overflow. */
const TAME_FLOAT = {
  uniform: (random) => () => random.uniform(),
  normal: (random) => () => random.normal(),
  'many magnitudes': (random) => () => between(random, -80, 80),
  /** A huge term, its opposite and a small one, in turn. A huge one at the very end would hide all the others. */
  cancelling: (random, count) => {
    let last = 0;
    return (index) => {
      if (index % 3 === 1) return -last;
      last = index % 3 === 0 && index + 1 < count ? between(random, 20, 60) : random.normal();
      return last;
    };
  },
} satisfies Record<string, Pattern>;

const WILD_FLOAT = {
  'every magnitude': (random, _, type) => () => between(random, rangeOf(type).least, rangeOf(type).most),
  'one magnitude': (random, _, type) => {
    const { least, most } = rangeOf(type);
    const exponent = least + random.below(most - least - 3);
    return () => between(random, exponent, exponent + 3);
  },
  subnormal: (random, _, type) => () =>
    between(random, rangeOf(type).least, rangeOf(type).least + rangeOf(type).precision),
  huge: (random, _, type) => () => between(random, rangeOf(type).most - 2, rangeOf(type).most),
  'signed zeros': (random) => () => random.sign() * 0,
  'a few special values': (random, count) => {
    const specials = [Number.NaN, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    const planted = new Map<number, number>();
    for (let i = random.below(3); i >= 0; i--)
      planted.set(awkwardIndex(random, count), specials[random.below(4)]);
    return (index) => planted.get(index) ?? random.normal();
  },
  'mostly NaN': (random, count) => {
    const firstNumber = random.below(count);
    return (index) =>
      index === firstNumber || (index > firstNumber && random.below(4) === 0) ? random.normal() : Number.NaN;
  },
} satisfies Record<string, Pattern>;

const PATTERNS = { ...ANY_TYPE, ...INTEGER, ...TAME_FLOAT, ...WILD_FLOAT };
export type PatternName = keyof typeof PATTERNS;

/** `wild` adds subnormals, magnitudes that overflow, NaN and the infinities. */
export function patternsFor(type: AnyType, wild: boolean): PatternName[] {
  const own = isFloatType(type) ? { ...TAME_FLOAT, ...(wild ? WILD_FLOAT : {}) } : INTEGER;
  return Object.keys({ ...ANY_TYPE, ...own }) as PatternName[];
}

export type ArrayOf<Type extends AnyType> = Type extends ElementType ? ElementArray : BigIntArray;

export function fillArray<Type extends AnyType>(type: Type, count: number, fill: Fill): ArrayOf<Type> {
  const values: ElementArray | BigIntArray = new ANY_ARRAYS[type](count);
  if (isBigIntArray(values)) for (let i = 0; i < count; i++) values[i] = BigInt(Math.trunc(fill(i)));
  else for (let i = 0; i < count; i++) values[i] = fill(i);
  return values as ArrayOf<Type>;
}

export function generateValues<Type extends AnyType>(
  type: Type,
  pattern: PatternName,
  count: number,
  seed: number,
): ArrayOf<Type> {
  const fill = PATTERNS[pattern](createRandom(seed), count, type);
  const values = fillArray(type, count, fill);
  // The high words of 64-bit integers get the pattern too, or make a mean that no f64 holds.
  if (isBigIntArray(values) && (pattern in INTEGER || pattern === 'large mean'))
    for (let i = 0; i < count; i++) values[i] += BigInt(pattern in INTEGER ? fill(i) : 2 ** 30) << 32n;
  return values;
}
