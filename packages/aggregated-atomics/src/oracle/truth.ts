// The right answers, by other methods than any backend's, and with none of their code.
import type { AnyArray, IntegerArray, NumericArray } from '@trefoil/core';
import type { Conditions, HistogramOptions } from '../types.js';

type Element = number | bigint;

/** Whole numbers are the same whether they are bigints or not. */
function areEqual(a: Element, b: Element): boolean {
  return typeof a === typeof b
    ? a === b
    : Number.isInteger(Number(a)) && Number.isInteger(Number(b)) && BigInt(a) === BigInt(b);
}

const OPERATORS = {
  gt: (a: Element, b: Element): boolean => a > b,
  ge: (a: Element, b: Element): boolean => a >= b,
  lt: (a: Element, b: Element): boolean => a < b,
  le: (a: Element, b: Element): boolean => a <= b,
  eq: areEqual,
  ne: (a: Element, b: Element): boolean => !areEqual(a, b),
};

/** Each condition strikes elements off in turn. */
export function keptIndices(values: AnyArray, conditions: Conditions<IntegerArray, Element>): Uint32Array {
  const { mask } = conditions;
  const isKept = new Uint8Array(values.length).fill(1);
  if (mask) for (let i = 0; i < values.length; i++) if (mask[i] === 0) isKept[i] = 0;
  for (const [name, holds] of Object.entries(OPERATORS)) {
    const threshold = conditions[name as keyof typeof OPERATORS];
    if (threshold === undefined) continue;
    for (let i = 0; i < values.length; i++) if (!holds(values[i], threshold)) isKept[i] = 0;
  }
  for (const other of Object.values(conditions.where ?? {})) {
    const rows = new Set(keptIndices(other.values, other));
    for (let i = 0; i < values.length; i++) if (!rows.has(i)) isKept[i] = 0;
  }
  const indices = new Uint32Array(values.length);
  let length = 0;
  for (let i = 0; i < values.length; i++) if (isKept[i]) indices[length++] = i;
  return indices.subarray(0, length);
}

/** Chains each bucket's elements into a list, and then walks the lists. */
export function grouped(
  keys: IntegerArray,
  bucketCount: number,
): { offsets: Uint32Array; indices: Uint32Array } {
  const END = keys.length;
  const first = new Uint32Array(bucketCount).fill(END);
  const next = new Uint32Array(keys.length);
  for (let i = keys.length - 1; i >= 0; i--) {
    next[i] = first[keys[i]];
    first[keys[i]] = i;
  }
  const offsets = new Uint32Array(bucketCount + 1);
  const indices = new Uint32Array(keys.length);
  let length = 0;
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    for (let i = first[bucket]; i !== END; i = next[i]) indices[length++] = i;
    offsets[bucket + 1] = length;
  }
  return { offsets, indices };
}

/** Infinity, or for integers whatever is furthest that way. */
function endOfRange(values: NumericArray, sign: number): number {
  const name = values[Symbol.toStringTag];
  if (name.startsWith('Float')) return sign * Number.POSITIVE_INFINITY;
  const size = 256 ** values.BYTES_PER_ELEMENT;
  const lowest = name.startsWith('Int') ? -size / 2 : 0;
  return sign < 0 ? lowest : lowest + size - 1;
}

/** `sign` is 1 for maxima and −1 for minima. NaN beats everything, and +0 is above −0. */
export function extrema(
  keys: IntegerArray,
  values: NumericArray,
  bucketCount: number,
  sign: number,
): Float64Array {
  const best = new Float64Array(bucketCount).fill(endOfRange(values, -sign));
  for (let i = 0; i < keys.length; i++) {
    const [value, holder] = [sign * values[i], sign * best[keys[i]]];
    if (Number.isNaN(value) || value > holder || (Object.is(value, 0) && holder === 0))
      best[keys[i]] = values[i];
  }
  return best;
}

/** NumPy's `linspace` of the range: in f32 if that was found in f32 values, and stored as f32 for such values. */
export function binEdges(values: NumericArray, { bins = 10, range }: HistogramOptions): Float64Array {
  if (typeof bins !== 'number') return Float64Array.from(bins);
  const isSingle = values[Symbol.toStringTag] === 'Float32Array';
  const found = range || values.length === 0 ? undefined : values.slice().sort();
  const work = new (isSingle && found ? Float32Array : Float64Array)(4);
  work.set(range ?? (found ? [found[0], found[found.length - 1]] : [0, 1]));
  if (work[0] === work[1]) work.set([work[0] - 0.5, work[1] + 0.5]);
  work[2] = work[1] - work[0];
  work[2] /= bins;
  return Float64Array.from({ length: bins + 1 }, (_, i) => {
    work[3] = i * work[2];
    work[3] += work[0];
    const edge = i === bins ? work[1] : work[3];
    return isSingle ? Math.fround(edge) : edge;
  });
}

/** Sorts the values, and walks them beside the edges. */
export function binCounts(values: NumericArray, edges: Float64Array): Uint32Array {
  const sorted = values.slice().sort();
  const counts = new Uint32Array(edges.length - 1);
  let i = 0;
  while (sorted[i] < edges[0]) i++;
  for (let bin = 0; bin < counts.length; bin++) {
    const isLast = bin === counts.length - 1;
    for (; sorted[i] < edges[bin + 1] || (isLast && sorted[i] === edges[bin + 1]); i++) counts[bin]++;
  }
  return counts;
}
