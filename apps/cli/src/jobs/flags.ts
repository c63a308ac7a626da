// The flags of the commands for ports. The contracts load only when one of those commands runs.
import { BORDERS } from '@trefoil/convolution';
import { ELEMENT_TYPES } from '@trefoil/core';
import { type Command, Option } from 'commander';
import { atLeast, type OutputFlags, parseInteger, withJsonFlag } from '../compute/options.js';
import { JOB_NAMES, type JobOptions } from './list.js';

export interface SearchFlags extends JobOptions, OutputFlags {
  seed?: number;
  runs?: number;
  thorough?: boolean;
  supports?: string;
}

export const JOB_HELP: string = `the path of a module whose default export is a contract, or one of: ${JOB_NAMES.join(', ')}`;

/** Which cases to make of a job, and what more to ask of a port. */
export function withSearchFlags(command: Command): Command {
  return withJsonFlag(command)
    .optionsGroup('Which cases:')
    .option('--seed <n>', 'replay the cases of an earlier run (default: a new seed)', parseInteger)
    .option(
      '--runs <n>',
      'random inputs, besides the sweep of sizes (default: 100)',
      atLeast(0, parseInteger),
    )
    .option('--thorough', 'ten times the random inputs, every kind of input at every size, and larger ones')
    .option(
      '--supports <rules>',
      "the sizes that the port supports, such as 'count <= 65536, count % 4 == 0'",
      (rules, earlier?: string) => (earlier ? `${earlier}, ${rules}` : rules),
    )
    .optionsGroup('Asking for more:')
    .addOption(
      new Option(
        '--type <type>',
        'the type of the values; f16 and bf16 are for the jobs on rows and matrices',
      ).choices([...ELEMENT_TYPES, 'f16', 'bf16']),
    )
    .option(
      '--accuracy <class>',
      'sum: pairwise, exact, or the most additions that a term passes through; convolve: two-pass',
    )
    .option('--special-values', 'floats include NaN and the infinities')
    .option('--stable', 'filter, bucketize: elements keep their order')
    .addOption(new Option('--border <name>', 'convolve: the border (default: nearest)').choices(BORDERS))
    .option('--iterates', "cg: plain CG's own first iterates")
    .addOption(
      new Option('--tie-rule <rule>', "segment: the CUDA sample's ties and numbers").choices([
        'any',
        'sample',
      ]),
    );
}
