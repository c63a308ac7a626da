import { throwIfAborted } from '@trefoil/core/internal';
import { type Sizes, sizesOf } from '../contract/dimensions.js';
import type { FailureKind } from '../contract/failure.js';
import { Judge, Unjudged } from '../contract/judging.js';
import { elementsIn, lengthsOf, product } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';
import { CALL_WORK, Pace } from './pace.js';
import type { Outcome, Runner, Variant } from './runner.js';

/** A judged call. */
export interface Trial<Input> extends Outcome {
  input: Input;
}

/** What it takes, besides the input, to see a failure again. */
export interface Conditions<Input> {
  variant?: Variant | undefined;
  /** The port starts anew, and is first called with this. */
  previous?: Input | undefined;
  /** For a failure that comes and goes. The default is 1. */
  tries?: number | undefined;
}

/** A batch holds no more work than this, nor more than eight times that of any call before. */
const BATCH_WORK = 2 ** 25;
const BATCH_GROWTH = 8;

export function hasFailed({ failures }: Outcome): boolean {
  return failures.length > 0;
}

export function kindOf({ failures }: Outcome): FailureKind {
  return failures[0]?.kind ?? 'wrong';
}

/** Runs a port and judges it. A judge that throws is the contract's fault, and rejects. */
export class Trials<Input extends object> {
  readonly contract: AsyncContract<Input, object>;
  readonly runner: Runner<Input>;
  readonly pace: Pace;
  readonly judge: Judge<Input>;
  /** Inputs are then made up freely, and one that cannot be judged is only passed over. */
  isExplaining = false;
  readonly #signal: AbortSignal | undefined;

  constructor(
    contract: AsyncContract<Input, object>,
    runner: Runner<Input>,
    timeoutMs: number,
    signal?: AbortSignal,
  ) {
    this.contract = contract;
    this.runner = runner;
    this.judge = new Judge(contract);
    this.pace = new Pace(timeoutMs);
    this.#signal = signal;
  }

  sizesOf(input: Input): Sizes {
    return sizesOf(this.contract.dimensions, input);
  }

  workAt(sizes: Sizes): number {
    return CALL_WORK + (this.contract.work?.(sizes) ?? product(Object.values(sizes)));
  }

  workOf(input: Input): number {
    return this.contract.dimensions ? this.workAt(this.sizesOf(input)) : CALL_WORK + elementsIn(input);
  }

  /** Tries the inputs in order, in batches, and draws them from `inputs` no sooner than it must. */
  async *each(inputs: Iterable<Input>, variant?: Variant): AsyncGenerator<Trial<Input>> {
    const { batchSize = 1 } = this.runner;
    let [batch, work] = [[] as Input[], 0];
    const room = (): number => Math.min(BATCH_WORK, BATCH_GROWTH * this.pace.mostWork);
    for (const input of inputs) {
      const own = this.workOf(input);
      if (batch.length > 0 && work + own > room()) {
        yield* this.#run(batch, variant);
        [batch, work] = [[], 0];
      }
      batch.push(input);
      work += own;
      if (batch.length < batchSize && work < room()) continue;
      yield* this.#run(batch, variant);
      [batch, work] = [[], 0];
    }
    yield* this.#run(batch, variant);
  }

  /** The last of these calls, which are the first that the port gets. */
  async fresh(inputs: readonly Input[], variant?: Variant): Promise<Trial<Input>> {
    await this.runner.close?.();
    let last: Trial<Input> | undefined;
    for await (const trial of this.#run(inputs, variant)) last = trial;
    return last as Trial<Input>;
  }

  /** For each input in turn, a trial that fails under these conditions, or else its last. */
  async *under(inputs: Iterable<Input>, conditions: Conditions<Input>): AsyncGenerator<Trial<Input>> {
    const { variant, previous, tries = 1 } = conditions;
    if (previous) {
      for (const input of inputs) yield await this.fresh([previous, input], variant);
      return;
    }
    function* repeated(): Generator<Input> {
      for (const input of inputs) for (let i = 0; i < tries; i++) yield input;
    }
    let [count, isTold] = [0, false];
    for await (const trial of this.each(repeated(), variant)) {
      const isLast = ++count % tries === 0;
      if (!isTold && (isLast || hasFailed(trial))) yield trial;
      isTold = !isLast && (isTold || hasFailed(trial));
    }
  }

  async *#run(inputs: readonly Input[], variant?: Variant): AsyncGenerator<Trial<Input>> {
    for (let done = 0; done < inputs.length; ) {
      throwIfAborted(this.#signal);
      const batch = inputs.slice(done, done + (this.runner.batchSize ?? 1));
      const work = batch.reduce((total, input) => total + this.workOf(input), 0);
      const start = performance.now();
      const lengths = batch.map((input) => lengthsOf(this.contract.signature, input));
      const options = { limitMs: this.pace.limitMs(work), variant, lengths, signal: this.#signal };
      const outcomes = await this.runner.run(batch, options);
      throwIfAborted(this.#signal);
      if (outcomes.every(({ output }) => output)) this.pace.record(work, performance.now() - start);
      for (const outcome of outcomes) {
        yield await this.#judged(inputs[done++], outcome);
      }
    }
  }

  async #judged(input: Input, outcome: Outcome): Promise<Trial<Input>> {
    try {
      const judged = outcome.output ? await this.judge.failuresOf(input, outcome.output) : [];
      return { ...outcome, input, failures: [...outcome.failures, ...judged] };
    } catch (error) {
      if (!(error instanceof Unjudged) || (error.isFatal && !this.isExplaining)) throw error;
      return { input, failures: [], leftOut: error.message };
    }
  }
}
