import type { Backend, Options } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';
import { EXIT } from '../process/exit.js';
import { align, print, printJson } from '../show/output.js';
import { optionsFor } from './backends.js';
import type { ComputeFlags } from './options.js';

/** How a command shows a result. */
export interface Presentation<Result> {
  /** The JSON fields. */
  fields(result: Result): object;
  /** One line for a person. */
  describe(result: Result): string;
  /** Where the contract allows several outcomes: results agree only if this is the same for all. */
  outcome?(result: Result): unknown;
  /** Lines that come before it, of the reference's result under `all`. */
  draw?(result: Result): string[];
}

/** What a command computes, apart from where. */
export interface Computation<Result> extends Presentation<Result> {
  run(options: Options): Promise<Result>;
  /** Asked for only under `all`, since the truth costs more than the result. */
  createJudge(): Promise<(result: Result) => Failure[]>;
  /** Writes the result, the reference's under `all`. Nothing is printed until this has succeeded. */
  save?(result: Result): Promise<void>;
}

export interface Run<Result> {
  backend: Backend;
  result: Result;
  ms: number;
  /** Looked for only under `all`. */
  failures: string[];
}

async function runOn<Result>(computation: Computation<Result>, options: Options): Promise<Run<Result>> {
  let backend: Backend = 'reference';
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
  };
  const start = performance.now();
  const result = await computation.run({ ...options, onBackend });
  return { backend, result, ms: performance.now() - start, failures: [] };
}

function compare<Result>(
  presentation: Presentation<Result>,
  runs: readonly Run<Result>[],
  json: boolean | undefined,
): void {
  const areRight = runs.every(({ failures }) => failures.length === 0);
  const agree = areRight && new Set(runs.map(({ result }) => presentation.outcome?.(result))).size === 1;
  if (!agree) process.exitCode = EXIT.checkFailed;

  if (json) {
    const results = runs.map(({ backend, result, ms, failures }) => ({
      backend,
      ...presentation.fields(result),
      ms,
      passed: failures.length === 0,
      failures,
    }));
    printJson({ backend: 'all', ...presentation.fields(runs[0].result), agree, results });
    return;
  }
  const rows = runs.map(({ backend, result, ms, failures }) => [
    backend,
    presentation.describe(result),
    `${ms.toFixed(1)} ms`,
    failures.length === 0 ? 'right' : `WRONG: ${failures.join('; ')}`,
  ]);
  const difference = areRight
    ? 'Each backend meets the contract, but their outcomes DIFFER.'
    : 'The backends DISAGREE.';
  print(...align(rows), agree ? 'The backends agree: each meets the contract.' : difference);
}

/** Prints the runs that the flags asked for. */
export function present<Result>(
  presentation: Presentation<Result>,
  runs: readonly Run<Result>[],
  flags: ComputeFlags,
): void {
  const [{ backend, result, ms }] = runs;
  if (!flags.json) for (const line of presentation.draw?.(result) ?? []) print(line);
  if (flags.backend === 'all') compare(presentation, runs, flags.json);
  else if (flags.json) printJson({ backend, ...presentation.fields(result), ms });
  else print(presentation.describe(result));
}

/** Runs on the backends that the flags name and prints the outcome. */
export async function compute<Result>(computation: Computation<Result>, flags: ComputeFlags): Promise<void> {
  const runs: Run<Result>[] = [];
  for (const options of await optionsFor(flags)) runs.push(await runOn(computation, options));
  // The judge comes first, so that its failure, or Ctrl-C while it works, replaces no file.
  if (flags.backend === 'all') {
    const judge = await computation.createJudge();
    for (const run of runs) run.failures = judge(run.result).map(({ message }) => message);
  }
  await computation.save?.(runs[0].result);
  present(computation, runs, flags);
}
