import { type Conditions, hasFailed, type Trial, type Trials } from '../check/trials.js';
import { accuracyOf } from '../contract/comparison.js';
import { arraysIn } from '../contract/signature.js';
import { createRandom } from '../inputs/generators.js';

const DRAWS = 24;
/** One lost term in so many costs more bits than LEAST_BITS, and so is not taken for rounding. */
const MAX_ELEMENTS = 32;
const LEAST_BITS = 6;

/** Gives the counterexample's floats random significands, and sees how many of their bits come through. */
export async function precisionOf<Input extends object>(
  trials: Trials<Input>,
  { input, output }: Trial<Input>,
  conditions: Conditions<Input>,
): Promise<string[]> {
  const { compare, refuse } = trials.contract;
  const floats = arraysIn(input).filter(
    ([, array]) => array instanceof Float32Array || array instanceof Float64Array,
  );
  const elements = floats.reduce((total, [, array]) => total + array.length, 0);
  if (!compare || !output || elements > MAX_ELEMENTS) return [];
  if ((await compare(input, output))?.scale === undefined) return [];

  const random = createRandom(1);
  const roughened = (): Input => ({
    ...input,
    ...Object.fromEntries(floats.map(([name, array]) => [name, array.map(() => 1 + random.uniform())])),
  });
  const inputs = Array.from({ length: DRAWS }, roughened).filter((own) => refuse?.(own) === undefined);
  let [bits, failures] = [Number.POSITIVE_INFINITY, 0];
  for await (const trial of trials.under(inputs, conditions)) {
    const isJudged = trial.output && trial.failures.every(({ kind }) => kind === undefined);
    const comparison = isJudged ? await compare(trial.input, trial.output as object) : undefined;
    if (!comparison) return [];
    bits = Math.min(bits, accuracyOf(comparison).bits);
    failures += Number(hasFailed(trial));
  }
  return failures > 0 && bits >= LEAST_BITS && Number.isFinite(bits)
    ? [`has about ${Math.round(bits)} bits of precision`]
    : [];
}
