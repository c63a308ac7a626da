// What the fast backends share of `quantiles`: they find the elements of a few ranks, and this does the rest.

/** The two around each fraction, and then the last, which shows whether there is a NaN. */
export function ranksOf(fractions: Float64Array, count: number): number[] {
  const pairs = Array.from(fractions, (fraction) => Math.floor(fraction * (count - 1)));
  return [...pairs.flatMap((below) => [below, Math.min(below + 1, count - 1)]), count - 1];
}

/** `found` has the elements at `ranksOf`. */
export function interpolate(
  fractions: Float64Array,
  count: number,
  found: ArrayLike<number | bigint>,
): Float64Array<ArrayBuffer> {
  return fractions.map((fraction, i) => {
    const [a, b, t] = [Number(found[2 * i]), Number(found[2 * i + 1]), (fraction * (count - 1)) % 1];
    if (Number.isNaN(found[found.length - 1])) return Number.NaN;
    if (t === 0 || a === b) return a;
    if (!Number.isFinite(b - a)) return a * (1 - t) + b * t;
    return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
  });
}
