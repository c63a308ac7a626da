import { refusal } from '@trefoil/core/internal';
import { quantiles } from '@trefoil/primitives';
import { Command, Option } from 'commander';
import { compute, present } from '../compute/compute.js';
import { examples, parseInteger, withComputeFlags } from '../compute/options.js';
import { withColumnFlags, withTextFlags } from '../files/data-file.js';
import { noteAbout } from '../files/read.js';
import { reduceAlongAxis, reduceByColumn } from '../parts/files.js';
import type { ReduceFlags } from '../parts/reduce-parts.js';
import { showNumber } from '../show/output.js';
import { withArrayFile } from '../stream/array-file.js';
import { openRuns } from '../stream/backend-run.js';
import { withoutNaN } from '../stream/numbers.js';
import { FUNCTIONS, reduceFile } from '../stream/reduce.js';
import { readWhole } from '../stream/whole.js';

async function median(path: string, flags: ReduceFlags): Promise<void> {
  if (flags.exact) throw refusal('--exact is for --op sum or mean, not median');
  const {
    values: all,
    count,
    file,
  } = await withArrayFile(path, flags, { anyOrder: true, label: 'reading' }, readWhole);
  const kept = file.skipsNaN ? withoutNaN(all) : all;
  // As for a mean, nothing but NaN gives NaN.
  const values = kept.length > 0 ? kept : all;
  const facts = { count, skipped: file.skipsNaN ? count - kept.length : undefined };
  await compute<Float64Array>(
    {
      run: (where) => quantiles(values, [0.5], where),
      async createJudge() {
        const { judgeQuantiles } = await import('@trefoil/primitives/oracle');
        return (result) => judgeQuantiles(values, [0.5], result);
      },
      fields: ([value]) => ({ op: 'median', value, ...facts }),
      describe: ([value]) => showNumber(value),
    },
    flags,
  );
}

async function reduce(path: string, flags: ReduceFlags): Promise<void> {
  const { op, exact, ddof } = flags;
  if (ddof !== undefined && op !== 'variance') {
    throw refusal(`--ddof is for --op variance, not ${op}`);
  }
  if (flags.by !== undefined) return reduceByColumn(path, flags.by, flags);
  if (flags.axis !== undefined) return reduceAlongAxis(path, flags.axis, flags);
  if (flags.output !== undefined) throw refusal('-o is for --axis or --by; one number is only printed');
  if (op === 'median') return median(path, flags);
  await withArrayFile(path, flags, { anyOrder: true, label: 'reducing' }, async (file) => {
    const skipNaN = file.skipsNaN || undefined;
    const { runs, count, skipped } = await reduceFile(file, await openRuns(flags), op, {
      exact,
      ddof,
      skipNaN,
    });
    const facts = { count, skipped: skipNaN && skipped };
    present(
      { fields: (result) => ({ op, ...result, ...facts }), describe: ({ value }) => showNumber(value) },
      runs,
      flags,
    );
    // Not on stdout, which a script takes for the index.
    const { value, line } = runs[0].result;
    if (line !== undefined && !flags.json)
      noteAbout(path, [`the value at index ${value} is on line ${line}`]);
  });
}

export function reduceCommand(): Command {
  const command = withColumnFlags(new Command('reduce'))
    .description(
      'Reduce an array, an image or a column of a text file, to one number; or to one for each row, column or group',
    )
    .addOption(
      new Option('--op <name>', 'indices count from 0')
        .choices([...Object.keys(FUNCTIONS), 'median'])
        .default('sum'),
    )
    .option('--exact', 'the true sum or mean, rounded once: the same on every backend')
    .option('--ddof <n>', 'the variance divides by the count less this (default: 0)', parseInteger)
    .addOption(
      new Option('--axis <n>', 'reduce along this axis alone, from 0, or from -1 for the last')
        .argParser(parseInteger)
        .conflicts('by'),
    )
    .option('--by <column>', 'reduce each group of rows that have the same text in this column')
    .option('-o, --output <file>', 'for --axis or --by: .npy, .csv or .tsv');
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      ...examples(
        'reduce weights.npy --op argmax',
        'reduce prices.csv --op mean --column price',
        'reduce prices.csv --op median --column price --by item',
        'reduce weights.npy --axis 0',
        'reduce weights.npy --op sum --exact --backend all',
      ),
    )
    .action(reduce);
}
