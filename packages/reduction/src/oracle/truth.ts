// The true result of each operation, in exact arithmetic. Nothing here is shared with a backend.
import type { AnyArray } from '@trefoil/core';
import { ExactSum, type Ratio } from '@trefoil/oracle';

export interface Terms {
  /** Of the finite terms. */
  sum: ExactSum;
  /** The sum of the others: NaN or an infinity, or 0 if there are none. */
  special: number;
  count: number;
}

type Element = number | bigint;

/** Doubles that add up to the element. */
function piecesOf(element: Element): number[] {
  return typeof element === 'number'
    ? [element]
    : [Number(element >> 32n) * 2 ** 32, Number(BigInt.asUintN(32, element))];
}

/** The terms a[i], or a[i] × b[i]. */
export function termsOf(a: AnyArray, b: AnyArray | undefined, skipNaN: boolean): Terms {
  const terms = { sum: new ExactSum(), special: 0, count: 0 };
  for (let i = 0; i < a.length; i++) {
    const [value, factor] = [a[i], b ? b[i] : 1];
    if (skipNaN && (Number.isNaN(value) || Number.isNaN(factor))) continue;
    terms.count++;
    if (typeof value === 'bigint' || typeof factor === 'bigint') {
      for (const own of piecesOf(value))
        for (const other of piecesOf(factor)) terms.sum.addProduct(own, other);
    } else if (!Number.isFinite(value) || !Number.isFinite(factor)) terms.special += value * factor;
    else if (b) terms.sum.addProduct(value, factor);
    else terms.sum.add(value);
  }
  return terms;
}

/** The smallest and largest that are not NaN. */
export function rangeOf(values: AnyArray): [Element, Element] {
  let [least, most]: Element[] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

/** NumPy's rule, or −1 if everything is skipped. `indexOf` takes the two zeros as equal. */
export function extremeIndex(values: AnyArray, largest: boolean, skipNaN: boolean): number {
  const firstNaN = skipNaN ? -1 : values.findIndex(Number.isNaN);
  return firstNaN >= 0 ? firstNaN : values.indexOf(rangeOf(values)[Number(largest)] as never);
}

/** Σ (x − mean)², as Σ x² − (Σ x)² / n, of finite values. */
export function spreadOf(values: AnyArray, { sum, count }: Terms): Ratio {
  return termsOf(values, values, true).sum.value.minus(sum.value.times(sum.value).over(count));
}
