import { TrefoilError } from '@trefoil/core';
import { expect } from 'vitest';

/** The error that `action` throws, as "code: message". Every message is one line. */
export function failure(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if (!(error instanceof TrefoilError)) throw error;
    expect(error.message).not.toMatch(/[\r\n]/);
    return `${error.code}: ${error.message}`;
  }
  return expect.unreachable('expected an error');
}

/** As `failure`, for a promise. */
export function rejection(promise: Promise<unknown>): Promise<string> {
  return promise.then(
    () => expect.unreachable('expected an error'),
    (error) =>
      failure(() => {
        throw error;
      }),
  );
}
