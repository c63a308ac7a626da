import { type Histogram, histogram } from '@trefoil/aggregated-atomics';
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { Command, InvalidArgumentError } from 'commander';
import { drawBars } from '../bars.js';
import { compute } from '../compute.js';
import { asNumbers, type ColumnFlags, readArray, withColumnFlags, withTextFlags } from '../data-file.js';
import { type ComputeFlags, examples, parseInteger, parseNumbers, withComputeFlags } from '../options.js';

interface HistogramFlags extends ComputeFlags, ColumnFlags {
  bins?: number;
  range?: [number, number];
}

function parseRange(text: string): number[] {
  const range = parseNumbers(text);
  if (range.length === 2 && range[0] <= range[1]) return range;
  throw new InvalidArgumentError('It must be two numbers, the lower first, such as 0,2.5.');
}

function valuesToCount(all: NumericArray, { skipNan, range }: HistogramFlags): NumericArray {
  const bad = range
    ? -1
    : all.findIndex((value) => !Number.isFinite(value) && !(skipNan && Number.isNaN(value)));
  if (bad >= 0) {
    const advice = `give --range${Number.isNaN(all[bad]) ? ', or leave it out with --skip-nan' : ''}`;
    throw new TrefoilError(
      'invalid-argument',
      `the value at index ${bad} is ${all[bad]}, so the values have no range; ${advice}`,
    );
  }
  return skipNan ? all.filter((value) => !Number.isNaN(value)) : all;
}

async function histogramOfFile(path: string, flags: HistogramFlags): Promise<void> {
  const { count, values } = await readArray(path, flags, (data) => ({
    count: data.length,
    values: valuesToCount(asNumbers(data), flags),
  }));
  const options = { bins: flags.bins, range: flags.range };
  const skipped = flags.skipNan ? count - values.length : undefined;
  await compute<Histogram>(
    {
      run: (where) => histogram(values, { ...options, ...where }),
      async createJudge() {
        const { judgeHistogram } = await import('@trefoil/aggregated-atomics/oracle');
        return (result) => judgeHistogram(values, options, result);
      },
      fields: ({ counts, outside, edges }) => ({
        counts: [...counts],
        outside,
        edges: [...edges],
        count,
        skipped,
      }),
      draw: (result) => drawBars(result, process.stdout.columns || 80),
      describe: ({ outside }) =>
        `${values.length - outside} in the bins, ${outside} outside${skipped ? `, ${skipped} skipped` : ''}`,
    },
    flags,
  );
}

export function histogramCommand(): Command {
  const command = withColumnFlags(new Command('histogram'))
    .description(
      'Count the values of a .npy file, or of a column of a text file, in equal bins, and draw them',
    )
    .option('--bins <n>', 'how many bins (default: 10)', parseInteger)
    .option('--range <low,high>', 'the outer edges (default: the least and the greatest value)', parseRange);
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      'after',
      examples('histogram weights.npy --bins 20 --range -1,1', 'histogram prices.csv --column price'),
    )
    .action(histogramOfFile);
}
