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
  const { descending, indices, output } = flags;
  if (output !== undefined) await checkArrayOutput(output);
  const plan = { anyOrder: !indices, label: 'reading' };
  const { values: keys, count, places, file } = await withArrayFile(path, flags, plan, readWhole);
  const { dtype, skipsNaN } = file;
  // NaN is left out after the sort, so that an index still counts every value.
  const nanCount = skipsNaN ? countNaN(keys) : 0;
  const kept = (sorted: FileArray): FileArray => {
    if (indices && places) return (sorted as Uint32Array).map((at) => places[at]);
    return descending ? sorted.subarray(nanCount) : sorted.subarray(0, keys.length - nanCount);
  };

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
        count,
        skipped: skipsNaN ? nanCount + file.gapCount : undefined,
        output,
      }),
      describe(result) {
        const rest = output === undefined ? showFirst(kept(result)) : `, written to ${output}`;
        return `${keys.length - nanCount} sorted${flags.backend === 'all' ? '' : rest}`;
      },
    },
    flags,
  );
}

export function sortCommand(): Command {
  const command = withColumnFlags(new Command('sort'))
    .description('Sort the values of an array or image, or of a column of a text file')
    .option('--descending', 'the largest first, after any NaN')
    .option('--indices', "give the sorted values' indices, from 0; equal values keep their order")
    .option('-o, --output <file>', '.npy, or .csv, .tsv or .txt for one number a line');
  return withTextFlags(withComputeFlags(command, 'auto'))
    .addHelpText(
      ...examples('sort weights.npy -o sorted.npy', 'sort prices.csv --column price --descending --indices'),
    )
    .action(sortFile);
}
