import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { TrefoilError } from '@trefoil/core';
import { Command } from 'commander';
import { examples } from '../compute/options.js';
import { createFolder } from '../files/replace-file.js';
import { JOB_HELP, type SearchFlags, withSearchFlags } from '../jobs/flags.js';
import { exitOnSignals } from '../process/exit.js';
import { print, printJson, progress } from '../show/output.js';

async function exportCases(job: string, flags: SearchFlags & { output: string }): Promise<void> {
  const [{ casesOf, randomSeed }, { writeCase }, { contractOf, jobOptionsIn }] = await Promise.all([
    import('@trefoil/oracle'),
    import('@trefoil/oracle/node'),
    import('../jobs/contracts.js'),
  ]);
  const { output: folder, seed = randomSeed() } = flags;
  const [contract, options] = [await contractOf(job, flags), jobOptionsIn(flags)];
  if ((await readdir(folder).catch(() => [])).length > 0)
    throw new TrefoilError('invalid-file', `${folder}: it is not empty; name a new folder`);
  let cases = 0;
  const writeAll = async (own: string): Promise<void> => {
    for (const { name, input } of casesOf(contract, { ...flags, seed })) {
      progress(`writing case ${++cases}`);
      await writeCase(join(own, String(cases).padStart(5, '0')), contract, input, {
        options,
        name,
        withExpected: true,
      });
    }
  };
  await exitOnSignals(() => createFolder(folder, writeAll));
  if (flags.json) printJson({ job, folder, cases, seed });
  else
    print(
      `${cases} cases of ${job} are in ${folder} (seed ${seed})`,
      `Run your port on them, and judge its outputs with: trefoil check ${job} --cases FOLDER`,
    );
}

export function casesCommand(): Command {
  const command = new Command('cases')
    .description('Write the cases of a check, with expected results, for a machine without Node.js')
    .argument('<job>', JOB_HELP)
    .requiredOption('-o, --output <folder>', 'a new or empty folder');
  return withSearchFlags(command)
    .addHelpText(
      ...examples(
        'cases sum -o sum-cases',
        "cases convolve -o small --supports 'width <= 512, height <= 512'",
      ),
    )
    .action(exportCases);
}
