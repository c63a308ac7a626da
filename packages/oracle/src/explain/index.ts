import fc from 'fast-check';
import type { Counterexample } from '../check/report.js';
import type { Variant } from '../check/runner.js';
import type { Finding } from '../check/search.js';
import { type Attempt, Shrinker, snapshotOf } from '../check/shrink.js';
import { type Conditions, kindOf, type Trial, type Trials } from '../check/trials.js';
import type { Supports } from '../inputs/supports.js';
import { precisionOf } from './precision.js';
import { exploreSizes } from './sizes.js';
import { stabilityOf } from './stability.js';
import { type Evidence, explainTrial } from './trial.js';

/** Random inputs that a usual mistake must also account for. */
const WITNESSES = 12;
const MAX_WITNESS_WORK = 2 ** 19;

interface Shrunk<Input> {
  trial: Trial<Input>;
  previous?: Input;
  wasStopped: boolean;
}

/** The input, and then the call before it if there is one. */
async function shrink<Input extends object>(
  trials: Trials<Input>,
  supports: Supports<Input>,
  { trial: first, planned: { drawn } }: Finding<Input>,
  conditions: Conditions<Input>,
  budgetMs: number,
): Promise<Shrunk<Input>> {
  const { previous, variant } = conditions;
  const shrinker = new Shrinker(
    trials,
    supports,
    first,
    (inputs) => trials.under(inputs, conditions),
    budgetMs,
  );
  if (drawn && !trials.contract.dimensions) await shrinker.byGenerator(drawn);
  await shrinker.byParts();
  const { best, wasStopped } = shrinker;
  if (!previous) return { trial: best, wasStopped };

  const before: Attempt<Input> = async function* (inputs) {
    for (const input of inputs) yield { ...(await trials.fresh([input, best.input], variant)), input };
  };
  const earlier = new Shrinker(trials, supports, { ...best, input: previous }, before, budgetMs / 2);
  await earlier.byParts();
  return {
    trial: { ...earlier.best, input: best.input },
    previous: earlier.best.input,
    wasStopped: wasStopped || earlier.wasStopped,
  };
}

async function witnesses<Input extends object>(
  trials: Trials<Input>,
  supports: Supports<Input>,
  variant?: Variant,
): Promise<Trial<Input>[]> {
  const { generator, mistakes } = trials.contract;
  const drawn = mistakes ? fc.sample(generator, { seed: 1, numRuns: 3 * WITNESSES }) : [];
  const inputs = drawn
    .flatMap((input) => supports.cutToFit(input) ?? [])
    .filter((input) => trials.workOf(input) <= MAX_WITNESS_WORK);
  const seen: Trial<Input>[] = [];
  for await (const trial of trials.each(inputs.slice(0, WITNESSES), variant)) {
    if (kindOf(trial) === 'timed-out') break;
    seen.push(snapshotOf(trial));
  }
  return seen;
}

/** Shrinks a failure for up to `budgetMs`, and looks for its patterns for half as long again. */
export async function counterexampleOf<Input extends object>(
  trials: Trials<Input>,
  supports: Supports<Input>,
  found: Finding<Input>,
  budgetMs: number,
): Promise<Counterexample<Input>> {
  const { contract } = trials;
  trials.isExplaining = true;
  const finding = { ...found, trial: snapshotOf(found.trial) };
  const { trial: first, planned } = finding;
  // Each further try of a hang would cost the whole time limit, and may stall a GPU.
  if (budgetMs === 0 || ['timed-out', 'noisy', 'did-not-load'].includes(kindOf(first)))
    return explainTrial(contract, planned.name, first);

  const { conditions, patterns } = await stabilityOf(trials, finding);
  const { trial, previous, wasStopped }: Shrunk<Input> = conditions
    ? await shrink(trials, supports, finding, conditions, budgetMs)
    : { trial: first, wasStopped: false };
  let evidence: Evidence<Input> = { exhibit: first };
  const isSteady = conditions && !previous && !conditions.tries;
  if (isSteady) {
    patterns.push(...(await precisionOf(trials, trial, conditions)));
    const sizes = await exploreSizes(
      trials,
      supports,
      [trial, first],
      conditions,
      performance.now() + budgetMs / 2,
    );
    patterns.push(...sizes.patterns);
    const others =
      kindOf(trial) === 'wrong'
        ? [first, ...(await witnesses(trials, supports, conditions.variant))]
        : [first];
    evidence = {
      exhibit: sizes.exhibit ?? first,
      isByValue: sizes.isByValue,
      others: [...others, ...(sizes.swept ?? [])],
    };
  }
  // Chance and leftovers match no mistake but by accident.
  const explained = await explainTrial(
    isSteady ? contract : { ...contract, mistakes: [] },
    planned.name,
    trial,
    evidence,
  );
  const unfinished = wasStopped ? ['shrinking was stopped early, so a simpler input may fail too'] : [];
  return {
    ...explained,
    firstSizes: trials.sizesOf(first.input),
    previous,
    patterns: [...patterns, ...explained.patterns, ...unfinished],
  };
}
