import { createRequire } from 'node:module';
import { setAdvice } from '@trefoil/formats';
import { Command, CommanderError } from 'commander';
import { benchCommand } from './commands/bench.js';
import { blurCommand } from './commands/blur.js';
import { casesCommand } from './commands/cases.js';
import { checkCommand } from './commands/check.js';
import { convolveCommand } from './commands/convolve.js';
import { doctorCommand } from './commands/doctor.js';
import { filterCommand } from './commands/filter.js';
import { histogramCommand } from './commands/histogram.js';
import { infoCommand } from './commands/info.js';
import { initCommand } from './commands/init.js';
import { listCommand } from './commands/list.js';
import { reduceCommand } from './commands/reduce.js';
import { runCommand } from './commands/run.js';
import { sanitizeCommand } from './commands/sanitize.js';
import { segmentCommand } from './commands/segment.js';
import { setupCommand } from './commands/setup.js';
import { solveCommand } from './commands/solve.js';
import { sortCommand } from './commands/sort.js';
import { examples } from './compute/options.js';
import { ADVICE } from './files/read.js';
import { describeError, EXIT, exitStatusOf } from './process/exit.js';
import { respellFlags } from './samples/flags.js';
import { note } from './show/output.js';

const EXIT_HELP = `Exit status: 0 done; 1 a check failed, the sanitizer found a fault or a solve did not converge; 2 bad usage or input; 3 a backend failed or is missing.`;

/** Commander's usage errors become one line and an exception, like every other error. */
function configure(command: Command): void {
  command
    .exitOverride()
    .configureHelp({ showGlobalOptions: command.parent?.name() === 'run' })
    .configureOutput({ outputError: (text) => note(text.trim().replace(/^error: /, '')) });
  command.commands.forEach(configure);
}

export function createProgram(): Command {
  const program = new Command('trefoil')
    .description('CUDA samples on a CPU reference, WASM SIMD and WebGPU.')
    .version(createRequire(import.meta.url)('../package.json').version)
    .addHelpText(
      ...examples(
        'run',
        'reduce prices.csv --op mean --column price',
        'blur photo.jpg --sigma 2 -o soft.png',
        'check sum --wgsl sum.wgsl',
        'sanitize -- node app.js',
        'doctor',
      ),
    )
    .addHelpText('after', EXIT_HELP);
  for (const create of [
    listCommand,
    runCommand,
    reduceCommand,
    filterCommand,
    histogramCommand,
    sortCommand,
    blurCommand,
    convolveCommand,
    solveCommand,
    segmentCommand,
    checkCommand,
    sanitizeCommand,
    initCommand,
    casesCommand,
    infoCommand,
    benchCommand,
    doctorCommand,
    setupCommand,
  ]) {
    program.addCommand(create());
  }
  program.hook('preAction', (_, command) =>
    setAdvice({
      ...ADVICE,
      ...(command.options.some(({ long }) => long === '--skip-nan') ? {} : { missing: '' }),
      ...(command.name() === 'solve' ? { array: 'set --array for the matrix, or --column for --rhs' } : {}),
    }),
  );
  configure(program);
  return program;
}

/** Runs one command line, and leaves its status in `process.exitCode`. */
export async function runProgram(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(respellFlags(args), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    } else {
      note(describeError(error));
      process.exitCode = exitStatusOf(error);
    }
  }
}
