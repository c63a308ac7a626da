// What can be said of a failure without running the port.
import { STORED_ARRAYS } from '@trefoil/core';
import type { Counterexample } from '../check/report.js';
import { hasFailed, type Trial } from '../check/trials.js';
import type { Comparison } from '../contract/comparison.js';
import { sizesOf } from '../contract/dimensions.js';
import { expectedOf } from '../contract/judging.js';
import { elementsIn } from '../contract/signature.js';
import type { AsyncContract, Mistake } from '../contract/types.js';
import { errorMapOf } from './error-map.js';
import { placesOf } from './places.js';

type Answered<Input> = Trial<Input> & { output: object };

export interface Evidence<Input> {
  /** A larger input that fails. */
  exhibit?: Trial<Input>;
  /** The values decide what goes wrong, so the places say nothing. */
  isByValue?: boolean;
  /** Further calls, right or wrong. */
  others?: Trial<Input>[];
}

/** Mistakes are not looked for in larger inputs, since each costs a judging. */
const MAX_MATCHED_ELEMENTS = 2 ** 20;

function isAnswered<Input>(trial: Trial<Input> | undefined): trial is Answered<Input> {
  return trial?.output !== undefined && trial.failures.every(({ kind }) => kind !== 'bad-output');
}

function isWrong<Input>(trial: Trial<Input> | undefined): trial is Answered<Input> {
  return isAnswered(trial) && trial.failures.some(({ kind = 'wrong' }) => kind === 'wrong');
}

/** A mistake must account for every call seen: a tiny input matches many by chance. */
async function mistakesIn<Input extends object>(
  contract: AsyncContract<Input, object>,
  trials: (Trial<Input> | undefined)[],
): Promise<string[]> {
  const small = trials.filter(isAnswered).filter(({ input }) => elementsIn(input) <= MAX_MATCHED_ELEMENTS);
  if (!small.some(isWrong)) return [];
  // One that would have given the right answer explains nothing.
  const isTelling = async ({ isSymptom, matches }: Mistake<Input, object>): Promise<boolean> => {
    if (isSymptom || !contract.expect) return true;
    for (const { input } of small.filter(isWrong))
      if (!matches(input, (await rightOutputOf(contract, input)) as object)) return true;
    return false;
  };
  const found: string[] = [];
  for (const mistake of contract.mistakes ?? []) {
    const { isSymptom, matches, pattern } = mistake;
    const fits = small.every(
      (trial) => (isSymptom && !hasFailed(trial)) || matches(trial.input, trial.output),
    );
    if (fits && (await isTelling(mistake))) found.push(pattern);
  }
  return found.slice(0, 2);
}

async function rightOutputOf<Input extends object>(
  contract: AsyncContract<Input, object>,
  input: Input,
): Promise<Counterexample<Input>['expected']> {
  const expected = await expectedOf(contract, input);
  const typed = Object.entries(expected ?? {}).map(([name, { truth }]) => [
    name,
    new STORED_ARRAYS[contract.signature?.outputs[name]?.type ?? 'f64'](truth),
  ]);
  return expected && Object.fromEntries(typed);
}

export async function explainTrial<Input extends object>(
  contract: AsyncContract<Input, object>,
  name: string | undefined,
  trial: Trial<Input>,
  { exhibit, isByValue, others = [] }: Evidence<Input> = {},
): Promise<Counterexample<Input>> {
  const { input, failures, output, printed, findings, notes = [] } = trial;
  const sizes = sizesOf(contract.dimensions, input);
  const shown = [trial, exhibit?.input === input ? undefined : exhibit].filter(isWrong);
  const comparisons: [Comparison, string][] = [];
  for (const own of shown) {
    const comparison = await contract.compare?.(own.input, own.output);
    const source = own === trial ? 'the counterexample' : 'another input';
    if (comparison && comparison.truth.length > 0) comparisons.push([comparison, source]);
  }
  return {
    name,
    input,
    failures,
    sizes,
    firstSizes: sizes,
    output,
    expected: await rightOutputOf(contract, input),
    patterns: [
      ...(await mistakesIn(contract, [trial, exhibit, ...others])),
      ...(isByValue ? [] : comparisons.slice(-1).flatMap(([comparison]) => placesOf(comparison))),
      ...notes,
    ],
    errorMaps: comparisons.map(([comparison, source]) => errorMapOf(comparison, source)),
    printed,
    ...(findings && { findings }),
  };
}
