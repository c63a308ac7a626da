// The true result of each operation, in exact arithmetic. Nothing here is shared with a backend.
import type { NumericArray } from '@trefoil/core';
import { ExactSum, type Ratio } from '@trefoil/oracle';

export interface Terms {
  /** Of the finite terms. */
  sum: ExactSum;
  /** The sum of the others: NaN or an infinity, or 0 if there are none. */
  special: number;
  count: number;
}

/** The terms a[i], or a[i] × b[i]. */
export function termsOf(a: NumericArray, b: NumericArray | undefined, skipNaN: boolean): Terms {
  const terms = { sum: new ExactSum(), special: 0, count: 0 };
  for (let i = 0; i < a.length; i++) {
    const factor = b ? b[i] : 1;
    if (skipNaN && (Number.isNaN(a[i]) || Number.isNaN(factor))) continue;
    terms.count++;
    if (!Number.isFinite(a[i]) || !Number.isFinite(factor)) terms.special += a[i] * factor;
    else if (b) terms.sum.addProduct(a[i], factor);
    else terms.sum.add(a[i]);
  }
  return terms;
}

/** The smallest and largest that are not NaN. */
export function rangeOf(values: NumericArray): [number, number] {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return [least, most];
}

/** NumPy's rule, or −1 if everything is skipped. `indexOf` takes the two zeros as equal. */
export function extremeIndex(values: NumericArray, largest: boolean, skipNaN: boolean): number {
  const firstNaN = skipNaN ? -1 : values.findIndex(Number.isNaN);
  return firstNaN >= 0 ? firstNaN : values.indexOf(rangeOf(values)[Number(largest)]);
}

/** Σ (x − mean)², as Σ x² − (Σ x)² / n, of finite values. */
export function spreadOf(values: NumericArray, { sum, count }: Terms): Ratio {
  return termsOf(values, values, true).sum.value.minus(sum.value.times(sum.value).over(count));
}
