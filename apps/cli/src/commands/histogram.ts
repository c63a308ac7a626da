import { HistogramAccumulator, type HistogramOptions, histogram } from '@trefoil/aggregated-atomics';
import type { BigIntArray } from '@trefoil/core';
import { Command, InvalidArgumentError } from 'commander';
import { present } from '../compute/compute.js';
import {
  type ComputeFlags,
  examples,
  parseExactly,
  parseInteger,
  parseNumbers,
  withComputeFlags,
} from '../compute/options.js';
import { type ColumnFlags, type FileArray, withColumnFlags, withTextFlags } from '../files/data-file.js';
import { drawBars } from '../show/bars.js';
import { type ArrayFile, withArrayFile } from '../stream/array-file.js';
import { openRuns } from '../stream/backend-run.js';
import { asNumbers, type IntegerBins, integerBinsOf } from '../stream/integer-bins.js';
import { countNaN, withoutGaps, withoutNaN } from '../stream/numbers.js';
import { type CountChunks, inTwoPasses } from '../stream/range.js';

interface HistogramFlags extends ComputeFlags, ColumnFlags {
  bins: number;
  range?: (number | bigint)[];
}

function parseRange(text: string): (number | bigint)[] {
  const parts = text.split(',').map((part) => part.trim());
  const range = parseNumbers(text).map((end, i) =>
    /^[+-]?\d+$/.test(parts[i]) ? parseExactly(parts[i]) : end,
  );
  if (range.length === 2 && range[0] <= range[1]) return range;
  throw new InvalidArgumentError('It must be two numbers, the lower first, such as 0,2.5.');
}

/** The library's edges for a range that it finds differ from those for one that it is given, as NumPy's do. */
async function optionsOf(
  { bins, range }: HistogramFlags,
  ends: FileArray | undefined,
): Promise<HistogramOptions> {
  if (ends) return { bins: (await histogram(asNumbers(ends), { bins, backend: 'reference' })).edges };
  return { bins, range: range && [Number(range[0]), Number(range[1])] };
}

async function histogramOfArray(path: string, flags: HistogramFlags, file: ArrayFile): Promise<void> {
  const backendRuns = await openRuns(flags);
  const tallies: HistogramAccumulator[] = [];
  let count = 0;
  let skipped = 0;
  let exact: IntegerBins | undefined;
  const countChunks: CountChunks = async (chunks, ends) => {
    const { bins, range } = flags;
    if (file.dtype.endsWith('int64')) exact = integerBinsOf(range ?? ends ?? [], bins);
    const options: HistogramOptions = exact ? { bins, range: [0, bins] } : await optionsOf(flags, ends);
    for await (const stored of chunks) {
      const chunk = withoutGaps(stored);
      const nanCount = file.skipsNaN ? countNaN(chunk.values) : 0;
      // NaN is outside any edges, but the library cannot find a range beside it.
      const isTakenOut = nanCount > 0 && !ends && !range;
      const kept = isTakenOut ? withoutNaN(chunk.values) : chunk.values;
      const values = exact ? exact.keysOf(kept as BigIntArray) : asNumbers(kept);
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
  await (flags.range ? countChunks(file.chunks()) : inTwoPasses(path, flags, file, countChunks));
  [count, skipped] = [count + file.gapCount, skipped + file.gapCount];
  present<HistogramAccumulator>(
    {
      fields: ({ counts, outside, edges }) => ({
        counts: [...counts],
        outside,
        edges: exact?.edges.map(Number) ?? [...edges],
        integerEdges: exact?.edges,
        count,
        skipped: file.skipsNaN ? skipped : undefined,
      }),
      draw: ({ counts, edges }) =>
        drawBars({ counts, edges: exact?.edges ?? edges }, process.stdout.columns || 80),
      describe: ({ outside }) =>
        `${count - skipped - outside} in the bins, ${outside} outside${skipped ? `, ${skipped} skipped` : ''}`,
    },
    backendRuns.map((backendRun, i) => backendRun.finish(tallies[i])),
    flags,
  );
}

async function histogramOfFile(path: string, flags: HistogramFlags): Promise<void> {
  // Refuses a bad number of bins before a first pass, which may be long.
  await histogram(new Float64Array(), { bins: flags.bins, backend: 'reference' });
  const plan = { anyOrder: true, label: flags.range ? 'counting' : 'finding the range' };
  await withArrayFile(path, flags, plan, (file) => histogramOfArray(path, flags, file));
}

export function histogramCommand(): Command {
  const command = withColumnFlags(new Command('histogram'))
    .description(
      'Count the values of an array or image, or of a column of a text file, in equal bins, and draw them',
    )
    .option('--bins <n>', 'how many bins', parseInteger, 10)
    .option('--range <low,high>', 'the outer edges (default: the least and the greatest value)', parseRange);
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      ...examples('histogram weights.npy --bins 20 --range -1,1', 'histogram prices.csv --column price'),
    )
    .action(histogramOfFile);
}
