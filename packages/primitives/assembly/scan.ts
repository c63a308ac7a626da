// Scans in place, a vector at a time and to the end of the last. `carry` is the address of the result so far, in every lane.
import { areAbove } from './orders';

function combine<U>(a: v128, b: v128, isSum: bool): v128 {
  if (isSum) return sizeof<U>() === 8 ? i64x2.add(a, b) : i32x4.add(a, b);
  return sizeof<U>() === 8 ? v128.bitselect(a, b, areAbove<U>(a, b)) : i32x4.max_u(a, b);
}

/** Wrapping sums, or maxima of orders. Both have 0 for their identity. */
export function scanIntegers<U>(
  start: usize,
  end: usize,
  isSum: bool,
  isInclusive: bool,
  carry: usize,
): void {
  const zero = i32x4.splat(0);
  let carried = v128.load(carry);
  for (let at = start; at < end; at += 16) {
    let own = v128.load(at);
    if (sizeof<U>() === 4) own = combine<U>(own, i32x4.shuffle(zero, own, 0, 4, 5, 6), isSum);
    own = combine<U>(combine<U>(own, i64x2.shuffle(zero, own, 0, 2), isSum), carried, isSum);
    const before =
      sizeof<U>() === 8 ? i64x2.shuffle(carried, own, 0, 2) : i32x4.shuffle(carried, own, 0, 4, 5, 6);
    v128.store(at, isInclusive ? own : before);
    carried = sizeof<U>() === 8 ? i64x2.shuffle(own, own, 1, 1) : i32x4.shuffle(own, own, 3, 3, 3, 3);
  }
  v128.store(carry, carried);
}

/** Sums in f64, two at a time, and in the elements' own order. */
export function scanFloats<F>(start: usize, end: usize, isInclusive: bool, carry: usize): void {
  const zero = f64x2.splat(0);
  let carried = v128.load(carry);
  for (let at = start; at < end; at += 2 * sizeof<F>()) {
    const pair = sizeof<F>() === 8 ? v128.load(at) : f64x2.promote_low_f32x4(v128.load64_zero(at));
    const own = f64x2.add(
      f64x2.add(carried, i64x2.shuffle(pair, pair, 0, 0)),
      i64x2.shuffle(zero, pair, 0, 3),
    );
    const result = isInclusive ? own : i64x2.shuffle(carried, own, 0, 2);
    if (sizeof<F>() === 8) v128.store(at, result);
    else v128.store64_lane(at, f32x4.demote_f64x2_zero(result), 0);
    carried = i64x2.shuffle(own, own, 1, 1);
  }
  v128.store(carry, carried);
}
