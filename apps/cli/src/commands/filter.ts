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
import { reworded } from '../files.js';
import { type ComputeFlags, examples, parseNumber, withComputeFlags } from '../options.js';
import { note, showNumber } from '../output.js';

interface FilterFlags extends ComputeFlags, ColumnFlags, Partial<Record<Comparison, number>> {
  mask?: string;
  indices?: boolean;
  unordered?: boolean;
  output?: string;
}

interface Mask {
  data: Uint8Array;
  shape: readonly number[];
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

function parseThreshold(text: string, earlier: number | undefined): number {
  // The last would win unseen, where the help says that every condition holds.
  if (earlier !== undefined)
    throw new InvalidArgumentError(`It is given already, as ${earlier}; each condition may be given once.`);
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

async function readMask(path: string): Promise<Mask> {
  try {
    return await readArray(path, {}, (data, _, shape) => ({ data: asMask(data), shape }));
  } catch (cause) {
    // The flags that the reader would suggest apply only to the values' file.
    const advice = '; a mask must be a .npy, or one column of numbers';
    throw reworded(cause, /; [^;]*--(column|header|decimal|delimiter|skip-nan)\b.*/, advice);
  }
}

/** A flat mask may serve any shape. A transposed one has the right length, but picks the wrong elements. */
function checkMaskShape(mask: readonly number[], values: readonly number[]): void {
  const [own, wanted] = [mask, values].map((shape) => shape.filter((side) => side !== 1));
  if (own.length < 2 || wanted.length < 2 || own.join() === wanted.join()) return;
  throw new TrefoilError(
    'invalid-argument',
    `the mask's shape is (${mask.join(', ')}), but must be that of the values, (${values.join(', ')})`,
  );
}

/** NumPy would round the threshold to f32, and so find the values that this does not. */
function noteUnequalled(flags: FilterFlags): void {
  for (const name of ['eq', 'ne'] as const) {
    const threshold = flags[name];
    if (threshold !== undefined && Math.fround(threshold) !== threshold)
      note(`--${name}: no float32 equals ${threshold}; the nearest is ${Math.fround(threshold)}`);
  }
}

function conditionsOf(flags: FilterFlags, mask: Mask | undefined): Conditions {
  const conditions: Conditions = Object.fromEntries(COMPARISONS.map((name) => [name, flags[name]]));
  // Only NaN fails this.
  if (flags.skipNan) conditions.ge ??= -Infinity;
  if (mask) conditions.mask = mask.data;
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
  const mask = flags.mask === undefined ? undefined : await readMask(flags.mask);
  const conditions = conditionsOf(flags, mask);
  const { values, dtype, shape } = await readArray(path, flags, (data, dtype, shape) => ({
    values: asNumbers(data),
    dtype,
    shape,
  }));
  if (mask) checkMaskShape(mask.shape, shape);
  if (dtype === 'float32') noteUnequalled(flags);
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
