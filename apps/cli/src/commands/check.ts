import { Command, Option } from 'commander';
import type { CheckFlags } from '../check/flags.js';
import { type JobName, withSearchFlags } from '../jobs.js';
import {
  atLeast,
  examples,
  pairs,
  parseInteger,
  parseNumber,
  repeated,
  withSanitizerFlags,
} from '../options.js';

const SOURCES = ['module', 'wgsl', 'exec', 'file'];

function source(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(SOURCES.filter((name) => name !== option.name()));
}

export function checkCommand(): Command {
  const command = new Command('check')
    .description('Tell whether a port of a job is right, and if not, why. The port runs with your rights')
    .optionsGroup('The port:')
    .addOption(source('--module <file>', 'an ES module, in JavaScript or TypeScript'))
    .addOption(source('--wgsl <file>', 'a compute shader'))
    .addOption(source('--exec <command>', 'a command that is given case folders'))
    .option(
      '--device <n>',
      'the WebGPU adapter for --wgsl, as `doctor` numbers them (default: 0)',
      parseInteger,
    )
    .option(
      '--timeout <seconds>',
      'for a small case; larger ones get more (default: 15)',
      atLeast(0.001, parseNumber),
    )
    .optionsGroup('The sanitizer, for --wgsl:')
    .addOption(new Option('--no-sanitize', 'run on the adapter alone').conflicts(['subgroupSize', 'allow']));
  withSanitizerFlags(command, '32,4,128')
    .optionsGroup('Stored cases:')
    .addOption(
      new Option(
        '--cases <folders...>',
        'run the port on these cases; with no port, judge the outputs in them',
      ).conflicts('file'),
    )
    .addOption(
      source('--file <name=path>', 'judge .npy files: one for each input and output').argParser(
        pairs(String),
      ),
    )
    .option('--set <name=value>', 'a parameter for --file', pairs(parseNumber))
    .optionsGroup('Reports:')
    .option('--save <folder>', 'where the folder of a failing case goes (default: trefoil-failures)')
    .option('-o, --output <file>', 'write a report: .html, .xml (JUnit) or .json; may be repeated', repeated);
  return withSearchFlags(command)
    .addHelpText(
      'after',
      examples(
        'check sum --wgsl sum.wgsl',
        "check convolve --exec ./blur --supports 'radius <= 8' -o report.html",
        'check filter --module filter.ts --cases trefoil-failures/filter-7',
        'check filter --file values=in.npy --set threshold=0 --file kept=out.npy',
      ),
    )
    .action(async (job: JobName, flags: CheckFlags) =>
      (await import('../check/index.js')).checkJob(job, flags),
    );
}
