// One backend's way through a file. The file is read once, and each chunk goes to every run.
import type { Backend, Options } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';
import { optionsFor } from '../compute/backends.js';
import type { Run } from '../compute/compute.js';
import type { ComputeFlags } from '../compute/options.js';
import { letSignalsRun } from '../process/interrupt.js';
import type { Place } from './array-file.js';

/** A backend that is wrong in one chunk is often wrong in all. */
const MOST_FAILURES = 3;

export class BackendRun {
  readonly #options: Options;
  readonly #isJudged: boolean;
  readonly #failures: string[] = [];
  /** How many calls each backend took, since `auto` chooses for each. */
  readonly #calls = new Map<Backend, number>();
  #ms = 0;

  constructor(options: Options, isJudged: boolean) {
    this.#options = options;
    this.#isJudged = isJudged;
  }

  /** One call of the library. Under `all` it is judged by its contract, so no part of a result goes unjudged. */
  async call<Result>(
    { start, isWhole }: Place,
    run: (options: Options) => Promise<Result>,
    judge: (result: Result) => Promise<Failure[]>,
  ): Promise<Result> {
    const onBackend = (backend: Backend): void => {
      this.#calls.set(backend, (this.#calls.get(backend) ?? 0) + 1);
    };
    await letSignalsRun();
    const begun = performance.now();
    const result = await run({ ...this.#options, onBackend });
    this.#ms += performance.now() - begun;
    if (!this.#isJudged || this.#failures.length >= MOST_FAILURES) return result;
    await letSignalsRun();
    const where = isWhole ? '' : `in the chunk from element ${start}, `;
    for (const { message } of await judge(result)) this.#failures.push(where + message);
    return result;
  }

  finish<Result>(result: Result): Run<Result> {
    // An extremum of nothing but skipped NaN makes no call.
    const named = this.#options.backend === 'auto' ? undefined : this.#options.backend;
    const [backend = named ?? 'reference'] = [...this.#calls].sort(([, a], [, b]) => b - a)[0] ?? [];
    return { backend, result, ms: this.#ms, failures: this.#failures };
  }
}

/** One for each run that the flags ask for, the reference's first. */
export async function openRuns(flags: ComputeFlags): Promise<BackendRun[]> {
  return (await optionsFor(flags)).map((options) => new BackendRun(options, flags.backend === 'all'));
}
