import { HistogramAccumulator, type HistogramOptions, histogram } from '@trefoil/aggregated-atomics';
import type { NumericArray } from '@trefoil/core';
import { Command, InvalidArgumentError } from 'commander';
import { present } from '../compute/compute.js';
import {
  type ComputeFlags,
  examples,
  parseInteger,
  parseNumbers,
  withComputeFlags,
} from '../compute/options.js';
import { type ColumnFlags, withColumnFlags, withTextFlags } from '../files/data-file.js';
import { drawBars } from '../show/bars.js';
import { type ArrayFile, withArrayFile } from '../stream/array-file.js';
import { openRuns } from '../stream/backend-run.js';
import { asNumbers, countNaN } from '../stream/numbers.js';
import { type CountChunks, inTwoPasses } from '../stream/range.js';

interface HistogramFlags extends ComputeFlags, ColumnFlags {
  bins?: number;
  range?: [number, number];
}

function parseRange(text: string): number[] {
  const range = parseNumbers(text);
  if (range.length === 2 && range[0] <= range[1]) return range;
  throw new InvalidArgumentError('It must be two numbers, the lower first, such as 0,2.5.');
}

/** The library's edges for a range that it finds differ from those for one that it is given, as NumPy's do. */
async function optionsOf(
  { bins, range }: HistogramFlags,
  ends: NumericArray | undefined,
): Promise<HistogramOptions> {
  return ends ? { bins: (await histogram(ends, { bins, backend: 'reference' })).edges } : { bins, range };
}

async function histogramOfArray(path: string, flags: HistogramFlags, file: ArrayFile): Promise<void> {
  const backendRuns = await openRuns(flags);
  const tallies: HistogramAccumulator[] = [];
  let count = 0;
  let skipped = 0;
  const countChunks: CountChunks = async (chunks, ends) => {
    const options = await optionsOf(flags, ends);
    for await (const chunk of chunks) {
      const nanCount = flags.skipNan ? countNaN(chunk.values) : 0;
      // NaN is outside any edges, but the library cannot find a range beside it.
      const isTakenOut = nanCount > 0 && !ends && !flags.range;
      const values = isTakenOut ? chunk.values.filter((value) => !Number.isNaN(value)) : chunk.values;
      for (const [i, backendRun] of backendRuns.entries()) {
        tallies[i] ??= new HistogramAccumulator(options);
        await backendRun.call(
          chunk,
          (where) => tallies[i].add(values, where),
          async (result) =>
            (await import('@trefoil/aggregated-atomics/oracle')).judgeHistogram(values, options, result),
        );
        if (!isTakenOut) tallies[i].outside -= nanCount;
      }
      count += chunk.values.length;
      skipped += nanCount;
    }
  };
  await (flags.range ? countChunks(file.chunks(asNumbers)) : inTwoPasses(path, flags, file, countChunks));
  present<HistogramAccumulator>(
    {
      fields: ({ counts, outside, edges }) => ({
        counts: [...counts],
        outside,
        edges: [...edges],
        count,
        skipped: flags.skipNan ? skipped : undefined,
      }),
      draw: (result) => drawBars(result, process.stdout.columns || 80),
      describe: ({ outside }) =>
        `${count - skipped - outside} in the bins, ${outside} outside${skipped ? `, ${skipped} skipped` : ''}`,
    },
    backendRuns.map((backendRun, i) => backendRun.finish(tallies[i])),
    flags,
  );
}

async function histogramOfFile(path: string, flags: HistogramFlags): Promise<void> {
  // Refuses a bad number of bins before a first pass, which may be long.
  if (!flags.range) await histogram(new Float64Array(), { bins: flags.bins, backend: 'reference' });
  const plan = { anyOrder: true, label: flags.range ? 'counting' : 'finding the range' };
  await withArrayFile(path, flags, plan, (file) => histogramOfArray(path, flags, file));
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
      ...examples('histogram weights.npy --bins 20 --range -1,1', 'histogram prices.csv --column price'),
    )
    .action(histogramOfFile);
}
