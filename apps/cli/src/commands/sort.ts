import type { Options } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';
import { argsort, sort } from '@trefoil/primitives';
import { Command } from 'commander';
import { compute } from '../compute/compute.js';
import { type ComputeFlags, examples, withComputeFlags } from '../compute/options.js';
import { checkArrayOutput, writeArray } from '../files/array-output.js';
import { type ColumnFlags, type FileArray, withColumnFlags, withTextFlags } from '../files/data-file.js';
import { SHOWN_VALUES, showFirst } from '../show/output.js';
import { withArrayFile } from '../stream/array-file.js';
import { countNaN } from '../stream/numbers.js';
import { readWhole } from '../stream/whole.js';

interface SortFlags extends ComputeFlags, ColumnFlags {
  descending?: boolean;
  indices?: boolean;
  output?: string;
}

async function sortFile(path: string, flags: SortFlags): Promise<void> {
  const { descending, indices, output, skipNan } = flags;
  if (output !== undefined) await checkArrayOutput(output);
  const plan = { anyOrder: !indices, label: 'reading' };
  const [dtype, keys] = await withArrayFile(
    path,
    flags,
    plan,
    async (file) => [file.dtype, await readWhole(file)] as const,
  );
  // NaN is left out after the sort, so that an index still counts every value.
  const skipped = skipNan ? countNaN(keys) : 0;
  const kept = (sorted: FileArray): FileArray =>
    descending ? sorted.subarray(skipped) : sorted.subarray(0, keys.length - skipped);

  await compute<FileArray>(
    {
      run: (where: Options) => (indices ? argsort : sort)(keys, { ...where, descending }),
      async createJudge(): Promise<(result: FileArray) => Failure[]> {
        const { judgeArgsort, judgeSort } = await import('@trefoil/primitives/oracle');
        return (result) => (indices ? judgeArgsort : judgeSort)(keys, { descending }, result);
      },
      save: async (result) => {
        if (output !== undefined)
          await writeArray(output, indices ? 'uint32' : dtype, (append) => append(kept(result)));
      },
      fields: (result) => ({
        first: [...kept(result).subarray(0, SHOWN_VALUES)],
        count: keys.length,
        skipped: skipNan ? skipped : undefined,
        output,
      }),
      describe(result) {
        const rest = output === undefined ? showFirst(kept(result)) : `, written to ${output}`;
        return `${keys.length - skipped} sorted${flags.backend === 'all' ? '' : rest}`;
      },
    },
    flags,
  );
}

export function sortCommand(): Command {
  const command = withColumnFlags(new Command('sort'))
    .description('Sort the values of a .npy file, or of a column of a text file')
    .option('--descending', 'the largest first, after any NaN')
    .option('--indices', "give the sorted values' indices, from 0; equal values keep their order")
    .option('-o, --output <file>', '.npy, or .csv, .tsv or .txt for one number a line');
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      ...examples('sort weights.npy -o sorted.npy', 'sort prices.csv --column price --descending --indices'),
    )
    .action(sortFile);
}
