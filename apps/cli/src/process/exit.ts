import { constants } from 'node:os';
import { type ErrorCode, isUnavailable, messageOf, TrefoilError } from '@trefoil/core';
import { SIGNALS, type Signal } from './interrupt.js';

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, backendFailed: 3 } as const;

const BAD_INPUT: readonly ErrorCode[] = [
  'invalid-argument',
  'empty-input',
  'limit-exceeded',
  'invalid-file',
  'ambiguous-file',
  'lossy-conversion',
];

export function exitStatusOf(error: unknown): number {
  return error instanceof TrefoilError && BAD_INPUT.includes(error.code) ? EXIT.badInput : EXIT.backendFailed;
}

export function describeError(error: unknown): string {
  if (!(error instanceof TrefoilError)) return `unexpected failure: ${messageOf(error)}`;
  // The doctor knows Trefoil's own backends, and not a port's.
  const isOwn = isUnavailable(error) && !error.message.startsWith('the port ');
  return `${error.message}${isOwn ? '; see `trefoil doctor`' : ''}`;
}

/** A signal's own way of ending skips the handlers that end ports and remove temporary folders. */
export async function exitOnSignals<Result>(work: () => Promise<Result>): Promise<Result> {
  const exit = (signal: Signal): never => process.exit(128 + constants.signals[signal]);
  for (const signal of SIGNALS) process.on(signal, exit);
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, exit);
  }
}
