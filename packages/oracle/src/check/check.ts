import { TrefoilError } from '@trefoil/core';
import {
  checkFlag,
  checkInteger,
  checkOptionNames,
  type ForeignNames,
  invalidArgument,
} from '@trefoil/core/internal';
import { currentContract } from '../contract/define.js';
import type { AsyncContract, DevicePort, NamedCase } from '../contract/types.js';
import { counterexampleOf } from '../explain/index.js';
import { type PlannedCase, planCases, planOnly } from '../inputs/cases.js';
import { Supports } from '../inputs/supports.js';
import { CoverageTally } from './coverage.js';
import { describeReport, nameOfRun } from './describe.js';
import type { Report } from './report.js';
import type { Runner } from './runner.js';
import { runnerFor } from './runner-for.js';
import { sanitize, TOO_LARGE } from './sanitize.js';
import { search } from './search.js';
import { Trials } from './trials.js';

export interface CheckOptions<Input = never> {
  /** Replays an earlier report. By default every check draws its own. */
  seed?: number | undefined;
  /** How many random inputs to try, besides the named cases and the probes. The default is 100. */
  runs?: number | undefined;
  /** How many more calls to make with inputs that passed. The default is twice `runs`, or 16 with `only`. */
  repeats?: number | undefined;
  /** Ten times the default `runs` and the time for shrinking, and more and larger probes. */
  thorough?: boolean | undefined;
  /** The sizes that the port supports, such as `count <= 65536, width % 16 == 0`. */
  supports?: string | undefined;
  /** For a small input. Larger ones get more, by the port's own pace. The default is 15,000. */
  timeoutMs?: number | undefined;
  /** Tries these in place of a search. */
  only?: readonly NamedCase<Input>[] | undefined;
  /** Whether to shrink and explain a failure. The default is true. */
  explains?: boolean | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface Progress {
  stage: 'searching' | 'explaining';
  calls: number;
}

const OPTION_NAMES = [
  'seed',
  'runs',
  'repeats',
  'thorough',
  'supports',
  'timeoutMs',
  'only',
  'explains',
  'signal',
  'onProgress',
];
const BY_SIGNAL = 'left out: stop the check with signal';
/** The words of fast-check, Hypothesis and NumPy's `allclose`. */
const FOREIGN_NAMES: ForeignNames = {
  numruns: 'runs',
  maxexamples: 'runs',
  timeout: 'timeoutMs',
  deadline: (value) => typeof value === 'number' && 'timeoutMs',
  abortsignal: 'signal',
  examples: "left out: give them as the contract's cases, or as only",
  endonfailure: 'left out: set explains to false',
  interruptaftertimelimit: BY_SIGNAL,
  skipallaftertimelimit: BY_SIGNAL,
  path: (path) => /^\d+(:\d+)*$/.test(String(path)) && 'left out: seed alone replays a check',
  ...Object.fromEntries(
    ['tol', 'atol', 'rtol', 'tolerance'].map((word) => [word, 'left out: the contract says what is allowed']),
  ),
};
export const DEFAULT_RUNS = 100;
const ONLY_REPEATS = 16;
const THOROUGH_FACTOR = 10;
/** A case is left out if the port would need more than this many time limits for it. */
const PATIENCE = 2;
const SHRINK_BUDGET_MS = 8000;
/** For each subgroup size, and each of `runs`. With no adapter to run on, the sanitizer has twice as long. */
const SANITIZER_MS_PER_RUN = 15;

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 31);
}

/** What a check tries, checked and with its defaults. */
export function searchOf<Input extends object>(
  contract: AsyncContract<Input, object>,
  options: Pick<CheckOptions, 'seed' | 'runs' | 'thorough'>,
): { seed: number; runs: number; isThorough: boolean } {
  checkOptionNames(options, OPTION_NAMES, FOREIGN_NAMES);
  const isThorough = checkFlag('thorough', options.thorough);
  const { seed = randomSeed(), runs = (contract.runs ?? DEFAULT_RUNS) * (isThorough ? THOROUGH_FACTOR : 1) } =
    options;
  checkInteger('seed', seed, -(2 ** 31), 2 ** 32 - 1);
  checkInteger('runs', runs, contract.cases.length > 0 || contract.probes ? 0 : 1, 2 ** 31);
  return { seed, runs, isThorough };
}

