// The right answers, by the engine's own sorts and by whole numbers.
import { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/core';
import type { AnyArray, ScanOperation } from '../types.js';

export type Element = number | bigint;

/** An element must lie within `bound` of `value`. With no bound it must be that value, by `Object.is`. */
export interface Wanted {
  value: Element;
  bound?: number;
}

/** Where neither is less, NaN is after anything else, and −0 before. */
function compare(a: Element, b: Element): number {
  if (a < b || a > b) return a < b ? -1 : 1;
  const rankOf = (own: Element): number => (Number.isNaN(own) ? 1 : Object.is(own, -0) ? -1 : 0);
  return rankOf(a) - rankOf(b);
}

/** The engine's sort keeps ties in their order. */
export function sortedIndices(keys: AnyArray, descending = false): Uint32Array {
  const sign = descending ? -1 : 1;
  return Uint32Array.from(keys.keys()).sort((i, j) => sign * compare(keys[i], keys[j]));
}

/**
 * A sum of n floats in f64, in any order, is within γ(n) of the sum of their magnitudes, and the truth here is too. An f32
 * result is then rounded once, and WebGPU flushes a subnormal one. Where the magnitudes overflow, some orders do too.
 */
function floatSums(values: Float32Array | Float64Array): Wanted[] {
  const [rounding, least] = values instanceof Float32Array ? [F32_ROUNDOFF, 2 ** -126] : [0, 0];
  const largest = rounding > 0 ? 2 ** 128 - 2 ** 103 : Number.MAX_VALUE;
  let [sum, magnitudes, special] = [0, 0, 0];
  return Array.from(values, (value, i) => {
    if (Number.isFinite(value)) [sum, magnitudes] = [sum + value, magnitudes + Math.abs(value)];
    else special += value;
    const error = 2 * gamma(i, F64_ROUNDOFF) * magnitudes;
    const mayOverflow = !(magnitudes + error <= Number.MAX_VALUE);
    if (Number.isNaN(special) || (special !== 0 && !mayOverflow)) return { value: special };
    if (mayOverflow || Math.abs(Math.abs(sum) - largest) <= error)
      return { value: sum, bound: Number.POSITIVE_INFINITY };
    if (Math.abs(sum) > largest) return { value: Math.sign(sum) * Number.POSITIVE_INFINITY };
    return { value: sum, bound: error + rounding * (Math.abs(sum) + error) + least };
  });
}

export function scanOf(values: AnyArray, op: ScanOperation, inclusive: boolean): Wanted[] {
  const isFloat = values instanceof Float32Array || values instanceof Float64Array;
  const [bits, isSigned] = [8 * values.BYTES_PER_ELEMENT, !values.constructor.name.includes('Uint')];
  const wrapped = (integer: bigint): Element => {
    const own = isSigned ? BigInt.asIntN(bits, integer) : BigInt.asUintN(bits, integer);
    return bits === 64 ? own : Number(own);
  };
  const lowest = isSigned ? 1n << BigInt(bits - 1) : 0n;
  const identities = isFloat
    ? { sum: 0, min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY }
    : { sum: wrapped(0n), min: wrapped(lowest - 1n), max: wrapped(lowest) };

  let value: Element = identities[op];
  const next = (own: Element): Wanted => {
    if (op === 'sum') value = wrapped(BigInt(value) + BigInt(own));
    else if (typeof own === 'number') value = Math[op](value as number, own);
    else if (op === 'min' ? own < value : own > value) value = own;
    return { value };
  };
  const results = isFloat && op === 'sum' ? floatSums(values) : Array.from<Element, Wanted>(values, next);
  return inclusive ? results : [{ value: identities[op] }, ...results].slice(0, -1);
}

/** The interpolation takes four roundings, of numbers no larger than its two ends together. So does the truth. */
export function quantilesOf(values: AnyArray, fractions: readonly number[]): Wanted[] {
  const sorted = Array.from<Element, number>(values.toSorted(), Number);
  return fractions.map((fraction) => {
    const position = fraction * (sorted.length - 1);
    const [a, b, t] = [sorted[Math.floor(position)], sorted[Math.ceil(position)], position % 1];
    if (Number.isNaN(sorted.at(-1))) return { value: Number.NaN };
    if (a === b) return Number.isFinite(a) ? { value: a, bound: 0 } : { value: a };
    const [value, share] = [a * (1 - t) + b * t, 2 * gamma(4, F64_ROUNDOFF)];
    return Number.isFinite(value)
      ? { value, bound: share * Math.abs(a) + share * Math.abs(b) + 2 * Number.MIN_VALUE }
      : { value };
  });
}
