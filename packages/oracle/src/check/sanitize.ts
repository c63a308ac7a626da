// A check's small cases, on the sanitizer at each subgroup size.
import { type Finding as Fault, mergeFindings } from '@trefoil/sanitizer/reports';
import type { Sizes } from '../contract/dimensions.js';
import type { PlannedCase } from '../inputs/cases.js';
import { CoverageTally } from './coverage.js';
import { CALL_WORK } from './pace.js';
import type { SanitizerRun } from './report.js';
import type { Finding } from './search.js';
import { hasFailed, kindOf, type Trial, type Trials } from './trials.js';

/** A loop over a capped grid of workgroups may take its second turn only past 2^18 elements. */
const MAX_WORK = 2 ** 21;
/** An input this small gives no right loop a reason to run until it is stopped. */
const MAX_ENDLESS_WORK = 2 ** 10;
/** A case is not tried if, by the last one's pace, it would take more than this share of the time and these milliseconds. */
const MAX_SHARE = 2 / 3;
const LEAST_CASE_MS = 100;
/** Below this level, a call takes the same time whatever its size. */
const FLAT_LEVEL = 10;

export interface Sanitized<Input extends object> {
  runs: SanitizerRun[];
  /** Findings in cases that did not fail by them. */
  warnings: Fault[];
  /** `isFault`: the sanitizer found something, and the result is not merely wrong. */
  failed?: { trials: Trials<Input>; finding: Finding<Input>; isFault: boolean };
}

export interface SanitizeOptions<Input extends object> {
  /** For each subgroup size, after its first round. */
  budgetMs: number;
  /** Counts each case once, when no adapter will. */
  tally?: CoverageTally<Input> | undefined;
  onProgress(): void;
}

interface Small<Input> {
  planned: PlannedCase<Input>;
  sizes: Sizes;
  /** The logarithm of its work. */
  level: number;
}

export const TOO_LARGE = 'they are too large for the sanitizer, and there is no adapter';
const OUT_OF_TIME = "the sanitizer's time was up, and there is no adapter";

function smallCases<Input extends object>(
  plan: Iterable<PlannedCase<Input>>,
  trials: Trials<Input>,
  tally?: CoverageTally<Input>,
): Small<Input>[] {
  const small: Small<Input>[] = [];
  for (const planned of plan) {
    if (planned.unsupported) tally?.leaveOut('the port does not support their sizes', planned.unsupported);
    // A probe is built only when its turn comes.
    const input = planned.sizes ? undefined : planned.input();
    const sizes = input ? trials.sizesOf(input) : planned.sizes;
    if (!sizes) continue;
    const work = (input ? trials.workOf(input) : trials.workAt(sizes)) - CALL_WORK;
    if (work <= MAX_WORK) small.push({ planned, sizes, level: Math.ceil(Math.log2(work + 1)) });
    else tally?.leaveOut(TOO_LARGE, sizes);
  }
  return small;
}

/** Each round has a case of every size, rising, so that time which runs out leaves a spread. `turn` varies which come first. */
function inRounds<Input>(cases: readonly Small<Input>[], turn: number): Small<Input>[][] {
  const levels: Small<Input>[][] = [];
  for (const own of cases) levels[own.level] = [...(levels[own.level] ?? []), own];
  const rounds: Small<Input>[][] = [];
  for (const level of levels.filter(Boolean)) {
    for (const i of level.keys())
      rounds[i] = [...(rounds[i] ?? []), level[(i + Math.floor(turn * level.length)) % level.length]];
  }
  return rounds;
}

/** Being slow is no fault, and nor is a shader that only the adapter can load. */
function excuseFor<Input>(
  trial: Trial<Input>,
  { level }: Small<Input>,
  hasAdapter: boolean,
): string | undefined {
  const isEndless = trial.findings?.some(({ iterations }) => iterations) && 2 ** level <= MAX_ENDLESS_WORK;
  if (kindOf(trial) === 'timed-out' && !isEndless) return 'the shader is too slow on the sanitizer';
  return kindOf(trial) === 'did-not-load' && hasAdapter ? trial.failures[0].message : undefined;
}

/** It stops at the first failure. */
export async function sanitize<Input extends object>(
  sanitizers: readonly { subgroupSize: number | 'none'; tool?: string; trials: Trials<Input> }[],
  plan: Iterable<PlannedCase<Input>>,
  { budgetMs, tally, onProgress }: SanitizeOptions<Input>,
): Promise<Sanitized<Input>> {
  const result: Sanitized<Input> = { runs: [], warnings: [] };
  if (sanitizers.length === 0) return result;
  const cases = smallCases(plan, sanitizers[0].trials, tally);
  const untried = new Set(cases);

  for (const [i, { trials, ...where }] of sanitizers.entries()) {
    const own = new CoverageTally(trials.contract);
    const rounds = inRounds(cases, i / sanitizers.length);
    let [mostLevel, deadline] = [Number.POSITIVE_INFINITY, 0];
    for (const small of rounds.flat()) {
      const isFirstRound = rounds[0].includes(small);
      if (small.level > mostLevel || (performance.now() > deadline && !isFirstRound)) continue;
      const [input, start] = [small.planned.input(), performance.now()];
      if (!input) {
        untried.delete(small);
        continue;
      }
      const seen = await trials.fresh([input]);
      const excuse = excuseFor(seen, small, !tally);
      const trial = excuse ? { input, failures: [], leftOut: excuse } : seen;
      await own.add(small.planned.name, trial);
      if (untried.delete(small)) await tally?.add(small.planned.name, trial);
      onProgress();
      if (hasFailed(trial)) {
        const isFault = where.tool
          ? kindOf(trial) !== 'wrong'
          : (trial.findings ?? []).some(({ access }) => access !== 'read');
        result.failed = { trials, finding: { planned: small.planned, trial, earlier: [] }, isFault };
      }
      if (!result.failed?.isFault)
        result.warnings = mergeFindings([...result.warnings, ...(seen.findings ?? [])]);
      if (excuse || result.failed) break;
      const doublings = Math.log2(
        Math.max(LEAST_CASE_MS, MAX_SHARE * budgetMs) / (performance.now() - start),
      );
      if (isFirstRound) deadline = performance.now() + budgetMs;
      // The first call compiles.
      if (isFirstRound && own.cases > 1)
        mostLevel = Math.max(small.level, FLAT_LEVEL) + Math.max(0, doublings);
    }
    const { sizes, leftOut } = own.coverage;
    result.runs.push({ ...where, cases: own.cases, sizes, leftOut: leftOut.map(({ reason }) => reason) });
    if (result.failed) return result;
  }
  for (const { sizes } of untried) tally?.leaveOut(OUT_OF_TIME, sizes);
  return result;
}
