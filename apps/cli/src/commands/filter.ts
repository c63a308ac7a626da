import { COMPARISONS, type Comparison, type Conditions, filter } from '@trefoil/aggregated-atomics';
import { type NumericArray, TrefoilError } from '@trefoil/core';
import { Command, InvalidArgumentError } from 'commander';
import { prepareArrayOutput } from '../array-output.js';
import { compute } from '../compute.js';
import {
  asNumbers,
  type ColumnFlags,
  type FileArray,
  readArray,
  withColumnFlags,
  withTextFlags,
} from '../data-file.js';
import { type ComputeFlags, examples, parseNumber, withComputeFlags } from '../options.js';
import { showNumber } from '../output.js';

interface FilterFlags extends ComputeFlags, ColumnFlags, Partial<Record<Comparison, number>> {
  mask?: string;
  indices?: boolean;
  unordered?: boolean;
  output?: string;
}

const MEANINGS: Readonly<Record<Comparison, string>> = {
  gt: 'greater than',
  ge: 'at least',
  lt: 'less than',
  le: 'at most',
  eq: 'equal to',
  ne: 'other than',
};

const SHOWN_VALUES = 10;

function parseThreshold(text: string): number {
  if (/^nan$/i.test(text))
    throw new InvalidArgumentError('Nothing equals NaN; leave it out with --skip-nan.');
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const value = parseNumber(text);
  if (/^[+-]?\d+$/.test(text) && BigInt(text) !== BigInt(value)) {
    throw new InvalidArgumentError(`An f64 cannot hold it; the nearest is ${BigInt(value)}.`);
  }
  return value;
}

function asMask(data: FileArray): Uint8Array {
  const mask = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) {
    if (Number.isNaN(data[i]))
      throw new TrefoilError('invalid-file', `element ${i} is NaN, which is neither yes nor no`);
    mask[i] = Number(Number(data[i]) !== 0);
  }
  return mask;
}

async function conditionsOf(flags: FilterFlags): Promise<Conditions> {
  const conditions: Conditions = Object.fromEntries(COMPARISONS.map((name) => [name, flags[name]]));
  // Only NaN fails this.
  if (flags.skipNan) conditions.ge ??= -Infinity;
  if (flags.mask !== undefined) conditions.mask = await readArray(flags.mask, {}, asMask);
  if (Object.values(conditions).some((condition) => condition !== undefined)) return conditions;
  const names = COMPARISONS.map((name) => `--${name}`).join(', ');
  throw new TrefoilError('invalid-argument', `give a condition: ${names} or --mask`);
}

function preview(kept: NumericArray): string {
  const shown = Array.from(kept.subarray(0, SHOWN_VALUES), showNumber);
  return kept.length === 0 ? '' : `: ${[...shown, ...(kept.length > SHOWN_VALUES ? ['…'] : [])].join(', ')}`;
}

async function filterFile(path: string, flags: FilterFlags): Promise<void> {
  const { indices, unordered, output } = flags;
  const save = output === undefined ? undefined : await prepareArrayOutput(output);
  const conditions = await conditionsOf(flags);
  const { values, dtype } = await readArray(path, flags, (data, dtype) => ({
    values: asNumbers(data),
    dtype,
  }));
  const options = { indices, stable: !unordered };
  await compute<NumericArray>(
    {
      run: (where) => filter(values, conditions, { ...options, ...where }),
      async createJudge() {
        const { judgeFilter } = await import('@trefoil/aggregated-atomics/oracle');
        return (kept) => judgeFilter(values, conditions, options, kept);
      },
      save: save && ((kept) => save(kept, indices ? undefined : dtype)),
      fields: (kept) => ({ count: kept.length, total: values.length, output }),
      describe(kept) {
        const where = indices && kept.length > 0 ? ', at' : '';
        const rest = output === undefined ? where + preview(kept) : `, written to ${output}`;
        return `${kept.length} of ${values.length} kept${flags.backend === 'all' ? '' : rest}`;
      },
    },
    flags,
  );
}

export function filterCommand(): Command {
  const command = withColumnFlags(new Command('filter')).description(
    'Keep the values of a .npy file, or of a column of a text file, that meet every condition',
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
      'after',
      examples(
        'filter weights.npy --gt 0 -o positive.npy',
        'filter prices.csv --column price --ge 10 --lt 20 --indices',
      ),
    )
    .action(filterFile);
}
