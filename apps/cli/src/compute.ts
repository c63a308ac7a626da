import type { Backend, Options } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';
import { optionsFor } from './backends.js';
import { EXIT } from './exit.js';
import type { ComputeFlags } from './options.js';
import { align, print, printJson } from './output.js';

/** What a command computes, apart from where. */
export interface Computation<Result> {
  run(options: Options): Promise<Result>;
  /** Asked for only under `all`, since the truth costs more than the result. */
  createJudge(): Promise<(result: Result) => Failure[]>;
  /** Writes the result, the reference's under `all`. Nothing is printed until this has succeeded. */
  save?(result: Result): Promise<void>;
  /** The JSON fields. */
  fields(result: Result): object;
  /** One line for a person. */
  describe(result: Result): string;
  /** Where the contract allows several outcomes: results agree only if this is the same for all. */
  outcome?(result: Result): unknown;
  /** Lines that come before it, of the reference's result under `all`. */
  draw?(result: Result): string[];
}

interface Run<Result> {
  backend: Backend;
  result: Result;
  ms: number;
}

async function runOn<Result>(computation: Computation<Result>, options: Options): Promise<Run<Result>> {
  let backend: Backend = 'reference';
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
  };
  const start = performance.now();
  const result = await computation.run({ ...options, onBackend });
  return { backend, result, ms: performance.now() - start };
}

function compare<Result>(
  computation: Computation<Result>,
  runs: readonly Run<Result>[],
  judge: (result: Result) => Failure[],
  json: boolean | undefined,
): void {
  const judged = runs.map((run) => ({ ...run, failures: judge(run.result).map(({ message }) => message) }));
  const areRight = judged.every(({ failures }) => failures.length === 0);
  const agree = areRight && new Set(runs.map(({ result }) => computation.outcome?.(result))).size === 1;
  if (!agree) process.exitCode = EXIT.checkFailed;

  if (json) {
    const results = judged.map(({ backend, result, ms, failures }) => ({
      backend,
      ...computation.fields(result),
      ms,
      passed: failures.length === 0,
      failures,
    }));
    printJson({ backend: 'all', ...computation.fields(runs[0].result), agree, results });
    return;
  }
  const rows = judged.map(({ backend, result, ms, failures }) => [
    backend,
    computation.describe(result),
    `${ms.toFixed(1)} ms`,
    failures.length === 0 ? 'right' : `WRONG: ${failures.join('; ')}`,
  ]);
  const difference = areRight
    ? 'Each backend meets the contract, but their outcomes DIFFER.'
    : 'The backends DISAGREE.';
  print(...align(rows), agree ? 'The backends agree: each meets the contract.' : difference);
}

/** Runs on the backends that the flags name and prints the outcome. */
export async function compute<Result>(computation: Computation<Result>, flags: ComputeFlags): Promise<void> {
  const runs: Run<Result>[] = [];
  for (const options of await optionsFor(flags)) runs.push(await runOn(computation, options));
  const [{ backend, result, ms }] = runs;
  // The judge comes first, so that a failure to make it replaces no file.
  const judge = flags.backend === 'all' ? await computation.createJudge() : undefined;
  await computation.save?.(result);
  if (!flags.json) for (const line of computation.draw?.(result) ?? []) print(line);
  if (judge) compare(computation, runs, judge, flags.json);
  else if (flags.json) printJson({ backend, ...computation.fields(result), ms });
  else print(computation.describe(result));
}
