// Whether a failure needs more than its input: an earlier call, luck, or what a buffer held.
import type { Variant } from '../check/runner.js';
import type { Finding } from '../check/search.js';
import { type Conditions, hasFailed, type Trial, type Trials } from '../check/trials.js';

export interface Stability<Input> {
  /** Undefined if it could not be seen again. */
  conditions?: Conditions<Input>;
  patterns: string[];
}

const NEEDS_POISON = 'fails when its buffers start at zero: it reads what it has not written';
const NEEDS_ZEROS =
  'passes when its buffers and guard bands start at zero: it reads past an end, or counts on a cleared buffer (clear it, or declare a fill)';

const RERUNS = 16;
/** A race that fails half the time looks like state once in 4^CONFIRMATIONS checks. */
const CONFIRMATIONS = 4;
/** A large input is run again only twice. */
const MAX_RERUN_WORK = 2 ** 21;

/** An earlier call after which the input always fails, though it never does as the first. */
async function findPrevious<Input extends object>(
  trials: Trials<Input>,
  { trial: { input }, earlier, variant }: Finding<Input>,
  times: number,
): Promise<Input | undefined> {
  const always = async (inputs: Input[], fails: boolean): Promise<boolean> => {
    for (let i = 0; i < times; i++)
      if (hasFailed(await trials.fresh(inputs, variant)) !== fails) return false;
    return true;
  };
  // A function in this thread cannot start anew, but a call with the same input may put it right.
  if (!trials.runner.close) await trials.fresh([input], variant);
  if (!(await always([input], false))) return undefined;
  for (const previous of [...earlier, input]) if (await always([previous, input], true)) return previous;
  return undefined;
}

export async function stabilityOf<Input extends object>(
  trials: Trials<Input>,
  finding: Finding<Input>,
): Promise<Stability<Input>> {
  const { trial, variant } = finding;
  // The sanitizer does the same every time.
  if (trial.findings) return { conditions: {}, patterns: [] };
  const { variants } = trials.runner;
  const isLarge = trials.workOf(trial.input) > MAX_RERUN_WORK;
  // A shader's buffers are set anew for each call, so it has no state.
  const previous = variants ? undefined : await findPrevious(trials, finding, isLarge ? 1 : CONFIRMATIONS);
  if (previous) {
    const cause = trial.output ? ': state is left from the last call' : '';
    const pattern = `passes as the first call, but fails after another${cause}`;
    return { conditions: { previous, variant }, patterns: [pattern] };
  }

  const rerun = async (count: number, tried: Variant | undefined): Promise<string[]> => {
    const messages: string[] = [];
    const inputs = Array<Input>(count).fill(trial.input);
    for await (const own of trials.each(inputs, tried)) if (hasFailed(own)) messages.push(textOf(own));
    return messages;
  };
  const count = isLarge ? 1 : RERUNS;
  const failed = await rerun(count, variant);
  if (failed.length < count) {
    const pattern = `differs between runs: the same input failed ${failed.length + 1} of ${count + 1} times, as a race would`;
    const tries = Math.min(RERUNS, Math.ceil((3 * count) / failed.length));
    return { conditions: failed.length > 0 ? { variant, tries } : undefined, patterns: [pattern] };
  }
  const patterns =
    new Set([textOf(trial), ...failed]).size > 1 ? ['differs between runs, and is wrong in each'] : [];
  if (
    variants &&
    variant !== 'stalled' &&
    (await rerun(Math.min(count, CONFIRMATIONS), variant ? undefined : 'zeroed')).length === 0
  )
    patterns.push(variant ? NEEDS_POISON : NEEDS_ZEROS);
  return { conditions: { variant }, patterns };
}

function textOf<Input>(trial: Trial<Input>): string {
  return trial.output ? trial.failures.map(({ message }) => message).join('\n') : '';
}
