import type { AnyType } from '@trefoil/core';
import type { Pausable } from '@trefoil/core/internal';

/** After this, 2^32 products of two f64 add up without overflow. */
export const SHRINK_FACTOR: number = 2 ** -540;

/**
 * Makes an f64 result infinite only if the true one is, whatever the order of operations. If `compute`
 * overflows it is run again on inputs scaled by SHRINK_FACTOR, and the result, of the given degree in its
 * inputs, is scaled back. What underflows meanwhile is far below the rounding error of what overflowed.
 */
export function* withoutOverflow(
  type: AnyType,
  degree: 1 | 2,
  compute: (shrunk: boolean) => Pausable<number>,
): Pausable<number> {
  const plain = yield* compute(false);
  if (Number.isFinite(plain) || type !== 'f64') return plain;
  const scaled = (yield* compute(true)) / SHRINK_FACTOR;
  return degree === 1 ? scaled : scaled / SHRINK_FACTOR;
}

/** Nothing shrinks to zero, since an infinity times zero is NaN. */
export function shrink(value: number): number {
  const scaled = value * SHRINK_FACTOR;
  return scaled === 0 ? Math.sign(value) * Number.MIN_VALUE : scaled;
}
