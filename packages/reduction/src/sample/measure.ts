import { type Timed, timeRuns } from '@trefoil/core/internal';
import { type Check, checkSum, type Input, sampleInput, signedProbe } from './input.js';
import type { SampleType } from './settings.js';
import type { WithSummer } from './summer.js';

export interface Inputs {
  sample: Input;
  probe: Input;
}

export interface Measurement extends Timed {
  sum: number | bigint;
  passed: boolean;
  check: Check;
  probe: Check & { sum: number | bigint };
}

/** Only the bound on a float sum is wide enough to hide an element, so only floats need a probe at full size. */
const SHORT_PROBE = 2 ** 17 + 3;

export function createInputs(type: SampleType, count: number): Inputs {
  return {
    sample: sampleInput(type, count),
    probe: signedProbe(type, type === 'float' ? count : Math.min(count, SHORT_PROBE)),
  };
}

/** Times and checks the sum of the sample's input, then checks that of the probe. */
export async function measure(
  withSummer: WithSummer,
  inputs: Inputs,
  budgetMs: number,
): Promise<Measurement> {
  const timed = await withSummer(inputs.sample.values, async (summer) => {
    const timing = await timeRuns(summer.run, budgetMs);
    return { ...timing, check: checkSum(inputs.sample, timing.sum, summer.roundings) };
  });
  const probe = await withSummer(inputs.probe.values, async (summer) => {
    const { sum } = await summer.run(1);
    return { ...checkSum(inputs.probe, sum, summer.roundings), sum };
  });
  return { ...timed, probe, passed: timed.check.passed && probe.passed };
}
