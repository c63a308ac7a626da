// Times the samples' workloads on each backend. `trefoil bench` and the project's own benchmarks both use it.
import { isDeepStrictEqual } from 'node:util';
import type { Backend, Options, Workload, WorkloadCall } from '@trefoil/core';
import { SAMPLES } from '../samples/list.js';

export const WORKLOADS: readonly Workload[] = SAMPLES.flatMap(({ workloads = [] }) => workloads);

export type Column = Backend | 'auto';

export interface Timings {
  medianMs: number;
  /** Ascending. */
  times: number[];
  result: unknown;
  /** Of the last call. */
  backend: Backend;
}

export interface Comparison {
  /** `auto` comes last, and so finds the backends loaded, as in a program that has run for a while. */
  columns: readonly Column[];
  /** For a second opinion where one backend alone gave a result, the quickest first. */
  witnesses: readonly Backend[];
  /** Whether a backend goes on to the next size, at which a call is expected to take `ms`. */
  goesOn(column: Column, ms: number, bestMs: number): boolean;
  device?: GPUDevice | undefined;
  onProgress?(message: string): void;
}

export interface Measured {
  size: string;
  runs: Map<Column, Timings>;
  agree: boolean;
}

/** Each phase has at least so many calls, unless they are long. */
const LEAST = { calls: 3, unlessMs: 500 };

export async function time(
  { run }: WorkloadCall,
  options: Options,
  warmUpMs = 20,
  samplingMs = 50,
): Promise<Timings> {
  let backend: Backend = 'reference';
  let result: unknown;
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
  };
  const repeatFor = async (ms: number): Promise<number[]> => {
    const [times, begin]: [number[], number] = [[], performance.now()];
    while (performance.now() - begin < (times.length < LEAST.calls ? LEAST.unlessMs : ms)) {
      const start = performance.now();
      result = await run({ ...options, onBackend });
      times.push(performance.now() - start);
    }
    return times;
  };
  await repeatFor(warmUpMs);
  const times = (await repeatFor(samplingMs)).sort((a, b) => a - b);
  return { medianMs: times[(times.length - 1) >> 1], times, result, backend };
}

export async function allAgree(
  call: WorkloadCall,
  runs: Timings[],
  witnesses: readonly Backend[] = [],
): Promise<boolean> {
  const results = runs.map(({ result }) => result);
  const [{ backend: first }] = runs;
  const witness =
    runs.every(({ backend }) => backend === first) && witnesses.find((other) => other !== first);
  if (witness) results.push(await call.run({ backend: witness }));
  return results.slice(1).every((result) => (call.agree ?? isDeepStrictEqual)(results[0], result));
}

/** Ends at the size that no backend goes on to. */
export async function* measure(workload: Workload, comparison: Comparison): AsyncGenerator<Measured> {
  const { name, sizes, power = 1 } = workload;
  let { columns } = comparison;
  for (const [i, size] of sizes.entries()) {
    if (columns.length === 0) return;
    const call = await workload.create(size);
    const runs = new Map<Column, Timings>();
    for (const backend of columns) {
      comparison.onProgress?.(`timing ${name}, ${call.size}, on ${backend}`);
      runs.set(backend, await time(call, { backend, device: comparison.device }));
    }
    yield { size: call.size, runs, agree: await allAgree(call, [...runs.values()], comparison.witnesses) };
    const next = [...runs.values()].map(({ medianMs }) => medianMs * (sizes[i + 1] / size) ** power);
    columns = columns.filter((column, at) => comparison.goesOn(column, next[at], Math.min(...next)));
  }
}
