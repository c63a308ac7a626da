// An element's order is an unsigned integer of its own width that sorts as the elements do: −0 just below +0,
// and NaN beyond the infinities. Comparisons with real numbers become comparisons of orders, which are exact on
// devices that flush subnormals or have no f64.
import { type AnyType, type FloatArray, isFloatType } from '@trefoil/core';
import type { Thresholds } from './types.js';

/** Both ends count. It is empty if `least` is the greater. */
export interface OrderRange {
  least: bigint;
  most: bigint;
}

/** Keeps the orders that are in `kept` and not in `dropped`. */
export interface Predicate {
  kept: OrderRange;
  dropped: OrderRange;
}

const EMPTY: OrderRange = { least: 1n, most: 0n };

type Bound = number | bigint;

const cell = new DataView(new ArrayBuffer(8));

function highestOrder(type: AnyType): bigint {
  return type.endsWith('64') ? 2n ** 64n - 1n : 2n ** 32n - 1n;
}

function lowestInteger(type: AnyType): bigint {
  return type[0] === 'u' ? 0n : -(highestOrder(type) + 1n) / 2n;
}

/** Of a float that the type holds. */
function orderOf(type: AnyType, value: number): bigint {
  if (type === 'f32') cell.setFloat32(0, value);
  else cell.setFloat64(0, value);
  const bits = type === 'f32' ? BigInt(cell.getUint32(0)) : cell.getBigUint64(0);
  const sign = (highestOrder(type) + 1n) / 2n;
  return bits ^ (bits & sign ? highestOrder(type) : sign);
}

/** The first order whose value is at least `bound`. It may be one past the last value. */
function firstAtLeast(type: AnyType, given: Bound): bigint {
  if (!isFloatType(type)) {
    const [lowest, span] = [lowestInteger(type), highestOrder(type) + 1n];
    if (given <= lowest || given >= lowest + span) return given <= lowest ? 0n : span;
    return (typeof given === 'bigint' ? given : BigInt(Math.ceil(given))) - lowest;
  }
  const bound = Number(given);
  const near = type === 'f32' ? Math.fround(bound) : bound;
  return near < bound ? orderOf(type, near === 0 ? 0 : near) + 1n : orderOf(type, near === 0 ? -0 : near);
}

/** The last order whose value is at most `bound`. It may be one before the first value. */
function lastAtMost(type: AnyType, bound: Bound): bigint {
  // Negation reverses the orders of floats.
  if (isFloatType(type)) return highestOrder(type) - firstAtLeast(type, -bound);
  if (typeof bound === 'number' && !Number.isFinite(bound)) return firstAtLeast(type, bound) - 1n;
  return firstAtLeast(type, (typeof bound === 'bigint' ? bound : BigInt(Math.floor(bound))) + 1n) - 1n;
}

function rangeOf(least: bigint, most: bigint): OrderRange {
  return least <= most ? { least, most } : EMPTY;
}

/** The elements from `low` to `high`. */
export function between(type: AnyType, low: Bound, high: Bound): OrderRange {
  return low <= high ? rangeOf(firstAtLeast(type, low), lastAtMost(type, high)) : EMPTY;
}

export function predicateOf(type: AnyType, { gt, ge, lt, le, eq, ne }: Thresholds<Bound>): Predicate {
  const dropped = ne === undefined ? EMPTY : between(type, ne, ne);
  const bounds = [gt, ge, lt, le, eq].filter((bound) => bound !== undefined);
  // NaN passes `ne` and nothing else, on either side of the operator.
  if (bounds.length === 0) return { kept: { least: 0n, most: highestOrder(type) }, dropped };
  if (bounds.some(Number.isNaN)) return { kept: EMPTY, dropped };

  const [lowest, highest] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  const lows = [ge, eq].map((bound) => firstAtLeast(type, bound ?? lowest));
  const highs = [le, eq].map((bound) => lastAtMost(type, bound ?? highest));
  if (gt !== undefined) lows.push(lastAtMost(type, gt) + 1n);
  if (lt !== undefined) highs.push(firstAtLeast(type, lt) - 1n);
  const ascending = (a: bigint, b: bigint): number => Number(a - b);
  const [least, most] = [lows.sort(ascending)[lows.length - 1], highs.sort(ascending)[0]];
  return { kept: rangeOf(least, most), dropped };
}

/** An element in `inside` is in the last bin whose start is at most its order. Bins beyond the type have none. */
export function binsOf(type: AnyType, edges: FloatArray): { inside: OrderRange; starts: BigUint64Array } {
  const inside = between(type, edges[0], edges[edges.length - 1]);
  const starts = new BigUint64Array(edges.length - 1);
  let length = 1;
  for (; length < starts.length; length++) {
    const start = firstAtLeast(type, edges[length]);
    if (start > inside.most) break;
    starts[length] = start;
  }
  return { inside, starts: starts.subarray(0, length) };
}
