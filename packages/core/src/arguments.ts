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
