import type { Backend, Options } from '@trefoil/core';
import { progress } from '../show/output.js';
import { BENCH_JOBS, type BenchJob, type BenchJobName, type Trial } from './jobs.js';

export type Column = Backend | 'auto';

export interface BenchRow {
  job: BenchJobName;
  size: string;
  /** Median wall times; null where a call would take too long. */
  ms: Partial<Record<Column, number | null>>;
  /** The backend of `auto`'s last call. */
  auto: Backend | null;
  agree: boolean;
}

export interface Lineup {
  /** `auto` comes last, and so finds the backends loaded, as in a program that has run for a while. */
  columns: readonly Column[];
  /** For a second opinion where one backend alone gave a result, the quickest first. */
  witnesses: readonly Backend[];
  device?: GPUDevice;
}

interface Timed {
  ms: number;
  result: unknown;
  backend: Backend;
}

/** A backend stops at the size where a call is expected to take longer. */
const LONGEST_CALL_MS = 1000;
const WARM_UP_MS = 20;
const SAMPLING_MS = 100;

async function time({ run }: Trial, options: Options): Promise<Timed> {
  let backend: Backend = 'reference';
  let result: unknown;
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
  };
  const repeatFor = async (ms: number): Promise<number[]> => {
    const times: number[] = [];
    const end = performance.now() + ms;
    do {
      const start = performance.now();
      result = await run({ ...options, onBackend });
      times.push(performance.now() - start);
    } while (performance.now() < end);
    return times;
  };
  await repeatFor(WARM_UP_MS);
  const times = (await repeatFor(SAMPLING_MS)).sort((a, b) => a - b);
  return { ms: times[(times.length - 1) >> 1], result, backend };
}

async function allAgree(
  trial: Trial,
  runs: readonly Timed[],
  witnesses: readonly Backend[],
): Promise<boolean> {
  const results = runs.map(({ result }) => result);
  const [{ backend: first }] = runs;
  const witness =
    runs.every(({ backend }) => backend === first) && witnesses.find((other) => other !== first);
  if (witness) results.push(await trial.run({ backend: witness }));
  return results.slice(1).every((result) => trial.agree(results[0], result));
}

/** A row for each size that some backend is quick enough for. */
export async function measureJob(
  name: BenchJobName,
  { columns, witnesses, device }: Lineup,
): Promise<BenchRow[]> {
  const { sizes, power, describe, create }: BenchJob = BENCH_JOBS[name];
  const rows: BenchRow[] = [];
  let quick = columns;
  for (const [i, size] of sizes.entries()) {
    if (quick.length === 0) break;
    const trial = await create(size);
    const runs = new Map<Column, Timed>();
    for (const backend of quick) {
      progress(`timing ${name}, ${describe(size)}, on ${backend}`);
      runs.set(backend, await time(trial, { backend, device }));
    }
    rows.push({
      job: name,
      size: describe(size),
      ms: Object.fromEntries(columns.map((column) => [column, runs.get(column)?.ms ?? null])),
      auto: runs.get('auto')?.backend ?? null,
      agree: await allAgree(trial, [...runs.values()], witnesses),
    });
    const growth = (sizes[i + 1] / size) ** power;
    quick = [...runs].filter(([, { ms }]) => ms * growth <= LONGEST_CALL_MS).map(([column]) => column);
  }
  return rows;
}
