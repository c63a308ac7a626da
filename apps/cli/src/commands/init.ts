import { Command, Option } from 'commander';
import { examples, withJsonFlag } from '../compute/options.js';
import type { InitFlags } from '../init/index.js';
import { LANGUAGES } from '../init/languages.js';
import { JOB_HELP } from '../jobs/flags.js';

export function initCommand(): Command {
  const language = new Option('--language <name>', 'what the port is written in');
  const command = new Command('init')
    .description('Write a port of a job to start your own from, or draft the launch file of a shader')
    .argument('[job]', JOB_HELP)
    .addOption(language.choices(Object.keys(LANGUAGES)).conflicts('from'))
    .option('--from <shader>', "draft a launch file from this shader's bindings")
    .option('--signature <text>', 'with --from and in place of a job: its arrays, as for `check --against`')
    .option(
      '-o, --output <file>',
      'the file, or a folder for it (default: named after the job or the shader)',
    )
    .option('--force', 'replace the file if it exists');
  return withJsonFlag(command)
    .addHelpText(
      ...examples(
        'init sum --language wgsl',
        'init convolve --language cuda -o ports/',
        'init softmax --from soft_max.wgsl',
      ),
    )
    .action(async (job: string | undefined, flags: InitFlags) =>
      (await import('../init/index.js')).init(job, flags),
    );
}
