// Kernels on i64 and u64.
import { addIntegerLanes, at } from './lanes';

/** Record: low and high as i64, where the sum is low + high × 2^32. */
export function sumLongs<T>(values: usize, count: u32, record: usize): void {
  let wrappedLanes = i64x2.splat(0);
  let highLanes = wrappedLanes;
  for (let i: u32 = 0; i < count; i += 2) {
    const pair = i + 1 < count ? v128.load(at<T>(values, i)) : v128.load64_zero(at<T>(values, i));
    wrappedLanes = i64x2.add(wrappedLanes, pair);
    highLanes = i64x2.add(highLanes, v128.shr<T>(pair, 32));
  }
  const high = addIntegerLanes(highLanes);
  store<i64>(record, addIntegerLanes(wrappedLanes) - (high << 32));
  store<i64>(record, high, 8);
}

/** Record: four i64, which count units of 1, 2^32, 2^64 and 2^96. SIMD has no product of that width. */
export function dotLongs<T>(a: usize, b: usize, count: u32, record: usize): void {
  let first: i64 = 0;
  let second = first;
  let third = first;
  let fourth = first;
  for (let i: u32 = 0; i < count; i++) {
    const x = load<T>(at<T>(a, i));
    const y = load<T>(at<T>(b, i));
    const lows = <u64>(<u32>x) * <u64>(<u32>y);
    const left = <T>(<T>(x >> 32) * <T>(<u32>y));
    const right = <T>(<T>(<u32>x) * <T>(y >> 32));
    const highs = <T>(<T>(x >> 32) * <T>(y >> 32));
    first += <u32>lows;
    second += <i64>(lows >> 32) + <u32>left + <u32>right;
    third += <i64>(left >> 32) + <i64>(right >> 32) + <u32>highs;
    fourth += <i64>(highs >> 32);
  }
  store<i64>(record, first);
  store<i64>(record, second, 8);
  store<i64>(record, third, 16);
  store<i64>(record, fourth, 24);
}

/** The index of the first largest or smallest of at least one element. */
export function extremeLong<T>(values: usize, count: u32, largest: bool): u32 {
  let best = load<T>(values);
  let index: u32 = 0;
  for (let i: u32 = 1; i < count; i++) {
    const value = load<T>(at<T>(values, i));
    if (largest ? value <= best : value >= best) continue;
    best = value;
    index = i;
  }
  return index;
}

/** a − b, rounded once. For any other type, in f64. */
export function difference<T>(a: T, b: T): f64 {
  if (isFloat<T>() || sizeof<T>() < 8) return <f64>a - <f64>b;
  return a < b ? -(<f64>(<u64>b - <u64>a)) : <f64>(<u64>a - <u64>b);
}
