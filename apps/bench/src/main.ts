import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { messageOf } from '@trefoil/core';
import { describeAdapters } from '@trefoil/runtime-webgpu';
import { Argument, Command, InvalidArgumentError } from 'commander';
import type { Outcome, Suite } from './measurement.js';
import { formatTable, rate } from './report.js';
import { SUITES } from './suites.js';

function runInOwnProcess(suite: Suite, samples: number): Outcome {
  const runner = fileURLToPath(new URL('run-suite.js', import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [runner, `${SUITES.indexOf(suite)}`, `${samples}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${suite.name} failed`);
  return JSON.parse(stdout);
}

function parseSamples(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

async function bench(names: string[], { json, samples }: { json?: boolean; samples: number }): Promise<void> {
  const outcomes = SUITES.filter(({ name }) => names.length === 0 || names.includes(name)).map((suite) =>
    runInOwnProcess(suite, samples),
  );
  const rows = outcomes.flatMap((outcome) => outcome.rows).map(rate);
  const skipped = outcomes.flatMap((outcome) => outcome.skipped);

  const [adapter] = await describeAdapters().catch(() => []);
  const machine = {
    cpu: cpus()[0]?.model,
    node: process.version,
    adapter: adapter?.name ?? 'no WebGPU adapter',
  };
  if (json) {
    console.log(JSON.stringify({ machine, rows, skipped }, null, 2));
    return;
  }
  console.log(`${machine.cpu}; Node.js ${machine.node}; ${machine.adapter}\n\n${formatTable(rows)}`);
  for (const reason of skipped) console.log(`\nSkipped ${reason}`);
}

await new Command('pnpm bench')
  .description('Times Trefoil beside its peers, and checks every result.')
  .addArgument(
    new Argument('[suites...]', 'which to run (default: all)').choices(SUITES.map(({ name }) => name)),
  )
  .option('--json', 'print one JSON object')
  .option('--samples <count>', 'timed samples of each job', parseSamples, 21)
  .action(bench)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(`bench: ${messageOf(error)}`);
    process.exitCode = 1;
  });
