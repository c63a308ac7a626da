// Exact integer sums over one block. Each keeps a wrapping sum of the terms and a true sum of their high
// halves. The low halves total less than the wrap, so the two give the whole without a carry in the loop.
import { addIntegerLanes, at } from './lanes';

/** Record: the sum, as i64. */
export function sumIntegers<T>(values: usize, count: u32, record: usize): void {
  let wrapped = i32x4.splat(0);
  let highs = wrapped;
  let i: u32 = 0;
  for (; i + 8 <= count; i += 8) {
    const first = v128.load(at<T>(values, i));
    const second = v128.load(at<T>(values, i), 16);
    wrapped = i32x4.add(wrapped, i32x4.add(first, second));
    highs = i32x4.add(highs, i32x4.add(v128.shr<T>(first, 16), v128.shr<T>(second, 16)));
  }
  let sum = ((<i64>addWords(highs)) << 16) + <i64>(<u32>addWords(i32x4.sub(wrapped, i32x4.shl(highs, 16))));
  for (; i < count; i++) sum += <i64>load<T>(at<T>(values, i));
  store<i64>(record, sum);
}

function addWords(words: v128): i32 {
  return (
    i32x4.extract_lane(words, 0) +
    i32x4.extract_lane(words, 1) +
    i32x4.extract_lane(words, 2) +
    i32x4.extract_lane(words, 3)
  );
}

function highWords<T>(products: v128): v128 {
  return isSigned<T>() ? i64x2.shr_s(products, 32) : i64x2.shr_u(products, 32);
}

/** Record: low and high as i64, where the sum of the products is low + high × 2^32. */
export function dotIntegers<T>(a: usize, b: usize, count: u32, record: usize): void {
  let wrappedLanes = i64x2.splat(0);
  let highLanes = wrappedLanes;
  let i: u32 = 0;
  for (; i + 4 <= count; i += 4) {
    const x = v128.load(at<T>(a, i));
    const y = v128.load(at<T>(b, i));
    const first = v128.extmul_low<T>(x, y);
    const second = v128.extmul_high<T>(x, y);
    wrappedLanes = i64x2.add(wrappedLanes, i64x2.add(first, second));
    highLanes = i64x2.add(highLanes, i64x2.add(highWords<T>(first), highWords<T>(second)));
  }
  let wrapped = addIntegerLanes(wrappedLanes);
  let high = addIntegerLanes(highLanes);
  for (; i < count; i++) {
    const product = <i64>load<T>(at<T>(a, i)) * <i64>load<T>(at<T>(b, i));
    wrapped += product;
    high += isSigned<T>() ? product >> 32 : product >>> 32;
  }
  store<i64>(record, wrapped - (high << 32));
  store<i64>(record, high, 8);
}
