import { cpus } from 'node:os';
import { messageOf, TrefoilError } from '@trefoil/core';
import { describeAdapters } from '@trefoil/runtime-webgpu';
import { Argument, Command, InvalidArgumentError } from 'commander';
import type { Suite } from './measurement.js';
import { reductionOnWasm } from './reduction/wasm.js';
import { reductionOnWebgpu } from './reduction/webgpu.js';
import { formatTable, type RatedRow, rate } from './report.js';

const SUITES: readonly Suite[] = [reductionOnWasm, reductionOnWebgpu];

function parseSamples(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

async function bench(names: string[], { json, samples }: { json?: boolean; samples: number }): Promise<void> {
  const rows: RatedRow[] = [];
  const skipped: string[] = [];
  for (const { name, run } of SUITES.filter((suite) => names.length === 0 || names.includes(suite.name))) {
    const skip = (reason: string): void => void skipped.push(`${name}: ${reason}`);
    const progress = (message: string): void => console.error(`${name}: ${message}`);
    progress('starting');
    try {
      rows.push(...(await run({ samples, skip, progress })).map(rate));
    } catch (error) {
      if (!(error instanceof TrefoilError && error.code === 'backend-unavailable')) throw error;
      skip(error.message);
    }
  }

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
