// Flags and help that several commands share.
import { BACKENDS, type Backend } from '@trefoil/core';
import { type Command, InvalidArgumentError, Option } from 'commander';

export type BackendChoice = Backend | 'auto' | 'all';

export interface OutputFlags {
  json?: boolean;
}

export interface ComputeFlags extends OutputFlags {
  backend?: BackendChoice;
  device?: number;
}

/** Takes `1e6`, and nothing that is only partly a number. Ranges are for the library to check. */
export function parseInteger(text: string): number {
  if (!/^[+-]?\d+(\.\d+)?(e\+?\d+)?$/i.test(text) || !Number.isSafeInteger(Number(text))) {
    throw new InvalidArgumentError('It must be a whole number, such as 1000 or 1e6.');
  }
  return Number(text);
}

export function withJsonFlag(command: Command): Command {
  return command.option('--json', 'print one JSON object');
}

export function withComputeFlags(command: Command, defaultBackend: string): Command {
  const backend = new Option('--backend <name>', `where to compute (default: ${defaultBackend})`);
  return withJsonFlag(command)
    .addOption(backend.choices(['auto', ...BACKENDS, 'all']))
    .option('--device <n>', 'the WebGPU adapter, as `doctor` numbers them (default: 0)', parseInteger);
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  trefoil ${command}\n`).join('')}`;
}
