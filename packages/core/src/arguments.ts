import { invalidArgument } from './errors.js';

export function checkFlag(name: string, value: unknown): boolean {
  if (value !== undefined && typeof value !== 'boolean') throw invalidArgument(name, value, 'true or false');
  return value ?? false;
}

export function checkInteger(name: string, value: unknown, least: number, most: number): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < least || value > most) {
    throw invalidArgument(name, value, `a whole number from ${least} to ${most}`);
  }
  return value;
}

export function checkChoice<const Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (!choices.includes(value as Choice)) throw invalidArgument(name, value, `one of ${choices.join(', ')}`);
  return value as Choice;
}

/** Other keys pass, so one object can serve many calls; a known key in the wrong case would be lost unseen. */
export function checkOptionNames(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) throw invalidArgument('options', options, 'an object');
  for (const key of Object.keys(options)) {
    if (known.includes(key)) continue;
    const meant = known.find((name) => name.toLowerCase() === key.toLowerCase());
    if (meant) throw invalidArgument("an option's name", key, `spelled ${meant}`);
  }
}
