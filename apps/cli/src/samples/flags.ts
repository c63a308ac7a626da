// A sample's own flags, from a command line or from a qatest.
import type { Sample } from '@trefoil/core';
import { type Command, Option } from 'commander';
import { parseInteger } from '../compute/options.js';

/** CUDA's samples take any number of dashes and any letter case: `-kernel 3` and `--N=5` are flags of theirs. */
export function respell(arg: string): string {
  if (/^-[ho]$/.test(arg)) return arg;
  return arg.replace(/^-+([a-z][^=]*)/i, (_, name: string) => `--${name.toLowerCase()}`);
}

export function respellFlags(args: readonly string[]): string[] {
  return args[0] === 'run' ? args.map(respell) : [...args];
}

export function withSampleFlags(command: Command, sample: Sample): Command {
  for (const { name, kind, description } of sample.flags) {
    const option = new Option(kind === 'switch' ? `--${name}` : `--${name} <${kind}>`, description);
    command.addOption(kind === 'integer' ? option.argParser(parseInteger) : option);
  }
  return command;
}
