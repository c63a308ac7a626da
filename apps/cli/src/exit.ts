import { type ErrorCode, isUnavailable, messageOf, TrefoilError } from '@trefoil/core';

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
  return `${error.message}${isUnavailable(error) ? '; see `trefoil doctor`' : ''}`;
}
