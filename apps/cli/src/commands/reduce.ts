import { type NumericArray, TrefoilError } from '@trefoil/core';
import { argmax, argmin, max, mean, min, sum, variance } from '@trefoil/reduction';
import { Command, Option } from 'commander';
import { type Computation, compute } from '../compute.js';
import {
  asNumbers,
  type ColumnFlags,
  type FileArray,
  readArray,
  withColumnFlags,
  withTextFlags,
} from '../data-file.js';
import { type ComputeFlags, examples, parseInteger, withComputeFlags } from '../options.js';
import { showNumber } from '../output.js';

const FUNCTIONS = { sum, min, max, argmin, argmax, mean, variance };

type Operation = keyof typeof FUNCTIONS;
type Value = number | bigint;

interface ReduceFlags extends ComputeFlags, ColumnFlags {
  op: Operation;
  exact?: boolean;
  ddof?: number;
}

/** The library has no 64-bit integers, so their sum is made of the sums of their words. */
interface Input {
  values: NumericArray;
  highWords?: Int32Array | Uint32Array;
}

function adapt(data: FileArray, operation: Operation): Input {
  if (!(data instanceof BigInt64Array || data instanceof BigUint64Array)) return { values: data };
  if (operation !== 'sum') return { values: asNumbers(data) };
  const words = new Uint32Array(data.buffer, data.byteOffset, 2 * data.length);
  const values = new Uint32Array(data.length);
  const highWords = new (data instanceof BigInt64Array ? Int32Array : Uint32Array)(data.length);
  for (let i = 0; i < data.length; i++) {
    values[i] = words[2 * i];
    highWords[i] = words[2 * i + 1];
  }
  return { values, highWords };
}

function countNaN(values: NumericArray): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) count += Number(Number.isNaN(values[i]));
  return count;
}

function computationOf({ values, highWords }: Input, flags: ReduceFlags): Computation<Value[]> {
  const { op, exact, ddof, skipNan: skipNaN } = flags;
  const options = { exact, ddof, skipNaN };
  const parts = highWords ? [values, highWords] : [values];
  const join = ([low, high]: Value[]): Value => (highWords ? BigInt(low) + (BigInt(high) << 32n) : low);
  const skipped = skipNaN ? { skipped: countNaN(values) } : {};
  const reducePart: (part: NumericArray, options: object) => Promise<Value> = FUNCTIONS[op];
  return {
    run: (where) => Promise.all(parts.map((part) => reducePart(part, { ...options, ...where }))),
    async createJudge() {
      const { judgeNumber } = await import('@trefoil/oracle');
      const { expectationOf } = await import('@trefoil/reduction/oracle');
      const expectations = parts.map((part) => expectationOf(op, [part], options));
      return (results) => results.flatMap((result, i) => judgeNumber(op, expectations[i], result));
    },
    fields: (results) => ({ op, value: join(results), count: values.length, ...skipped }),
    describe: (results) => showNumber(join(results)),
  };
}

async function reduce(path: string, flags: ReduceFlags): Promise<void> {
  if (flags.ddof !== undefined && flags.op !== 'variance') {
    throw new TrefoilError('invalid-argument', `--ddof is for --op variance, not ${flags.op}`);
  }
  await compute(computationOf(await readArray(path, flags, (data) => adapt(data, flags.op)), flags), flags);
}

export function reduceCommand(): Command {
  const command = withColumnFlags(new Command('reduce'))
    .description('Reduce a .npy file, or a column of a text file, to one number')
    .addOption(
      new Option('--op <name>', 'indices count from 0').choices(Object.keys(FUNCTIONS)).default('sum'),
    )
    .option('--exact', 'the true sum or mean, rounded once: the same on every backend')
    .option('--ddof <n>', 'the variance divides by the count less this (default: 0)', parseInteger);
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      'after',
      examples(
        'reduce weights.npy --op argmax',
        'reduce prices.csv --op mean --column price',
        'reduce weights.npy --op sum --exact --backend all',
      ),
    )
    .action(reduce);
}
