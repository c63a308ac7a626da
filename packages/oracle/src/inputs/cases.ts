// The inputs that a seed stands for.
import fc from 'fast-check';
import { type Sizes, sizesOf } from '../contract/dimensions.js';
import { elementsIn, product } from '../contract/signature.js';
import type { AsyncContract, NamedCase } from '../contract/types.js';
import { createRandom } from './generators.js';
import type { Supports } from './supports.js';

export interface PlannedCase<Input> {
  /** Undefined for a random input. */
  name: string | undefined;
  /** Known beforehand for a probe, which may be too large to build in vain. */
  sizes?: Sizes;
  /** The sizes that it had before they were made ones that the port supports. */
  unsupported?: Sizes;
  /** Undefined if nothing supported is left of it. */
  input(): Input | undefined;
  /** Of a random input, for its generator to shrink. */
  drawn?: fc.Value<Input>;
}

export interface PlanOptions {
  seed: number;
  runs: number;
  isThorough: boolean;
}

/** Random inputs are drawn and sorted this many at a time. */
const ROUND = 100;

/** Gives values with what their generator needs to shrink them. */
class WithContext<Value> extends fc.Arbitrary<fc.Value<Value>> {
  readonly #source: fc.Arbitrary<Value>;

  constructor(source: fc.Arbitrary<Value>) {
    super();
    this.#source = source;
  }

  generate(random: fc.Random, bias: number | undefined): fc.Value<fc.Value<Value>> {
    return new fc.Value(this.#source.generate(random, bias), undefined);
  }

  canShrinkWithoutContext(_: unknown): _ is fc.Value<Value> {
    return false;
  }

  shrink(): fc.Stream<fc.Value<fc.Value<Value>>> {
    return fc.Stream.nil();
  }
}

function sortedBy<Item>(items: Item[], keyOf: (item: Item) => number): Item[] {
  const keys = new Map(items.map((item) => [item, keyOf(item)]));
  return items.sort((a, b) => (keys.get(a) as number) - (keys.get(b) as number));
}

/** Random inputs, named cases, then probes. Small ones come first: they fail most legibly, and show the port's pace. */
export function* planCases<Input extends object>(
  contract: AsyncContract<Input, object>,
  supports: Supports<Input>,
  { seed, runs, isThorough }: PlanOptions,
): Generator<PlannedCase<Input>> {
  const { dimensions, work = (sizes) => product(Object.values(sizes)) } = contract;
  const random = createRandom((seed >>> 0) % 2 ** 31);
  const nextSeed = (): number => 1 + random.below(2 ** 31 - 1);
  const cutToFit = (name: string | undefined, input: Input, drawn?: fc.Value<Input>): PlannedCase<Input> => {
    const sizes = sizesOf(dimensions, input);
    if (supports.allows(sizes)) return { name, input: () => input, drawn };
    return { name, unsupported: sizes, input: () => supports.cutToFit(input) };
  };
  const bulkOf = ({ value }: fc.Value<Input>): number =>
    dimensions ? work(sizesOf(dimensions, value)) : elementsIn(value);

  const probeSeed = nextSeed();
  for (let done = 0; done < runs; done += ROUND) {
    const options = { seed: seed + done, numRuns: Math.min(ROUND, runs - done) };
    for (const drawn of sortedBy(fc.sample(new WithContext(contract.generator), options), bulkOf))
      yield cutToFit(undefined, drawn.value, drawn);
  }
  for (const { name, input } of contract.cases) yield cutToFit(name, input());

  const seen = new Set<string>();
  for (const probe of sortedBy(contract.probes?.(probeSeed, isThorough) ?? [], ({ sizes }) => work(sizes))) {
    const [sizes, ownSeed] = [supports.fit(probe.sizes), nextSeed()];
    const unsupported = supports.allows(probe.sizes) ? undefined : probe.sizes;
    const key = JSON.stringify([probe.name, sizes]);
    const isNew = !(unsupported && seen.has(key));
    seen.add(key);
    yield {
      name: probe.name,
      sizes,
      unsupported,
      input: () => (isNew ? probe.input(sizes, ownSeed) : undefined),
    };
  }
}

/** A given case is tried as it is, or not at all. */
export function planOnly<Input extends object>(
  { dimensions }: AsyncContract<Input, object>,
  supports: Supports<Input>,
  { name, input: build }: NamedCase<Input>,
): PlannedCase<Input> {
  const input = build();
  const sizes = sizesOf(dimensions, input);
  return supports.allows(sizes)
    ? { name, input: () => input }
    : { name, unsupported: sizes, input: () => undefined };
}
