import type { AnyArray } from '@trefoil/core';

/** The variance when `ddof` leaves a divisor of 0. Only whether the spread is zero matters, and squares could underflow. */
export function varianceWithZeroDivisor(values: AnyArray, skipNaN: boolean): number {
  const kept = Array.from<number | bigint>(values).filter((value) => !(skipNaN && Number.isNaN(value)));
  return kept.every((value) => Number.isFinite(Number(value))) && kept.some((value) => value !== kept[0])
    ? Number.POSITIVE_INFINITY
    : Number.NaN;
}
