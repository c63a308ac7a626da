import { COMPARISONS, type Comparison, type Conditions, filter } from '@trefoil/aggregated-atomics';
import { type AnyArray, type NumericArray, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { Dtype } from '@trefoil/formats';
import { Command, InvalidArgumentError } from 'commander';
import { present } from '../compute/compute.js';
import { type ComputeFlags, examples, parseExactly, withComputeFlags } from '../compute/options.js';
import { type AppendValues, checkArrayOutput, writeArray } from '../files/array-output.js';
import { type ColumnFlags, withColumnFlags, withTextFlags } from '../files/data-file.js';
import { note, SHOWN_VALUES, showFirst } from '../show/output.js';
import { type ArrayFile, withArrayFile } from '../stream/array-file.js';
import { type BackendRun, openRuns } from '../stream/backend-run.js';
import { type MaskedChunk, withMask } from '../stream/mask.js';

interface FilterFlags extends ComputeFlags, ColumnFlags, Partial<Record<Comparison, number | bigint>> {
  mask?: string;
  indices?: boolean;
  unordered?: boolean;
  output?: string;
}

/** What one backend has kept. */
interface Kept {
  count: number;
  first: (number | bigint)[];
}

const MEANINGS: Readonly<Record<Comparison, string>> = {
  gt: 'greater than',
  ge: 'at least',
  lt: 'less than',
  le: 'at most',
  eq: 'equal to',
  ne: 'other than',
};

/** So many elements have indices that fit a uint32. */
const NARROW_COUNT = 2 ** 32;

function parseThreshold(text: string, earlier: number | bigint | undefined): number | bigint {
  // The last would win unseen, where the help says that every condition holds.
  if (earlier !== undefined)
    throw new InvalidArgumentError(`It is given already, as ${earlier}; each condition may be given once.`);
  if (/^nan$/i.test(text))
    throw new InvalidArgumentError('Nothing equals NaN; leave it out with --skip-nan.');
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return parseExactly(text);
}

function checkThresholds({ dtype }: ArrayFile, flags: FilterFlags): void {
  for (const name of COMPARISONS) {
    const threshold = flags[name];
    if (typeof threshold === 'bigint' && !dtype.endsWith('int64'))
      throw refusal(
        `--${name} ${threshold}: an f64 cannot hold it; the nearest is ${BigInt(Number(threshold))}`,
      );
  }
}

/** NumPy would round the threshold to f32, and so find the values that this does not. */
function noteUnequalled(flags: FilterFlags): void {
  for (const name of ['eq', 'ne'] as const) {
    const threshold = flags[name];
    if (typeof threshold === 'number' && Math.fround(threshold) !== threshold)
      note(`--${name}: no float32 equals ${threshold}; the nearest is ${Math.fround(threshold)}`);
  }
}

function conditionsOf(flags: FilterFlags): Conditions<never, number | bigint> {
  const conditions: Conditions<never, number | bigint> = Object.fromEntries(
    COMPARISONS.map((name) => [name, flags[name]]),
  );
  // Only NaN fails this.
  if (flags.skipNan) conditions.ge ??= -Infinity;
  if (flags.mask !== undefined || Object.values(conditions).some((condition) => condition !== undefined))
    return conditions;
  const names = COMPARISONS.map((name) => `--${name}`).join(', ');
  throw refusal(`give a condition: ${names} or --mask`);
}

/** From a chunk's indices to the file's, in place while they fit. */
function shifted(indices: NumericArray, { start, values }: MaskedChunk<AnyArray>): NumericArray {
  const result = start + values.length > NARROW_COUNT ? new Float64Array(indices) : indices;
  if (start > 0) for (let i = 0; i < result.length; i++) result[i] += start;
  return result;
}

async function filterChunk(
  backendRun: BackendRun,
  chunk: MaskedChunk<AnyArray>,
  flags: FilterFlags,
): Promise<AnyArray> {
  const { values, gaps, mask: given } = chunk;
  const mask = gaps?.map((gap, i) => (gap ? 0 : (given?.[i] ?? 1))) ?? given;
  const conditions = { ...conditionsOf(flags), mask };
  const options = { indices: flags.indices, stable: !flags.unordered };
  const kept = await backendRun.call<AnyArray>(
    chunk,
    (where) => filter(values, conditions, { ...options, ...where }),
    async (result) =>
      (await import('@trefoil/aggregated-atomics/oracle')).judgeFilter(values, conditions, options, result),
  );
  return flags.indices ? shifted(kept as NumericArray, chunk) : kept;
}

function outputTypeOf({ dtype, header }: ArrayFile, { indices }: FilterFlags): Dtype {
  if (!indices) return dtype;
  return header && header.count > NARROW_COUNT ? 'int64' : 'uint32';
}

async function filterArray(file: ArrayFile, flags: FilterFlags): Promise<void> {
  const { indices, output } = flags;
  checkThresholds(file, flags);
  const backendRuns = await openRuns(flags);
  const results: Kept[] = backendRuns.map(() => ({ count: 0, first: [] }));
  // Text does not tell its length before the type of its indices must be chosen.
  const mostRows = indices && !file.header && /\.npy$/i.test(output ?? '') ? NARROW_COUNT : Infinity;
  let total = 0;
  await withMask(flags.mask, file, file.chunks(), (chunks) => {
    const run = async (append?: AppendValues): Promise<void> => {
      for await (const chunk of chunks) {
        total += chunk.values.length;
        if (total > mostRows) {
          const message = `a .npy of indices is for text of at most ${mostRows} rows; write them to a .txt`;
          throw new TrefoilError('limit-exceeded', message);
        }
        for (const [i, backendRun] of backendRuns.entries()) {
          const kept = await filterChunk(backendRun, chunk, flags);
          results[i].count += kept.length;
          results[i].first.push(...kept.subarray(0, SHOWN_VALUES - results[i].first.length));
          if (i === 0) await append?.(kept);
        }
      }
    };
    if (file.dtype === 'float32') noteUnequalled(flags);
    return output === undefined ? run() : writeArray(output, outputTypeOf(file, flags), run);
  });
  present<Kept>(
    {
      fields: ({ count }) => ({ count, total, output }),
      describe(kept) {
        const where = indices && kept.count > 0 ? ', at' : '';
        const rest =
          output === undefined ? where + showFirst(kept.first, kept.count) : `, written to ${output}`;
        return `${kept.count} of ${total} kept${flags.backend === 'all' ? '' : rest}`;
      },
    },
    backendRuns.map((backendRun, i) => backendRun.finish(results[i])),
    flags,
  );
}

async function filterFile(path: string, flags: FilterFlags): Promise<void> {
  const { indices, unordered, mask, output } = flags;
  if (output !== undefined) await checkArrayOutput(output);
  conditionsOf(flags);
  if (path === '-' && mask === '-') throw refusal('standard input cannot be both the values and the mask');
  const anyOrder = unordered && !indices && mask === undefined;
  await withArrayFile(path, flags, { anyOrder, label: 'filtering' }, (file) =>
    filterArray(file, { ...flags, skipNan: file.skipsNaN }),
  );
}

export function filterCommand(): Command {
  const command = withColumnFlags(new Command('filter')).description(
    'Keep the values of an array or image, or of a column of a text file, that meet every condition',
  );
  for (const name of COMPARISONS)
    command.option(`--${name} <x>`, `keep values ${MEANINGS[name]} x`, parseThreshold);
  command
    .option('--mask <file>', 'keep values where this array of the same length is not 0')
    .option('--indices', "give the kept values' indices, from 0")
    .option('--unordered', 'allow any order')
    .option('-o, --output <file>', '.npy, or .csv, .tsv or .txt for one number a line');
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      ...examples(
        'filter weights.npy --gt 0 -o positive.npy',
        'filter prices.csv --column price --ge 10 --lt 20 --indices',
      ),
    )
    .action(filterFile);
}
