// An element's order is an unsigned integer of its size that compares as it does. The other kernels work on orders.

export function splat<U>(value: U): v128 {
  return sizeof<U>() === 8 ? i64x2.splat(<i64>value) : i32x4.splat(<i32>value);
}

export function signBit<U>(): U {
  return <U>((<u64>1) << (8 * sizeof<U>() - 1));
}

/** SIMD compares only signed 64-bit integers. */
export function areAbove<U>(a: v128, b: v128): v128 {
  const sign = splat<U>(signBit<U>());
  return sizeof<U>() === 8 ? i64x2.gt_s(v128.xor(a, sign), v128.xor(b, sign)) : i32x4.gt_u(a, b);
}

function negatives<U>(elements: v128): v128 {
  return sizeof<U>() === 8 ? i64x2.shr_s(elements, 63) : i32x4.shr_s(elements, 31);
}

/** In place, and to the end of the last vector. `flip` reverses the order, after which NaN is last or first. */
export function toOrders<U>(
  start: usize,
  end: usize,
  isFloat: bool,
  isSigned: bool,
  flip: bool,
  isNaNLast: bool,
): void {
  if (!isSigned && !flip) return;
  const fixed = v128.xor(splat<U>(isSigned ? signBit<U>() : 0), i32x4.splat(flip ? -1 : 0));
  const nanOrder = i32x4.splat(isNaNLast ? -1 : 0);
  for (let at = start; at < end; at += 16) {
    const elements = v128.load(at);
    let orders = v128.xor(elements, fixed);
    if (isFloat) {
      orders = v128.xor(orders, v128.andnot(negatives<U>(elements), splat<U>(signBit<U>())));
      const areNaN = sizeof<U>() === 8 ? f64x2.ne(elements, elements) : f32x4.ne(elements, elements);
      orders = v128.bitselect(nanOrder, orders, areNaN);
    }
    v128.store(at, orders);
  }
}

export function fromOrders<U>(start: usize, end: usize, isFloat: bool, isSigned: bool, flip: bool): void {
  if (!isSigned && !flip) return;
  const fixed = v128.xor(splat<U>(isSigned ? signBit<U>() : 0), i32x4.splat(flip ? -1 : 0));
  const magnitude = splat<U>(isFloat ? ~signBit<U>() : 0);
  for (let at = start; at < end; at += 16) {
    const elements = v128.xor(v128.load(at), fixed);
    v128.store(at, v128.xor(elements, v128.and(negatives<U>(elements), magnitude)));
  }
}
