import { availableParallelism, cpus } from 'node:os';
import { BACKENDS, type Backend } from '@trefoil/core';
import { Argument, Command } from 'commander';
import { type Column, type Comparison, measure, WORKLOADS } from '../bench/measure.js';
import {
  describeDevice,
  HOW_TO_GET,
  type Opened,
  openBackends,
  requireBackends,
} from '../compute/backends.js';
import { type ComputeFlags, examples, withComputeFlags } from '../compute/options.js';
import { EXIT } from '../process/exit.js';
import { align, note, print, printJson, progress } from '../show/output.js';

interface BenchRow {
  job: string;
  size: string;
  /** Median wall times; null where a call would take too long. */
  ms: Partial<Record<Column, number | null>>;
  /** The backend of `auto`'s last call. */
  auto: Backend | null;
  agree: boolean;
}

const JOB_NAMES = WORKLOADS.map(({ name }) => name);
const USUAL_NAMES = WORKLOADS.filter(({ isExtra }) => !isExtra).map(({ name }) => name);
/** A backend stops at the size where a call is expected to take longer. */
const LONGEST_CALL_MS = 1000;
const LEFT_OUT = '-';

async function chooseBackends({ backend, device: adapter }: ComputeFlags): Promise<Opened> {
  if (backend === undefined) return openBackends(BACKENDS, adapter);
  if (backend !== 'auto') return requireBackends(backend, adapter);
  return { backends: [], missing: [], device: (await openBackends(['webgpu'], adapter)).device };
}

function showTime(ms: number | null | undefined): string {
  if (typeof ms !== 'number') return LEFT_OUT;
  const [value, unit] = ms < 1 ? [1000 * ms, 'µs'] : [ms, 'ms'];
  return `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
}

function tableOf(rows: readonly BenchRow[], columns: readonly Column[]): string[] {
  const rightAligned = (cell: string): string => cell.padStart('reference'.length);
  return align([
    ['job', 'size', ...columns.map(rightAligned), 'auto takes', ''],
    ...rows.map(({ job, size, ms, auto, agree }) => [
      job,
      size,
      ...columns.map((column) => rightAligned(showTime(ms[column]))),
      auto ?? LEFT_OUT,
      agree ? '' : 'DISAGREE',
    ]),
  ]);
}

async function bench(names: string[], flags: ComputeFlags): Promise<void> {
  const { backends, missing, device } = await chooseBackends(flags);
  for (const { backend, reason } of missing) note(`skipping ${backend}: ${reason}. ${HOW_TO_GET[backend]}`);
  const columns: Column[] = [...backends, 'auto'];
  const { backends: witnesses } = await openBackends(['wasm', 'reference']);
  const comparison: Comparison = {
    columns,
    witnesses,
    goesOn: (_, ms) => ms <= LONGEST_CALL_MS,
    // Without --device the calls are a user's own, on Trefoil's device.
    device: flags.device === undefined ? undefined : device,
    onProgress: progress,
  };
  const rows: BenchRow[] = [];
  for (const job of new Set(names.length > 0 ? names : USUAL_NAMES)) {
    for await (const { size, runs, agree } of measure(WORKLOADS[JOB_NAMES.indexOf(job)], comparison)) {
      const ms = Object.fromEntries(columns.map((column) => [column, runs.get(column)?.medianMs ?? null]));
      rows.push({ job, size, ms, auto: runs.get('auto')?.backend ?? null, agree });
    }
  }

  const agree = rows.every((row) => row.agree);
  if (!agree) process.exitCode = EXIT.checkFailed;
  const [cpu, cores] = [cpus()[0]?.model ?? 'unknown', availableParallelism()];
  const adapter = device ? describeDevice(device) : null;
  if (flags.json) {
    printJson({ backend: flags.backend ?? 'all', cpu, cores, adapter, skipped: missing, agree, rows });
    return;
  }
  const hasGaps = rows.some(({ ms }) => Object.values(ms).includes(null));
  print(
    `CPU: ${cpu}, ${cores} ${cores === 1 ? 'core' : 'cores'}`,
    ...(adapter ? [`GPU: ${adapter}`] : []),
    '',
    ...tableOf(rows, columns),
    '',
    `Median times of a warm call, transfers included.${hasGaps ? ` "${LEFT_OUT}" was left out as too slow.` : ''}`,
    agree ? 'The backends agree.' : 'The backends DISAGREE.',
  );
}

export function benchCommand(): Command {
  return withComputeFlags(new Command('bench'), 'all that this machine has')
    .description('Time the backends on this machine, and check that they agree')
    .addArgument(
      new Argument('[jobs...]', `which to time (default: ${USUAL_NAMES.join(', ')})`).choices(JOB_NAMES),
    )
    .addHelpText(...examples('bench', 'bench blur solve --json', 'bench sum --backend webgpu --device 1'))
    .action(bench);
}