/** Holds a port to a contract. The port is a function, or a runner from `/node` or `/webgpu`. */
export async function check<Input extends object, Output extends object>(
  given: AsyncContract<Input, Output>,
  port: DevicePort<Input, Output> | Runner<Input>,
  options: CheckOptions<Input> = {},
): Promise<Report<Input>> {
  const contract = currentContract(given);
  const { seed, runs, isThorough } = searchOf(contract, options);
  const {
    repeats = options.only ? ONLY_REPEATS : 2 * runs,
    timeoutMs = 15_000,
    only,
    explains = true,
    signal,
    onProgress,
  } = options;
  const runner = await runnerFor(port);
  if (typeof runner?.run !== 'function') throw invalidArgument('port', port, 'a function or a runner');
  checkInteger('repeats', repeats, 0, 2 ** 32);
  checkInteger('timeoutMs', timeoutMs, 1, 2 ** 31 - 1);
  const effort = isThorough ? THOROUGH_FACTOR : 1;

  try {
    const declared = await runner.open?.({ limitMs: timeoutMs, signal });
    const supports = new Supports(
      contract.dimensions,
      contract.supports,
      options.supports,
      declared?.supports,
    );
    const trials = new Trials(contract, runner, timeoutMs, signal);
    const tally = new CoverageTally(contract);
    const plan = (): Iterable<PlannedCase<Input>> =>
      only?.map((own) => planOnly(contract, supports, own)) ??
      planCases(contract, supports, { seed, runs, isThorough });
    let calls = 0;
    const tell = (): void => onProgress?.({ stage: 'searching', calls: ++calls });

    const noAdapter = declared?.noAdapter;
    const sanitizers = (runner.sanitized ?? []).map(({ run, ...where }) => ({
      ...where,
      trials: new Trials(contract, { run }, timeoutMs, signal),
    }));
    const sanitized = await sanitize(sanitizers, plan(), {
      budgetMs: only ? Number.POSITIVE_INFINITY : SANITIZER_MS_PER_RUN * runs * (noAdapter ? 2 : 1),
      tally: noAdapter ? tally : undefined,
      onProgress: tell,
    });
    // A result that is merely wrong is better explained on the adapter, if it is wrong there too.
    const isSearched = !noAdapter && !sanitized.failed?.isFault;
    const finding = isSearched
      ? await search(trials, plan(), tally, {
          seed,
          repeats,
          longestMs: only ? Number.POSITIVE_INFINITY : PATIENCE * timeoutMs * effort,
          supports: supports.rules.join(', '),
          onProgress: tell,
        })
      : undefined;
    const failed = finding ? { trials, finding } : sanitized.failed;
    const { coverage, accuracy } = tally;
    const cases = tally.cases || sanitized.runs.reduce((total, run) => total + run.cases, 0);
    const runsOn = noAdapter
      ? `the sanitizer alone (${noAdapter})`
      : isSearched
        ? declared?.runsOn
        : undefined;
    const summary = {
      ...{ contract: contract.name, cases, seed, runsOn, coverage, accuracy },
      ...(contract.notes?.length && { notes: contract.notes }),
      ...(sanitizers.length > 0 && { sanitized: sanitized.runs, warnings: sanitized.warnings }),
    };
    if (failed) {
      onProgress?.({ stage: 'explaining', calls });
      const budgetMs = explains ? SHRINK_BUDGET_MS * effort : 0;
      const counterexample = await counterexampleOf(failed.trials, supports, failed.finding, budgetMs);
      if (!finding)
        counterexample.patterns.unshift(`seen on ${nameOfRun(sanitized.runs[sanitized.runs.length - 1])}`);
      return { ...summary, verdict: 'fail', counterexample };
    }
    await (noAdapter ? sanitizers[0].trials : trials).judge.vouch();
    if (cases > 0) return { ...summary, verdict: 'pass' };
    // Large cases are left out of any check, so they are not the cause unless there are no others.
    const reasons = coverage.leftOut.map(({ reason }) => reason);
    const causes = reasons.length > 1 ? reasons.filter((reason) => reason !== TOO_LARGE) : reasons;
    throw new TrefoilError(
      'invalid-argument',
      `no case could be tried: ${causes.join('; ') || 'there was none'}`,
    );
  } finally {
    await runner.close?.();
  }
}

/** For any test runner: gives the report of a pass, and throws that of a failure. */
export async function assertSatisfies<Input extends object, Output extends object>(
  contract: AsyncContract<Input, Output>,
  port: DevicePort<Input, Output> | Runner<Input>,
  options?: CheckOptions<Input>,
): Promise<Report<Input>> {
  const report = await check(contract, port, options);
  if (report.verdict === 'fail') throw Object.assign(new Error(describeReport(report)), { report });
  return report;
}
