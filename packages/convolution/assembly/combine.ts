// One pass of the filter. Both passes are a weighted sum of rows: for the pass along x, the "rows" are the
// same line shifted by one pixel at a time. T is f32 or f64.
//
// The row is swept once for every four taps, which stay in registers. V8 issues all loads up to the next store
// before any arithmetic, so a loop over taps with many accumulators runs out of registers, and one with few
// spends a third of its instructions on addresses.

export const BLOCK_BYTES: u32 = 256;

/** The optimiser folds `at` into a load, except 64, which it first rewrites as − −64. */
function vectorAt(row: usize, at: usize): v128 {
  return at === 64 ? v128.load(row, 64) : v128.load(row + at);
}

/** A tap's rows at byte `at`: a pair's are added first, and share one multiplication. */
function addTerm<T>(sum: v128, isPair: bool, tap: v128, a: usize, b: usize, at: usize): v128 {
  const own = inline.always(vectorAt(a, at));
  const value = isPair ? v128.add<T>(own, inline.always(vectorAt(b, at))) : own;
  return v128.add<T>(sum, v128.mul<T>(tap, value));
}

/** One vector of a sweep. */
function step<T>(
  count: u32,
  isPair: bool,
  target: usize,
  base: usize,
  weight: v128,
  k0: v128,
  a0: usize,
  b0: usize,
  k1: v128,
  a1: usize,
  b1: usize,
  k2: v128,
  a2: usize,
  b2: usize,
  k3: v128,
  a3: usize,
  b3: usize,
  at: usize,
): void {
  let sum = v128.mul<T>(weight, inline.always(vectorAt(base, at)));
  if (count > 0) sum = inline.always(addTerm<T>(sum, isPair, k0, a0, b0, at));
  if (count > 1) sum = inline.always(addTerm<T>(sum, isPair, k1, a1, b1, at));
  if (count > 2) sum = inline.always(addTerm<T>(sum, isPair, k2, a2, b2, at));
  if (count > 3) sum = inline.always(addTerm<T>(sum, isPair, k3, a3, b3, at));
  v128.store(target + at, sum);
}

/**
 * target = weight × base + the next `count` terms. Their rows are listed upwards from `first` and, for pairs,
 * downwards from `last`. Callers inline this with `count`, up to 4, and `isPair` constant.
 */
function sweep<T>(
  count: u32,
  isPair: bool,
  first: usize,
  last: usize,
  shift: usize,
  taps: usize,
  base: usize,
  weight: v128,
  target: usize,
  end: usize,
): void {
  const k0 = v128.load_splat<T>(taps);
  const k1 = v128.load_splat<T>(taps + sizeof<T>());
  const k2 = v128.load_splat<T>(taps + 2 * sizeof<T>());
  const k3 = v128.load_splat<T>(taps + 3 * sizeof<T>());
  for (; target < end; target += BLOCK_BYTES, base += BLOCK_BYTES, shift += BLOCK_BYTES) {
    const a0 = count > 0 ? load<usize>(first) + shift : 0;
    const a1 = count > 1 ? load<usize>(first, 4) + shift : 0;
    const a2 = count > 2 ? load<usize>(first, 8) + shift : 0;
    const a3 = count > 3 ? load<usize>(first, 12) + shift : 0;
    const b0 = isPair && count > 0 ? load<usize>(last) + shift : 0;
    const b1 = isPair && count > 1 ? load<usize>(last - 4) + shift : 0;
    const b2 = isPair && count > 2 ? load<usize>(last - 8) + shift : 0;
    const b3 = isPair && count > 3 ? load<usize>(last - 12) + shift : 0;
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 0),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 16),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 32),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 48),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 64),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 80),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 96),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 112),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 128),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 144),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 160),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 176),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 192),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 208),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 224),
    );
    inline.always(
      step<T>(count, isPair, target, base, weight, k0, a0, b0, k1, a1, b1, k2, a2, b2, k3, a3, b3, 240),
    );
  }
}

/** As `sweep`, for any `count` up to 4. */
function sweepSome<T>(
  count: u32,
  isPair: bool,
  first: usize,
  last: usize,
  shift: usize,
  taps: usize,
  base: usize,
  weight: v128,
  target: usize,
  end: usize,
): void {
  if (count === 4 && isPair)
    inline.always(sweep<T>(4, true, first, last, shift, taps, base, weight, target, end));
  else if (count === 3 && isPair)
    inline.always(sweep<T>(3, true, first, last, shift, taps, base, weight, target, end));
  else if (count === 2 && isPair)
    inline.always(sweep<T>(2, true, first, last, shift, taps, base, weight, target, end));
  else if (count === 1 && isPair)
    inline.always(sweep<T>(1, true, first, last, shift, taps, base, weight, target, end));
  else if (count === 4 && !isPair)
    inline.always(sweep<T>(4, false, first, last, shift, taps, base, weight, target, end));
  else if (count === 3 && !isPair)
    inline.always(sweep<T>(3, false, first, last, shift, taps, base, weight, target, end));
  else if (count === 2 && !isPair)
    inline.always(sweep<T>(2, false, first, last, shift, taps, base, weight, target, end));
  else if (count === 1 && !isPair)
    inline.always(sweep<T>(1, false, first, last, shift, taps, base, weight, target, end));
  else inline.always(sweep<T>(0, false, first, last, shift, taps, base, weight, target, end));
}

/**
 * target = Σ taps[j] × rows[j], in whole blocks. `rows` lists addresses, to which `shift` is added. The first
 * `pairCount` taps equal the last ones in reverse, and at least one tap is left over.
 */
export function combine<T>(
  rows: usize,
  shift: usize,
  taps: usize,
  tapCount: u32,
  pairCount: u32,
  target: usize,
  byteCount: u32,
): void {
  // The first sweep starts from the first tap that is left over, and each later one from the sum so far.
  let base = load<usize>(rows + 4 * pairCount) + shift;
  let weight = v128.load_splat<T>(taps + sizeof<T>() * pairCount);
  let j: u32 = 0;
  do {
    if (j === pairCount) j++;
    const isPair = j < pairCount;
    const count = min(4, (isPair ? pairCount : tapCount - pairCount) - j);
    sweepSome<T>(
      count,
      isPair,
      rows + 4 * j,
      rows + 4 * (tapCount - 1 - j),
      shift,
      taps + sizeof<T>() * j,
      base,
      weight,
      target,
      target + byteCount,
    );
    base = target;
    weight = v128.splat<T>(1);
    j += count;
  } while (j + <u32>(j === pairCount) < tapCount - pairCount);
}
