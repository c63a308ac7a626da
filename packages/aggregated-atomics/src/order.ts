// An element's order is an unsigned integer of its own width that sorts as the elements do: −0 just below +0,
// and NaN beyond the infinities. Comparisons with real numbers become comparisons of orders, which are exact on
// devices that flush subnormals or have no f64.
import { type ElementType, type FloatArray, isFloatType } from '@trefoil/core';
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
const INTEGER_RANGES = { i32: [-(2 ** 31), 2 ** 31 - 1], u32: [0, 2 ** 32 - 1] } as const;

const cell = new DataView(new ArrayBuffer(8));

function highestOrder(type: ElementType): bigint {
  return type === 'f64' ? 2n ** 64n - 1n : 2n ** 32n - 1n;
}

/** Of a value that the type holds. */
export function orderOf(type: ElementType, value: number): bigint {
  if (!isFloatType(type)) return BigInt(value - INTEGER_RANGES[type][0]);
  if (type === 'f32') cell.setFloat32(0, value);
  else cell.setFloat64(0, value);
  const bits = type === 'f32' ? BigInt(cell.getUint32(0)) : cell.getBigUint64(0);
  const sign = (highestOrder(type) + 1n) / 2n;
  return bits ^ (bits & sign ? highestOrder(type) : sign);
}

/** The first order whose value is at least `bound`. It may be one past the last value. */
function firstAtLeast(type: ElementType, bound: number): bigint {
  if (!isFloatType(type)) {
    const [lowest, highest] = INTEGER_RANGES[type];
    return orderOf(type, Math.max(lowest, Math.min(highest + 1, Math.ceil(bound))));
  }
  const near = type === 'f32' ? Math.fround(bound) : bound;
  return near < bound ? orderOf(type, near === 0 ? 0 : near) + 1n : orderOf(type, near === 0 ? -0 : near);
}

/** The last order whose value is at most `bound`. It may be one before the first value. */
function lastAtMost(type: ElementType, bound: number): bigint {
  // Negation reverses the orders of floats, and `lowest + highest − value` those of integers.
  if (isFloatType(type)) return highestOrder(type) - firstAtLeast(type, -bound);
  const [lowest, highest] = INTEGER_RANGES[type];
  return highestOrder(type) - firstAtLeast(type, lowest + highest - Math.floor(bound));
}

function rangeOf(least: bigint, most: bigint): OrderRange {
  return least <= most ? { least, most } : EMPTY;
}

/** The elements from `low` to `high`. */
export function between(type: ElementType, low: number, high: number): OrderRange {
  return low <= high ? rangeOf(firstAtLeast(type, low), lastAtMost(type, high)) : EMPTY;
}

export function predicateOf(type: ElementType, { gt, ge, lt, le, eq, ne }: Thresholds): Predicate {
  const dropped = ne === undefined ? EMPTY : between(type, ne, ne);
  const bounds = [gt, ge, lt, le, eq].filter((bound) => bound !== undefined);
  // NaN passes `ne` and nothing else, on either side of the operator.
  if (bounds.length === 0) return { kept: { least: 0n, most: highestOrder(type) }, dropped };
  if (bounds.some(Number.isNaN)) return { kept: EMPTY, dropped };

  const [lowest, highest] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  let least = firstAtLeast(type, Math.max(ge ?? lowest, eq ?? lowest));
  let most = lastAtMost(type, Math.min(le ?? highest, eq ?? highest));
  if (gt !== undefined && lastAtMost(type, gt) >= least) least = lastAtMost(type, gt) + 1n;
  if (lt !== undefined && firstAtLeast(type, lt) <= most) most = firstAtLeast(type, lt) - 1n;
  return { kept: rangeOf(least, most), dropped };
}

/** An element in `inside` is in the last bin whose start is at most its order. Bins beyond the type have none. */
export function binsOf(type: ElementType, edges: FloatArray): { inside: OrderRange; starts: BigUint64Array } {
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
