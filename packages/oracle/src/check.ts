import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import fc from 'fast-check';
import type { Contract, Failure, Port } from './contract.js';
import { trial } from './trial.js';

export interface CheckOptions {
  /** Replays an earlier report. By default every check draws its own. */
  seed?: number;
  /** How many random inputs to try, besides the named cases. The default is 100. */
  runs?: number;
}

export interface Counterexample<Input> {
  /** The named case, or undefined for a random input, which has been shrunk. */
  name: string | undefined;
  input: Input;
  failures: Failure[];
}

export interface Report<Input> {
  contract: string;
  verdict: 'pass' | 'fail';
  /** How many inputs were tried, shrinking aside. */
  cases: number;
  seed: number;
  counterexample?: Counterexample<Input>;
}

/** Shrinking a large input can go on for very long, and the first steps gain the most. */
const MAX_SHRINK_TRIALS = 500;

async function search<Input extends object>(
  generator: fc.Arbitrary<Input>,
  attempt: (input: Input) => Promise<Failure[]>,
  seed: number,
  runs: number,
): Promise<{ cases: number; counterexample?: Counterexample<Input> }> {
  // Kept as seen, not judged again: a port with a race may pass the second time.
  let counterexample: Counterexample<Input> | undefined;
  let contractFault: { error: unknown } | undefined;
  let shrinkTrials = 0;
  const property = fc.asyncProperty(generator, async (input) => {
    if (contractFault) return true;
    if (counterexample && ++shrinkTrials > MAX_SHRINK_TRIALS) return true;
    const failures = await attempt(input).catch((error: unknown) => {
      contractFault = { error };
      return [];
    });
    if (failures.length > 0) counterexample = { name: undefined, input, failures };
    return failures.length === 0;
  });
  const { numRuns } = await fc.check(property, { seed, numRuns: runs });
  // A judge that throws is the contract's fault, and must not accuse the port.
  if (contractFault) throw contractFault.error;
  return { cases: numRuns, counterexample };
}

/** Holds a port to a contract: random inputs first, since they shrink, then the named cases. */
export async function check<Input extends object, Output extends object>(
  contract: Contract<Input, Output>,
  port: Port<Input, Output>,
  options: CheckOptions = {},
): Promise<Report<Input>> {
  const { seed = Math.floor(Math.random() * 2 ** 31), runs = 100 } = options;
  if (typeof contract?.judge !== 'function') throw invalidArgument('contract', contract, 'a contract');
  if (typeof port !== 'function') throw invalidArgument('port', port, 'a function');
  checkInteger('seed', seed, -(2 ** 31), 2 ** 32 - 1);
  checkInteger('runs', runs, contract.cases.length > 0 ? 0 : 1, 2 ** 31);

  const attempt = (input: Input): Promise<Failure[]> => trial(contract, port, input);
  let { cases, counterexample } = await search(contract.generator, attempt, seed, runs);
  for (const { name, input: build } of contract.cases) {
    if (counterexample) break;
    const input = build();
    const failures = await attempt(input);
    cases++;
    if (failures.length > 0) counterexample = { name, input, failures };
  }
  const summary = { contract: contract.name, cases, seed };
  return counterexample ? { ...summary, verdict: 'fail', counterexample } : { ...summary, verdict: 'pass' };
}
