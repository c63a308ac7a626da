import { TrefoilError } from '@trefoil/core';
import { checkInteger } from '@trefoil/core/internal';
import { advice } from './advice.js';

/** 16384 × 16384. */
export const DEFAULT_MAX_PIXELS: number = 2 ** 28;

/** For a reader to call on a header's claim, before it allocates. */
export function checkPixelLimit(width: number, height: number, maxPixels: number = DEFAULT_MAX_PIXELS): void {
  if (width * height <= checkInteger('maxPixels', maxPixels, 1, Number.MAX_SAFE_INTEGER)) return;
  throw new TrefoilError(
    'limit-exceeded',
    `the header claims ${width} × ${height} pixels, over the limit of ${maxPixels}; if that is right, ${advice.maxPixels}`,
  );
}
