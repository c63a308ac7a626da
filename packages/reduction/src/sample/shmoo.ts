import type { SampleContext, SampleRun } from '@trefoil/core';
import { createInputs, measure } from './measure.js';
import { describeFailures } from './report.js';
import type { Settings } from './settings.js';
import type { WithSummer } from './summer.js';

const CELL_BUDGET_MS = 50;

/** A software adapter would take many minutes over the first kernels at the largest sizes. */
const SLOW_MS = 250;

export interface ShmooRow {
  name: string;
  withSummer: WithSummer;
}

/** Times each row at n = 1, 2, 4, … and checks every cell. The lines are CSV, in milliseconds. */
export async function runShmoo(
  { type, n, skipsSlowCells }: Settings,
  rows: readonly ShmooRow[],
  context: SampleContext,
): Promise<SampleRun> {
  const sizes = Array.from({ length: 32 - Math.clz32(n) }, (_, power) => 2 ** power);
  const table = rows.map(({ name }) => ({ kernel: name, ms: [] as (number | null)[] }));
  const failures: string[] = [];

  for (const size of sizes) {
    const inputs = createInputs(type, size);
    for (const [row, { name, withSummer }] of rows.entries()) {
      const last = table[row].ms.at(-1);
      if (last === null || (skipsSlowCells && size > 2 ** 16 && (last ?? 0) > SLOW_MS)) {
        table[row].ms.push(null);
        continue;
      }
      context.onProgress?.(`shmoo: n = ${size} of ${sizes.at(-1)}, kernel ${name}`);
      const measurement = await measure(withSummer, inputs, CELL_BUDGET_MS);
      table[row].ms.push(measurement.ms);
      failures.push(
        ...describeFailures(type, measurement).map((line) => `kernel ${name}, n = ${size}: ${line}`),
      );
    }
  }

  const csv = [
    ['Kernel', ...sizes],
    ...table.map(({ kernel, ms }) => [kernel, ...ms.map((time) => time?.toFixed(5) ?? 'skipped')]),
  ];
  const cells = table.flatMap(({ ms }) => ms);
  const notes = cells.includes(null)
    ? [`a row stops after a run of over ${SLOW_MS} ms; --n=${n} runs every cell`]
    : [];
  return {
    passed: failures.length === 0,
    ms: cells.reduce<number>((total, time) => total + (time ?? 0), 0),
    result: { sizes, rows: table },
    lines: [...csv.map((line) => line.join(', ')), ...notes, ...failures],
  };
}
