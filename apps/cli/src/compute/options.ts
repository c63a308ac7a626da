// Flags and help that several commands share.
import { BACKENDS, type Backend, show } from '@trefoil/core';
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

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A decimal number, or a fraction of two. */
export function parseNumber(text: string): number {
  const parts = text.split('/').map((part) => part.trim().replaceAll('\u2212', '-'));
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  if (parts.length <= 2 && parts.every((part) => DECIMAL.test(part)) && Number.isFinite(value)) return value;
  throw new InvalidArgumentError(`${show(text)} is not a finite number such as -1, 0.5 or 1/16.`);
}

export function atLeast(least: number, parse: (text: string) => number): (text: string) => number {
  return (text) => {
    const value = parse(text);
    if (value < least) throw new InvalidArgumentError(`It must be at least ${least}.`);
    return value;
  };
}

export function parseNumbers(text: string): number[] {
  return text.split(',').map(parseNumber);
}

/** For a flag that takes NAME=VALUE, and may be repeated. */
export function pairs<Value>(
  parse: (text: string) => Value,
): (text: string, earlier?: Record<string, Value>) => Record<string, Value> {
  return (text, earlier) => {
    const [, name, value] = /^(\w+)=(.+)$/s.exec(text) ?? [];
    if (!name) throw new InvalidArgumentError('It must be a name, = and a value.');
    return { ...earlier, [name]: parse(value) };
  };
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export interface SanitizerFlags {
  subgroupSize?: (number | 'none')[];
  allow?: string[];
}

export function withSanitizerFlags(command: Command, defaultSizes: string): Command {
  const sizes = (text: string): (number | 'none')[] =>
    [...new Set(text.split(',').map((own) => own.trim()))].map((own) =>
      own === 'none' ? own : parseInteger(own),
    );
  return command
    .option(
      '--subgroup-size <n,…>',
      `powers of two from 4 to 128, or none: a run for each (default: ${defaultSizes})`,
      sizes,
    )
    .option(
      '--allow <kind[:name]>',
      'a fault that is meant, anywhere or in one variable or pipeline; may be repeated',
      repeated,
    );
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

/** The arguments of `addHelpText`. */
export function examples(...commands: string[]): ['after', string] {
  return ['after', `\nExamples:\n${commands.map((command) => `  trefoil ${command}\n`).join('')}`];
}

/** A bigint for an integer that f64 would change. */
export function parseExactly(text: string): number | bigint {
  const value = parseNumber(text);
  return /^[+-]?\d+$/.test(text) && BigInt(text) !== BigInt(value) ? BigInt(text) : value;
}
