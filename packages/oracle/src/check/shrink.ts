import type fc from 'fast-check';
import type { Dimension } from '../contract/dimensions.js';
import { arraysIn } from '../contract/signature.js';
import { cutsOf, landmarksBelow, plainerInputs } from '../inputs/simplify.js';
import type { Supports } from '../inputs/supports.js';
import { copyOf } from './runner.js';
import { hasFailed, kindOf, type Trial, type Trials } from './trials.js';

/** Shrinking a large input can go on for very long, and the first steps gain the most. */
const MAX_CANDIDATES = 2000;
/** Candidates for a port that takes batches are made this many at a time, since those after a failing one are wasted. */
const MAX_AHEAD = 32;

/** A trial for each candidate, in turn. */
export type Attempt<Input> = (candidates: Iterable<Input>) => AsyncIterable<Trial<Input>>;

/** A port may write into the arrays that it returned when it is next called. */
export function snapshotOf<Input>(trial: Trial<Input>): Trial<Input> {
  return {
    ...trial,
    output: trial.output && { ...trial.output, ...copyOf(Object.fromEntries(arraysIn(trial.output))) },
  };
}

/** Finds a simpler input that fails in the same way. A trial is kept as seen: a race may pass the second time. */
export class Shrinker<Input extends object> {
  best: Trial<Input>;
  /** Whether a limit ended the work, so that a smaller input may exist. */
  wasStopped = false;
  readonly #trials: Trials<Input>;
  readonly #supports: Supports<Input>;
  readonly #attempt: Attempt<Input>;
  readonly #deadline: number;
  #candidates = 0;

  constructor(
    trials: Trials<Input>,
    supports: Supports<Input>,
    failed: Trial<Input>,
    attempt: Attempt<Input>,
    budgetMs: number,
  ) {
    this.best = failed;
    this.#trials = trials;
    this.#supports = supports;
    this.#attempt = attempt;
    this.#deadline = performance.now() + budgetMs;
  }

  /** As the generator of a random input shrinks it. */
  async byGenerator(drawn: fc.Value<Input>): Promise<void> {
    const { generator } = this.#trials.contract;
    for (let current: fc.Value<Input> | undefined = drawn; current; ) {
      const values = new WeakMap<Input, fc.Value<Input>>();
      const candidates: Iterable<Input> = generator.shrink(current.value_, current.context).map((own) => {
        const input = own.value;
        values.set(input, own);
        return input;
      });
      current = (await this.#take(candidates)) ? values.get(this.best.input) : undefined;
    }
  }

  /** Sizes first, then values, until neither gains. */
  async byParts(): Promise<void> {
    const { contract } = this.#trials;
    for (let before: Trial<Input> | undefined; before !== this.best && !this.wasStopped; ) {
      before = this.best;
      for (const [name, dimension] of Object.entries(contract.dimensions ?? {})) {
        const floor = (size: number): number | undefined => this.#supports.floor(name, size);
        await this.#shorten(dimension, floor);
        while (await this.#take(cutsOf(this.best.input, dimension, floor)));
      }
      while (await this.#take(plainerInputs(contract, this.best.input)));
    }
  }

  /** The shortest prefix that fails: among the landmarks, and then by bisection. */
  async #shorten({ of, cut }: Dimension<Input>, floor: (size: number) => number | undefined): Promise<void> {
    const takePrefix = (sizes: number[]): Promise<boolean> => {
      const { input } = this.best;
      function* prefixes(): Generator<Input> {
        for (const size of new Set(sizes.map(floor)))
          if (size !== undefined) yield cut(input, size, of(input) - size);
      }
      return this.#take(prefixes());
    };
    await takePrefix(landmarksBelow(of(this.best.input)));
    let passing = landmarksBelow(of(this.best.input)).at(-1) ?? 0;
    while (of(this.best.input) - passing > 1 && !this.wasStopped) {
      const middle = Math.floor((passing + of(this.best.input)) / 2);
      if (!(await takePrefix([middle]))) passing = middle;
    }
  }

  /** Makes the first candidate that fails the best, and gives whether there was one. */
  async #take(candidates: Iterable<Input>): Promise<boolean> {
    const { contract, runner } = this.#trials;
    const iterator = candidates[Symbol.iterator]();
    let hasEnded = false;
    const next = (): Input | undefined => {
      this.wasStopped ||= ++this.#candidates > MAX_CANDIDATES || performance.now() > this.#deadline;
      const input: Input | undefined = this.wasStopped ? undefined : iterator.next().value;
      hasEnded = !input;
      return input && contract.refuse?.(input) === undefined ? input : undefined;
    };
    function* some(): Generator<Input> {
      for (let i = Math.min(runner.batchSize ?? 1, MAX_AHEAD); i > 0 && !hasEnded; i--) {
        const input = next();
        if (input) yield input;
      }
    }
    while (!hasEnded) {
      for await (const trial of this.#attempt(some())) {
        if (kindOf(trial) === 'timed-out') this.wasStopped = true;
        if (!hasFailed(trial) || kindOf(trial) !== kindOf(this.best)) continue;
        this.best = snapshotOf(trial);
        return true;
      }
    }
    return false;
  }
}
