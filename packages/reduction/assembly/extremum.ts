// The first largest or smallest element of one block: find the value, then, only if it matters, its place.
import { at } from './lanes';

/** Lane by lane. A NaN in `next` loses. */
function better<T>(largest: bool, best: v128, next: v128): v128 {
  if (isFloat<T>()) return largest ? v128.pmax<T>(best, next) : v128.pmin<T>(best, next);
  return largest ? v128.max<T>(best, next) : v128.min<T>(best, next);
}

function worstOf<T>(largest: bool): T {
  if (isFloat<T>()) return <T>(largest ? F64.NEGATIVE_INFINITY : F64.POSITIVE_INFINITY);
  if (isSigned<T>()) return <T>(largest ? I32.MIN_VALUE : I32.MAX_VALUE);
  return <T>(largest ? U32.MIN_VALUE : U32.MAX_VALUE);
}

/** The extreme value, or NaN if there is one and it is not skipped. Uses 16 bytes at `spill`. */
function extremeOf<T>(values: usize, count: u32, largest: bool, skipNaN: bool, spill: usize): f64 {
  const lanes = <u32>(16 / sizeof<T>());
  let best0 = v128.splat<T>(worstOf<T>(largest));
  let best1 = best0;
  let nans = i32x4.splat(0);
  let i: u32 = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    const first = v128.load(at<T>(values, i));
    const second = v128.load(at<T>(values, i), 16);
    best0 = inline.always(better<T>(largest, best0, first));
    best1 = inline.always(better<T>(largest, best1, second));
    if (isFloat<T>()) nans = v128.or(nans, v128.or(v128.ne<T>(first, first), v128.ne<T>(second, second)));
  }
  if (!skipNaN && v128.any_true(nans)) return F64.NaN;

  // What is left: the lanes, then the tail.
  v128.store(spill, inline.always(better<T>(largest, best0, best1)));
  let best = <f64>worstOf<T>(largest);
  for (let k: u32 = 0; k < lanes + count - i; k++) {
    const value = <f64>load<T>(k < lanes ? at<T>(spill, k) : at<T>(values, i + k - lanes));
    if (!skipNaN && F64.isNaN(value)) return value;
    if (largest ? value > best : value < best) best = value;
  }
  return best;
}

/** The first index that holds `target`, which may be NaN, or −1. */
function indexOf<T>(values: usize, count: u32, target: f64): i32 {
  const lanes = <u32>(16 / sizeof<T>());
  const wantsNaN = F64.isNaN(target);
  const targets = v128.splat<T>(<T>target);
  let i: u32 = 0;
  for (; i + lanes <= count; i += lanes) {
    const vector = v128.load(at<T>(values, i));
    if (v128.any_true(wantsNaN ? v128.ne<T>(vector, vector) : v128.eq<T>(vector, targets))) break;
  }
  for (; i < count; i++) {
    const value = <f64>load<T>(at<T>(values, i));
    if (wantsNaN ? F64.isNaN(value) : value === target) return i;
  }
  return -1;
}

/**
 * Record, as f64: the extreme value and its first index in the block. The index is −1 if every element is
 * skipped, or if the value is worse than `bar`, which some other block has reached. Returns the new bar.
 */
export function extremum<T>(
  values: usize,
  count: u32,
  largest: bool,
  skipNaN: bool,
  bar: f64,
  record: usize,
): f64 {
  const best = largest
    ? inline.always(extremeOf<T>(values, count, true, skipNaN, record))
    : inline.always(extremeOf<T>(values, count, false, skipNaN, record));
  const beaten = largest ? best < bar : best > bar;
  store<f64>(record, best);
  store<f64>(record, beaten ? -1 : indexOf<T>(values, count, best), 8);
  return beaten || F64.isNaN(best) ? bar : best;
}
