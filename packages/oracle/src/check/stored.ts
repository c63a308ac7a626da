// Cases without a port: those to hand to one elsewhere, and what it gave back.
import { TrefoilError } from '@trefoil/core';
import { currentContract } from '../contract/define.js';
import { Judge } from '../contract/judging.js';
import type { AsyncContract } from '../contract/types.js';
import { explainTrial } from '../explain/trial.js';
import { planCases } from '../inputs/cases.js';
import { Supports } from '../inputs/supports.js';
import { type CheckOptions, searchOf } from './check.js';
import { CoverageTally } from './coverage.js';
import type { Report } from './report.js';
import type { Outcome } from './runner.js';

/** The inputs that `check` tries with these options. */
export function* casesOf<Input extends object>(
  given: AsyncContract<Input, object>,
  options: Pick<CheckOptions, 'seed' | 'runs' | 'thorough' | 'supports'> = {},
): Generator<{ name: string; input: Input }> {
  const contract = currentContract(given);
  const search = searchOf(contract, options);
  for (const planned of planCases(
    contract,
    new Supports(contract.dimensions, contract.supports, options.supports),
    search,
  )) {
    const input = planned.input();
    if (input) yield { name: planned.name ?? 'random', input };
  }
}

export interface StoredResult<Input> extends Partial<Outcome> {
  name: string;
  input: Input;
}

/** Judges outputs that were made elsewhere, up to the first that is wrong. Its seed is 0. */
export async function judgeStored<Input extends object>(
  given: AsyncContract<Input, object>,
  results: Iterable<StoredResult<Input>> | AsyncIterable<StoredResult<Input>>,
): Promise<Report<Input>> {
  const contract = currentContract(given);
  const [tally, judge] = [new CoverageTally(contract), new Judge(contract)];
  const summary = (): Omit<Report<Input>, 'verdict'> => {
    const { cases, coverage, accuracy } = tally;
    return { contract: contract.name, cases, seed: 0, coverage, accuracy };
  };
  for await (const { name, input, output = {}, failures: seen = [] } of results) {
    const failures = seen.length > 0 ? seen : await judge.failuresOf(input, output);
    const trial = { input, output: seen.length > 0 ? undefined : output, failures };
    await tally.add(name, trial);
    if (failures.length > 0)
      return { ...summary(), verdict: 'fail', counterexample: await explainTrial(contract, name, trial) };
  }
  if (tally.cases === 0) throw new TrefoilError('invalid-argument', 'there is no result to judge');
  await judge.vouch();
  return { ...summary(), verdict: 'pass' };
}
