// Orders, as in src/order.ts, but with the top bit flipped: SIMD compares signed integers.

/** Four elements of type T, or two of 64 bits. */
export function ordersOf<T>(elements: v128): v128 {
  if (sizeof<T>() === 8 && !isFloat<T>())
    return isSigned<T>() ? elements : v128.xor(elements, i64x2.splat(i64.MIN_VALUE));
  if (sizeof<T>() === 8) return v128.xor(elements, i64x2.shr_u(i64x2.shr_s(elements, 63), 1));
  if (isFloat<T>()) return v128.xor(elements, i32x4.shr_u(i32x4.shr_s(elements, 31), 1));
  return isSigned<T>() ? elements : v128.xor(elements, i32x4.splat(i32.MIN_VALUE));
}

export function splatOrder<T>(order: u64): v128 {
  return sizeof<T>() === 8 ? i64x2.splat(order ^ i64.MIN_VALUE) : i32x4.splat(<i32>order ^ i32.MIN_VALUE);
}

export function areOutside<T>(orders: v128, least: v128, most: v128): v128 {
  return sizeof<T>() === 8
    ? v128.or(i64x2.gt_s(least, orders), i64x2.gt_s(orders, most))
    : v128.or(i32x4.gt_s(least, orders), i32x4.gt_s(orders, most));
}
