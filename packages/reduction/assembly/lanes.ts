// How the kernels read elements of type T: f32, f64, i32 or u32.

/** Element `index` of the array at `values`. */
export function at<T>(values: usize, index: u32): usize {
  return values + <usize>index * sizeof<T>();
}

/** Only a literal offset folds into a load. Any other costs an addition, a quarter of a sum's instructions. */
function loadNarrowPair(address: usize, pair: u32): v128 {
  if (pair === 0) return v128.load64_zero(address);
  if (pair === 1) return v128.load64_zero(address, 8);
  return pair === 2 ? v128.load64_zero(address, 16) : v128.load64_zero(address, 24);
}

/** One of the four pairs of elements from `address` on, widened to f64. Callers inline it with a constant `pair`. */
export function loadPair<T>(address: usize, pair: u32): v128 {
  if (sizeof<T>() === 8) return v128.load(address + 16 * pair);
  const narrow = inline.always(loadNarrowPair(address, pair));
  if (isFloat<T>()) return f64x2.promote_low_f32x4(narrow);
  return isSigned<T>() ? f64x2.convert_low_i32x4_s(narrow) : f64x2.convert_low_i32x4_u(narrow);
}

export function addLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function addIntegerLanes(pair: v128): i64 {
  return i64x2.extract_lane(pair, 0) + i64x2.extract_lane(pair, 1);
}
