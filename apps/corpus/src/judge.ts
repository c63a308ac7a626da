// One verdict on one port.
import { contractOf } from '@trefoil/cli/dist/jobs/contracts.js';
import { type CheckOptions, type Contract, check, checkAgainst, signatureContract } from '@trefoil/oracle';
import { type ReadyPort, runnerOf } from './materialise.js';
import { REFERENCES } from './references.js';
import type { CheckResult, RivalName, RivalResult } from './results.js';
import { allcloseOf } from './rivals/allclose.js';
import { runRival } from './rivals/rival.js';
import { SAMPLES } from './rivals/samples.js';

export async function judgeByTrefoil(ready: ReadyPort, options: CheckOptions<object>): Promise<CheckResult> {
  const contract = await contractOf(ready.port.job, {});
  const start = performance.now();
  const report = await check(contract, await runnerOf(ready, contract), { explains: false, ...options });
  const { seed, verdict, cases, coverage, counterexample } = report;
  const summary = { seed, verdict, cases, seconds: Math.round(performance.now() - start) / 1000 };
  if (!counterexample) return { ...summary, leftOut: coverage.leftOut };
  const { kind = 'wrong', message } = counterexample.failures[0];
  // A typing error in a port is not its fault being found.
  if (kind === 'did-not-load') throw new Error(message);
  return {
    ...summary,
    failure: { kind, message, case: counterexample.name, sizes: counterexample.firstSizes },
  };
}

async function judgeByReference(ready: ReadyPort): Promise<RivalResult> {
  const [signature, reference] = REFERENCES[ready.port.job] ?? [];
  if (!signature || !reference) return { verdict: 'skipped', reason: 'the job has no plain reference here' };
  const runner = await runnerOf(ready, { ...signatureContract(signature), name: ready.port.job });
  const { verdict, counterexample } = await checkAgainst(reference, signature, runner, {
    seed: 1,
    explains: false,
  });
  return { verdict, reason: counterexample?.failures[0].message };
}

export async function judgeByRival(ready: ReadyPort, name: RivalName): Promise<RivalResult> {
  if (name === 'against') return judgeByReference(ready);
  const { job } = ready.port;
  const contract = (await contractOf(job, {})) as Contract<object, object>;
  const trial =
    name === 'allclose' ? allcloseOf(contract) : (SAMPLES[job]?.() ?? { skipped: 'the job is no sample' });
  return runRival(trial, contract, await runnerOf(ready, contract));
}
