import type { NumericArray } from '@trefoil/core';

/** The variance when `ddof` leaves a divisor of 0. Only whether the spread is zero matters, and squares could underflow. */
export function varianceWithZeroDivisor(values: NumericArray, skipNaN: boolean): number {
  const kept = skipNaN ? values.filter((value) => !Number.isNaN(value)) : values;
  return kept.every(Number.isFinite) && kept.some((value) => value !== kept[0])
    ? Number.POSITIVE_INFINITY
    : Number.NaN;
}
