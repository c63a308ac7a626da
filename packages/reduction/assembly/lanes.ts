// How the kernels read elements of type T: f32, f64, i32 or u32.

/** Element `index` of the array at `values`. */
export function at<T>(values: usize, index: u32): usize {
  return values + <usize>index * sizeof<T>();
}

/** Two neighbouring elements, widened to f64. */
export function loadPair<T>(address: usize): v128 {
  if (sizeof<T>() === 8) return v128.load(address);
  const narrow = v128.load64_zero(address);
  if (isFloat<T>()) return f64x2.promote_low_f32x4(narrow);
  return isSigned<T>() ? f64x2.convert_low_i32x4_s(narrow) : f64x2.convert_low_i32x4_u(narrow);
}

export function addLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function addIntegerLanes(pair: v128): i64 {
  return i64x2.extract_lane(pair, 0) + i64x2.extract_lane(pair, 1);
}
