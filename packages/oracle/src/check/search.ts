import type { Sizes } from '../contract/dimensions.js';
import type { PlannedCase } from '../inputs/cases.js';
import { createRandom } from '../inputs/generators.js';
import type { CoverageTally } from './coverage.js';
import { CALL_WORK } from './pace.js';
import type { Variant } from './runner.js';
import { hasFailed, type Trial, type Trials } from './trials.js';

/** The first call that failed. */
export interface Finding<Input> {
  planned: PlannedCase<Input>;
  trial: Trial<Input>;
  variant?: Variant;
  /** Calls before it that may have left something behind: the last, and the largest that is quick to repeat. */
  earlier: Input[];
}

export interface SearchOptions {
  seed: number;
  repeats: number;
  /** A case that would take longer is left out. */
  longestMs: number;
  /** The rules on sizes, for the report. */
  supports: string;
  onProgress(): void;
}

/** Cases up to this much work are kept, to be run again. */
const MAX_REPEATED_WORK = 2 ** 21;
const MAX_KEPT = 1000;
/** A kernel's repeats in each variant end after so long for each that was asked for. Only a software adapter is that slow. */
const MS_PER_REPEAT = 20;

type Tried<Input> = [PlannedCase<Input>, Input];

/** Tries the planned cases, and then some of them again. */
export async function search<Input extends object>(
  trials: Trials<Input>,
  plan: Iterable<PlannedCase<Input>>,
  tally: CoverageTally<Input>,
  options: SearchOptions,
): Promise<Finding<Input> | undefined> {
  const { pace } = trials;
  const random = createRandom((options.seed >>> 0) % 2 ** 31);
  const kept: Tried<Input>[] = [];
  let [last, largest]: (Input | undefined)[] = [];

  const isTooSlow = (sizes: Sizes, work: number): boolean => {
    if (work <= pace.mostWork || pace.estimateMs(work) <= options.longestMs) return false;
    tally.leaveOut('the port would take too long on them; a longer timeout lets them in', sizes);
    return true;
  };

  function* affordable(): Generator<Tried<Input>> {
    for (const planned of plan) {
      const { sizes, unsupported } = planned;
      if (unsupported) tally.leaveOut(`the port supports only ${options.supports}`, unsupported);
      if (sizes && isTooSlow(sizes, trials.workAt(sizes))) continue;
      const input = planned.input();
      if (input && (sizes || !isTooSlow(trials.sizesOf(input), trials.workOf(input)))) yield [planned, input];
    }
  }

  /** In no order, so that small follows large, and each twice running. The largest, where races have most room, comes first. */
  function* again(count: number): Generator<Tried<Input>> {
    const deadline =
      performance.now() +
      (trials.runner.variants ? MS_PER_REPEAT * options.repeats : Number.POSITIVE_INFINITY);
    const widest = kept.find(([, input]) => input === largest);
    for (let pair = 0; 2 * pair < count && kept.length > 0 && performance.now() <= deadline; pair++) {
      const chosen = (pair === 0 && widest) || kept[random.below(kept.length)];
      yield* [chosen, chosen].slice(0, count - 2 * pair);
    }
  }

  async function run(
    cases: Iterable<Tried<Input>>,
    variant: Variant | undefined,
    count: (planned: PlannedCase<Input>, trial: Trial<Input>) => unknown,
  ): Promise<Finding<Input> | undefined> {
    const waiting: PlannedCase<Input>[] = [];
    function* inputs(): Generator<Input> {
      for (const [planned, input] of cases) {
        waiting.push(planned);
        yield input;
      }
    }
    for await (const trial of trials.each(inputs(), variant)) {
      const planned = waiting.shift() as PlannedCase<Input>;
      await count(planned, trial);
      options.onProgress();
      if (hasFailed(trial))
        return { planned, trial, variant, earlier: [last, largest].filter((input) => input !== undefined) };
      last = trial.input;
    }
    return undefined;
  }

  const first = await run(affordable(), undefined, async (planned, trial) => {
    const { input, leftOut } = trial;
    await tally.add(planned.name, trial);
    const work = trials.workOf(input);
    if (leftOut !== undefined || hasFailed(trial) || work > CALL_WORK + MAX_REPEATED_WORK) return;
    if (!largest || work >= trials.workOf(largest)) largest = input;
    if (options.repeats > 0)
      kept[kept.length < MAX_KEPT ? kept.length : random.below(MAX_KEPT)] = [planned, input];
  });
  // Half the repeats go to the runner's variants. Poison, for one, can stand in for an infinity that a port forgot to set.
  const { variants = [] } = trials.runner;
  let finding = first;
  for (const variant of [undefined, ...variants]) {
    const share = variants.length === 0 ? 1 : variant ? 0.5 / variants.length : 0.5;
    finding ??= await run(again(Math.ceil(share * options.repeats)), variant, () => tally.repeats++);
  }
  return finding;
}
