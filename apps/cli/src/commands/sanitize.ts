import { Command } from 'commander';
import type { SanitizeFlags } from '../check/sanitize.js';
import {
  atLeast,
  examples,
  pairs,
  parseInteger,
  repeated,
  withJsonFlag,
  withSanitizerFlags,
} from '../compute/options.js';

export function sanitizeCommand(): Command {
  const command = new Command('sanitize')
    .description('Run a Node.js program with the sanitizer as its WebGPU, and report races and other faults')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program and its arguments');
  return withJsonFlag(withSanitizerFlags(command, '32'))
    .option('--seed <n>', 'fixes the order of workgroups and invocations (default: 0)', parseInteger)
    .option(
      '--limit <name=n>',
      'a limit for the adapter to report in place of the default; may be repeated',
      pairs(parseInteger),
    )
    .option(
      '--max-iterations <n>',
      'stop a loop after so many (default: 2^27, plus 4 for each bound byte)',
      atLeast(1, parseInteger),
    )
    .option('-o, --output <file>', 'write a report: .xml (JUnit) or .json; may be repeated', repeated)
    .addHelpText(
      'after',
      `${examples('sanitize -- node app.js', 'sanitize --subgroup-size 4,32,128 -o faults.xml -- npx vitest run')}
Exit status: 1 if there are findings, and otherwise the program's own.`,
    )
    .action(async (words: string[], flags: SanitizeFlags) =>
      (await import('../check/sanitize.js')).sanitize(words, flags),
    );
}
