// Why an image file could not be decoded.
import { messageOf, TrefoilError } from '@trefoil/core';
import { FORMATS } from './targets.js';
import type { SharpFormat } from './types.js';

export function unsupported(what: string): TrefoilError {
  return new TrefoilError(
    'invalid-file',
    `${what} cannot be read; save the image as .npy, with 1 to 4 channels`,
  );
}

/** From a decoder's own error. */
export function undecodable(format: SharpFormat, cause: unknown): TrefoilError {
  if (cause instanceof TrefoilError) return cause;
  // Its own words, without sharp's remark on its setting, or any that quote the file's bytes.
  const detail = messageOf(cause)
    .split('\n')
    .find((line) => /^[ -~]+$/.test(line) && !line.includes('failOn'));
  return new TrefoilError(
    'invalid-file',
    `the ${FORMATS[format].name} file is truncated, damaged or of an unsupported kind${detail ? ` (${detail.replace(/[:\s]+$/, '')})` : ''}`,
    { cause },
  );
}
