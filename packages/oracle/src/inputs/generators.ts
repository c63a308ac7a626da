import { createRand } from '@trefoil/core';
import fc from 'fast-check';

/** Seeded numbers for filling large inputs, which fast-check would be slow to draw one by one. */
export interface Random {
  /** 32 random bits, unsigned. */
  word(): number;
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  /** Uniform on [0, 1), with all 53 bits random. */
  uniform(): number;
  /** Standard normal. */
  normal(): number;
  /** −1 or 1. */
  sign(): number;
}

export function createRandom(seed: number): Random {
  const rand = createRand(seed);
  const uniform = (): number => ((rand() >>> 5) * 2 ** 27 + (rand() >>> 4)) / 2 ** 53;
  return {
    word: () => ((rand() << 1) ^ (rand() >>> 15)) >>> 0,
    below: (limit) => Math.floor(uniform() * limit),
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    sign: () => (rand() < 2 ** 30 ? -1 : 1),
  };
}

/** Seeds for `createRandom`. One seed is no simpler than another, so they do not shrink. */
export function seeds(): fc.Arbitrary<number> {
  return fc.noShrink(fc.noBias(fc.integer({ min: 1, max: 2 ** 31 - 1 })));
}

/**
 * Sizes from `least` to `most`, most of them at or beside a small multiple of a power of two, where
 * subgroups, tiles, blocks and bindings end. They shrink as plain integers do.
 */
export function boundarySizes(least: number, most: number): fc.Arbitrary<number> {
  const sizes = fc.integer({ min: least, max: most });
  const nearBoundary = fc
    .record({
      power: fc.integer({ min: 0, max: Math.floor(Math.log2(Math.max(most, 1))) }),
      multiple: fc.constantFrom(1, 1, 1, 2, 3, 5),
      offset: fc.constantFrom(-3, -1, -1, 0, 0, 1, 1, 2, 3),
    })
    .map(({ power, multiple, offset }) => Math.max(least, Math.min(most, multiple * 2 ** power + offset)));
  return new ShrinkingAs(
    sizes,
    fc.noBias(fc.oneof({ arbitrary: nearBoundary, weight: 4 }, { arbitrary: sizes, weight: 1 })),
  );
}

/** Draws from one arbitrary and shrinks as another. */
class ShrinkingAs<Value> extends fc.Arbitrary<Value> {
  readonly #shrinker: fc.Arbitrary<Value>;
  readonly #source: fc.Arbitrary<Value>;

  constructor(shrinker: fc.Arbitrary<Value>, source: fc.Arbitrary<Value>) {
    super();
    this.#shrinker = shrinker;
    this.#source = source;
  }

  generate(random: fc.Random, bias: number | undefined): fc.Value<Value> {
    return new fc.Value(this.#source.generate(random, bias).value, undefined);
  }

  canShrinkWithoutContext(value: unknown): value is Value {
    return this.#shrinker.canShrinkWithoutContext(value);
  }

  shrink(value: Value, context: unknown): fc.Stream<fc.Value<Value>> {
    return this.#shrinker.shrink(value, context);
  }
}
