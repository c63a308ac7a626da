// Sums in f64 over one block. Four accumulators hide the latency of an addition.
import { addLanes, at, loadPair } from './lanes';
import { plainSum } from './plain-sum';

export enum Term {
  /** a */
  Value,
  /** a × b */
  Product,
  /** a − origin */
  Shifted,
  /** (a − origin − centre)² */
  Deviation,
}

function termsOf(term: Term, a: v128, b: v128, origin: v128, centre: v128): v128 {
  if (term === Term.Value) return a;
  if (term === Term.Product) return f64x2.mul(a, b);
  const shifted = f64x2.sub(a, origin);
  if (term === Term.Shifted) return shifted;
  const deviation = f64x2.sub(shifted, centre);
  return f64x2.mul(deviation, deviation);
}

/** All ones in the lanes where neither is NaN. */
function ordered(a: v128, b: v128): v128 {
  return v128.and(f64x2.eq(a, a), f64x2.eq(b, b));
}

function termsAt<T>(
  term: Term,
  skipNaN: bool,
  a: usize,
  b: usize,
  pair: u32,
  origin: v128,
  centre: v128,
): v128 {
  const x = inline.always(loadPair<T>(a, pair));
  const y = term === Term.Product ? inline.always(loadPair<T>(b, pair)) : x;
  const terms = inline.always(termsOf(term, x, y, origin, centre));
  return skipNaN ? v128.and(terms, inline.always(ordered(x, y))) : terms;
}

/** Callers inline this with a constant `term` and `skipNaN`, which leaves no branch in the loop. */
export function sumTerms<T>(
  term: Term,
  skipNaN: bool,
  a: usize,
  b: usize,
  count: u32,
  origin: f64,
  centre: f64,
): f64 {
  const origins = f64x2.splat(origin);
  const centres = f64x2.splat(centre);
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let i: u32 = 0;
  for (; i + 8 <= count; i += 8) {
    const x = at<T>(a, i);
    const y = at<T>(b, i);
    sum0 = f64x2.add(sum0, inline.always(termsAt<T>(term, skipNaN, x, y, 0, origins, centres)));
    sum1 = f64x2.add(sum1, inline.always(termsAt<T>(term, skipNaN, x, y, 1, origins, centres)));
    sum2 = f64x2.add(sum2, inline.always(termsAt<T>(term, skipNaN, x, y, 2, origins, centres)));
    sum3 = f64x2.add(sum3, inline.always(termsAt<T>(term, skipNaN, x, y, 3, origins, centres)));
  }
  let sum = addLanes(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)));

  for (; i < count; i++) {
    const x = <f64>load<T>(at<T>(a, i));
    const y = term === Term.Product ? <f64>load<T>(at<T>(b, i)) : x;
    if (skipNaN && (F64.isNaN(x) || F64.isNaN(y))) continue;
    sum += f64x2.extract_lane(
      inline.always(termsOf(term, f64x2.splat(x), f64x2.splat(y), origins, centres)),
      0,
    );
  }
  return sum;
}

/** How many elements are not NaN. */
export function countNumbers<T>(values: usize, count: u32): u32 {
  const lanes = <u32>(16 / sizeof<T>());
  let found: u32 = 0;
  let i: u32 = 0;
  for (; i + lanes <= count; i += lanes) {
    const vector = v128.load(at<T>(values, i));
    found += popcnt(i8x16.bitmask(v128.eq<T>(vector, vector))) / sizeof<T>();
  }
  for (; i < count; i++) found += <u32>!F64.isNaN(<f64>load<T>(at<T>(values, i)));
  return found;
}

/** Record: the sum and the count of what was kept, as f64. */
export function sumFloats<T>(values: usize, count: u32, skipNaN: bool, record: usize): void {
  const sum = skipNaN
    ? inline.always(sumTerms<T>(Term.Value, true, values, 0, count, 0, 0))
    : plainSum<T>(values, count);
  store<f64>(record, sum);
  store<f64>(record, skipNaN ? countNumbers<T>(values, count) : count, 8);
}

/** Record: the sum of the products, as f64. */
export function dotFloats<T>(a: usize, b: usize, count: u32, skipNaN: bool, record: usize): void {
  const sum = skipNaN
    ? inline.always(sumTerms<T>(Term.Product, true, a, b, count, 0, 0))
    : inline.always(sumTerms<T>(Term.Product, false, a, b, count, 0, 0));
  store<f64>(record, sum);
}

function momentsOf<T>(values: usize, count: u32, skipNaN: bool, origin: f64, record: usize): void {
  const kept = <f64>(skipNaN ? countNumbers<T>(values, count) : count);
  const mean = inline.always(sumTerms<T>(Term.Shifted, skipNaN, values, 0, count, origin, 0)) / max(kept, 1);
  store<f64>(record, mean);
  store<f64>(record, kept, 8);
  store<f64>(record, inline.always(sumTerms<T>(Term.Deviation, skipNaN, values, 0, count, origin, mean)), 16);
}

/** Two passes, the second from cache. Record, as f64: the mean less `origin`, the count, the squared deviations. */
export function moments<T>(values: usize, count: u32, skipNaN: bool, origin: f64, record: usize): void {
  if (isFloat<T>()) {
    if (skipNaN) {
      inline.always(momentsOf<T>(values, count, true, origin, record));
      return;
    }
  }
  inline.always(momentsOf<T>(values, count, false, origin, record));
}
