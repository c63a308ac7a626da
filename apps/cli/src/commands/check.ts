import { Command, Option } from 'commander';
import type { CheckFlags } from '../check/flags.js';
import {
  atLeast,
  examples,
  pairs,
  parseInteger,
  parseNumber,
  repeated,
  withSanitizerFlags,
} from '../compute/options.js';
import { JOB_HELP, withSearchFlags } from '../jobs/flags.js';

const SOURCES = ['module', 'wgsl', 'exec', 'python', 'cuda', 'file'];

function source(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(SOURCES.filter((name) => name !== option.name()));
}

export function checkCommand(): Command {
  const command = new Command('check')
    .description('Tell whether a port of a job is right, and if not, why. The port runs with your rights')
    .argument('[job]', JOB_HELP)
    .optionsGroup('The port:')
    .addOption(source('--module <file>', 'an ES module, in JavaScript or TypeScript'))
    .addOption(source('--wgsl <file>', 'a compute shader'))
    .addOption(source('--exec <command>', 'a command that is given case folders'))
    .addOption(
      source('--python <file[:function]>', 'a function on NumPy, PyTorch, CuPy or JAX arrays; Triton too'),
    )
    .addOption(source('--cuda <file>', 'a file with a __global__ function; it needs --launch'))
    .option('--launch <file>', 'a module that says how to call the kernel of --wgsl or --cuda')
    .addOption(
      new Option('--arrays <library>', 'what --python is given (default: by its imports)').choices([
        'numpy',
        'torch',
        'torch-cpu',
        'cupy',
        'jax',
      ]),
    )
    .option(
      '--device <n>',
      'the WebGPU adapter for --wgsl and --module, as `doctor` numbers them (default: 0)',
      parseInteger,
    )
    .option(
      '--timeout <seconds>',
      'for a small case; larger ones get more (default: 15)',
      atLeast(0.001, parseNumber),
    )
    .optionsGroup('In place of a job:')
    .option(
      '--against <reference>',
      'what is right: a .js, .ts, .py[:FUNCTION], .wgsl or .cu file, or a command',
    )
    .option('--signature <text>', "its arrays, such as 'a: f32[m, k], b: f32[k, n] -> c: f32[m, n]'")
    .option('--against-launch <file>', "the reference's launch file")
    .option(
      '--atol <x>',
      'with --rtol, the error to allow in place of the estimated one',
      atLeast(0, parseNumber),
    )
    .option('--rtol <x>', "as a share of the reference's result", atLeast(0, parseNumber))
    .optionsGroup('The sanitizer, for GPU ports:')
    .addOption(new Option('--no-sanitize', 'run on the GPU alone').conflicts(['subgroupSize', 'allow']));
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
      ...examples(
        'check sum --wgsl sum.wgsl',
        'check softmax --wgsl soft_max.wgsl --launch soft_max.launch.ts',
        "check --against ref.js --signature 'x: f32[n] -> y: f32[n]' --python kernels.py:gelu",
        "check convolve --exec ./blur --supports 'radius <= 8' -o report.html",
        'check filter --module filter.ts --cases trefoil-failures/filter-7',
        'check filter --file values=in.npy --set threshold=0 --file kept=out.npy',
      ),
    )
    .action(async (job: string | undefined, flags: CheckFlags) =>
      (await import('../check/index.js')).checkJob(job, flags),
    );
}
