// Exact float sums: each significand is added, as an integer, to the bin of its sign and exponent.
// A bin is two u64, indexed by the float's bits above the fraction; 2^32 additions cannot overflow it.
// NaN and the infinities land in bins of their own, so the caller sees that there were some.
import { at } from './lanes';

const BIN_BYTES: usize = 16;

/** f32 has room for four tables. Neighbouring elements use different ones, so their additions overlap. */
const F32_TABLE_BYTES: usize = 512 * BIN_BYTES;

function addToBin(bin: usize, significand: u32): void {
  store<u64>(bin, load<u64>(bin) + significand);
}

/** Only a bin's first word is used. */
export function binF32(values: usize, start: u32, end: u32, skipNaN: bool, bins: usize): void {
  const tables = i32x4.add(
    i32x4.splat(<i32>bins),
    i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(<i32>F32_TABLE_BYTES)),
  );
  const keepNaN = i32x4.splat(skipNaN ? 0 : -1);
  for (let i = start; i < end; i += 4) {
    let bits = i + 4 <= end ? v128.load(at<f32>(values, i)) : loadTail(at<f32>(values, i), end - i);
    bits = v128.and(bits, v128.or(f32x4.eq(bits, bits), keepNaN));
    const hidden = i32x4.min_u(v128.and(bits, i32x4.splat(0x7f800000)), i32x4.splat(0x800000));
    const significands = v128.or(v128.and(bits, i32x4.splat(0x7fffff)), hidden);
    const addresses = i32x4.add(tables, i32x4.shl(i32x4.shr_u(bits, 23), 4));
    addToBin(i32x4.extract_lane(addresses, 0), i32x4.extract_lane(significands, 0));
    addToBin(i32x4.extract_lane(addresses, 1), i32x4.extract_lane(significands, 1));
    addToBin(i32x4.extract_lane(addresses, 2), i32x4.extract_lane(significands, 2));
    addToBin(i32x4.extract_lane(addresses, 3), i32x4.extract_lane(significands, 3));
  }
}

/** One to three words, then zeros. */
function loadTail(address: usize, count: u32): v128 {
  return i32x4(
    load<i32>(address),
    count > 1 ? load<i32>(address, 4) : 0,
    count > 2 ? load<i32>(address, 8) : 0,
    0,
  );
}

/** A bin's words sum the significands' low 32 bits and their high bits. */
export function binF64(values: usize, start: u32, end: u32, skipNaN: bool, bins: usize): void {
  for (let i = start; i < end; i++) {
    const value = load<f64>(at<f64>(values, i));
    if (skipNaN && F64.isNaN(value)) continue;
    const bits = load<u64>(at<f64>(values, i));
    const hidden = min<u64>(bits & 0x7ff0000000000000, 0x10000000000000);
    const halves = i64x2.extend_low_i32x4_u(i64x2.splat((bits & 0xfffffffffffff) | hidden));
    const bin = bins + <usize>(bits >>> 52) * BIN_BYTES;
    v128.store(bin, i64x2.add(v128.load(bin), halves));
  }
}
