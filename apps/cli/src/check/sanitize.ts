// Runs a program on the sanitizer at each subgroup size, and reports.
import { findingsJunitReport } from '@trefoil/oracle/reports';
import { createSanitizer, describeFinding, type Finding, mergeFindings } from '@trefoil/sanitizer';
import { type ProgramReport, sanitizeProgram } from '@trefoil/sanitizer/node';
import type { OutputFlags, SanitizerFlags } from '../compute/options.js';
import { prepareReports } from '../files/report-files.js';
import { EXIT } from '../process/exit.js';
import { SIGNALS, type Signal } from '../process/interrupt.js';
import { jsonText, note, printDiagnostics, printJson } from '../show/output.js';

export interface SanitizeFlags extends OutputFlags, SanitizerFlags {
  seed?: number;
  limit?: Record<string, number>;
  maxIterations?: number;
  output?: string[];
}

type Run = ProgramReport & { subgroupSize: number | 'none' };

interface Summary extends ProgramReport {
  version: 1;
  command: readonly string[];
  seed: number;
  runs: (Pick<Run, 'subgroupSize' | 'status' | 'dispatches'> & { findings: number })[];
  warnings: string[];
}

const NO_DISPATCH =
  'the program made no dispatch on the sanitizer, so nothing was checked. It must run in Node.js, and get WebGPU from navigator.gpu or the package "webgpu"';

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** A signal goes on to the program, and what was found until then is still told. */
async function runAll(command: readonly string[], flags: SanitizeFlags): Promise<Run[]> {
  const { subgroupSize: sizes = [32], seed, allow, limit: limits, maxIterations, json } = flags;
  // A bad size is refused before the first run.
  for (const subgroupSize of sizes) createSanitizer({ subgroupSize });
  const [runs, controller] = [[] as Run[], new AbortController()];
  const passOn = (signal: Signal): void => controller.abort(signal);
  for (const signal of SIGNALS) process.once(signal, passOn);
  for (const subgroupSize of sizes) {
    if (controller.signal.aborted) break;
    if (sizes.length > 1) note(`subgroup size ${subgroupSize}`);
    const report = await sanitizeProgram(command, {
      ...{ subgroupSize, seed, allow, limits, maxIterations },
      stdout: json ? 'stderr' : 'stdout',
      signal: controller.signal,
      onProgress: ({ dispatches, pipeline, entryPoint, workgroupsDone, workgroupCount }) =>
        note(
          `dispatch ${dispatches + 1} (${pipeline || entryPoint}): ${workgroupsDone} of ${workgroupCount} workgroups`,
        ),
    });
    runs.push({ ...report, subgroupSize });
  }
  for (const signal of SIGNALS) process.off(signal, passOn);
  return runs;
}

function summaryOf(command: readonly string[], seed: number, runs: Run[]): Summary {
  const unsupported = [...new Set(runs.flatMap((run) => run.unsupported))];
  return {
    version: 1,
    command,
    seed,
    status: runs.find(({ status }) => status !== 0)?.status ?? 0,
    dispatches: runs.reduce((total, run) => total + run.dispatches, 0),
    findings: mergeFindings(runs.flatMap((run) => run.findings)),
    allowed: mergeFindings(runs.flatMap((run) => run.allowed)),
    unsupported,
    warnings: [...unsupported, ...(runs.some((run) => run.dispatches === 0) ? [NO_DISPATCH] : [])],
    runs: runs.map(({ subgroupSize, status, dispatches, findings }) => ({
      subgroupSize,
      status,
      dispatches,
      findings: findings.length,
    })),
  };
}

function lineOf({ findings, allowed, dispatches, status }: ProgramReport): string {
  const count = (own: Finding[]): string =>
    own.length === 0 ? 'no findings' : counted(own.length, 'finding');
  return [
    `${count(findings)} in ${counted(dispatches, 'dispatch', 'dispatches')}`,
    ...(allowed.length > 0 ? [`${allowed.length} allowed`] : []),
    ...(status === 0 ? [] : [`the program ended with status ${status}`]),
  ].join('; ');
}

export async function sanitize(command: readonly string[], flags: SanitizeFlags): Promise<void> {
  const writeReports = await prepareReports<[Summary]>(flags.output ?? [], {
    '.xml': (summary) => findingsJunitReport(command.join(' '), summary),
    '.json': jsonText,
  });
  const runs = await runAll(command, flags);
  const summary = summaryOf(command, flags.seed ?? 0, runs);
  if (flags.json) printJson(summary);
  else
    for (const finding of summary.findings)
      printDiagnostics(['', ...describeFinding(finding).split('\n'), '']);
  if (runs.length > 1) for (const run of runs) note(`subgroup size ${run.subgroupSize}: ${lineOf(run)}`);
  for (const warning of summary.warnings) note(`warning: ${warning}`);
  note(lineOf(summary));
  await writeReports(summary);
  process.exitCode = summary.findings.length > 0 ? EXIT.checkFailed : summary.status;
}
